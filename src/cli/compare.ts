import type { Command } from "commander";
import { forceOption } from "./force-option.ts";
import { jobsOption } from "./jobs-option.ts";
import { repeated } from "./repeated.ts";
import type { CompareFlags } from "./run-compare.ts";

export function declareCompare(program: Command): void {
  program
    .command("compare")
    .description("say what changed in the argument from one draft to the next, and which questions were answered")
    .argument("<earlier>", "the earlier draft, or a folder, glob or mined file of a class's earlier drafts")
    .argument("<later>", "the later draft, or drafts")
    .option(
      "-m, --model <model>",
      "a shipped model's name, or a model folder, for drafts that are not mined yet (default: as for mine)",
      repeated,
    )
    .addOption(jobsOption())
    .option("-o, --out <path>", "the .txt or .json file to write (default: standard output)")
    .addOption(forceOption())
    .option("--json", "write JSON in place of the text")
    .option("--text-column <name>", "the table column or JSON key that holds the text, if it is not found by itself")
    .action(async (earlier: string, later: string, flags: CompareFlags) => {
      await (await import("./run-compare.ts")).runCompare([earlier, later], flags);
    });
}
