import type { Command } from "commander";
import { FORMAT_NAMES } from "../formats/writers.ts";
import { forceOption } from "./force-option.ts";

export interface OutputFlags {
  format?: string;
  out?: string;
  force?: boolean;
  wholeText?: boolean;
  textColumn?: string;
}

/** What every command that reads documents and writes them takes. */
export function withDocumentOptions(command: Command, defaultOut = "standard output"): Command {
  return command
    .argument("<input...>", "texts, papers, database exports, tables or corpora: files, folders, globs, or -")
    .option("-f, --format <format>", `${FORMAT_NAMES} (default: by the extension of --out, else tree)`)
    .option("-o, --out <path>", `the file to write, or a folder for a file of each document (default: ${defaultOut})`)
    .addOption(forceOption())
    .option("--whole-text", "take the whole text of a paper, section by section, and not only its abstract")
    .option("--text-column <name>", "the table column or JSON key that holds the text, if it is not found by itself");
}
