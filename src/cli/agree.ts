import { basename, extname, resolve } from "node:path";
import type { Command } from "commander";
import type { Annotator } from "../annotation/ballot.ts";
import { ArgmineError } from "../errors.ts";
import { writerFor } from "../formats/writers.ts";
import { Ids } from "../io/ids.ts";
import type { Writer } from "../io/writer.ts";
import { PAGE_WIDTH } from "../present/wording.ts";
import { agreementTable } from "./agreement-table.ts";
import { forceOption } from "./force-option.ts";
import { fail as reportFailure, warn } from "./report.ts";

interface Options {
  gold?: string;
  out?: string;
  format?: string;
  force?: boolean;
  json?: boolean;
}

/** The formats that `train` reads back, by what was annotated. The first is that of an `--out` with no extension. */
const TRAINABLE = {
  sentence: ["jsonl", "json", "sentences"],
  component: ["brat", "jsonl", "json", "conll", "aif", "xaif"],
};

export function declareAgree(program: Command): void {
  program
    .command("agree")
    .description("measure how far annotators agree, and merge their work by majority")
    .argument("<annotator...>", "each annotator's file of labelled sentences, or brat folder")
    .option("--gold <path>", "a trusted subset, which measures each annotator's confidence for breaking ties")
    .option("-o, --out <path>", "write the merged corpus: .jsonl, .json, .csv for sentences, or a folder for brat")
    .option("-f, --format <format>", "that of the merged corpus (default: by the extension of --out)")
    .addOption(forceOption())
    .option("--json", "print JSON in place of the tables")
    .action(run);
}

async function run(paths: string[], { gold, out, format, force, json }: Options): Promise<void> {
  if (paths.length < 2)
    throw wrongCall("Agreement needs two annotators or more", "Give each one's file or brat folder.");
  const twice = paths.find((path, index) => paths.findIndex((other) => resolve(other) === resolve(path)) < index);
  if (twice) throw wrongCall(`${twice} is named twice`, "Give each annotator once.");
  if (out === "" || out === "-" || (format !== undefined && out === undefined))
    throw wrongCall("The merged corpus has no place to go", "Name a file or a folder with --out.");
  const [{ agree }, { readCorpus }, { isAnnotated }, { openOutput }, { Run }] = await Promise.all([
    import("../annotation/agreement.ts"),
    import("../corpus/corpus.ts"),
    import("../document/annotations.ts"),
    import("../io/output.ts"),
    import("../run/run.ts"),
  ]);
  const { notices, failures, fail } = new Run({ onError: reportFailure });
  const inputs: string[][] = [];
  const read = async (path: string, name: string): Promise<Annotator> => {
    const documents = await readCorpus(path, {
      warn,
      fail,
      purpose: "answers",
      onFiles: (files) => inputs.push(files),
    });
    if (documents.some(isAnnotated)) return { name, documents };
    const fix = 'Give a table with the columns "sentence" and "label", or a folder with annotations in its .ann files.';
    throw new ArgmineError("bad-input", { problem: `${path}: nothing in it is labelled`, fix, value: path });
  };
  const names = paths.map((path) => basename(path, extname(path)));
  const annotators: Annotator[] = [];
  for (const [index, path] of paths.entries())
    annotators.push(await read(path, new Set(names).size === names.length ? names[index] : path));
  const { agreement, merged } = agree(annotators, {
    gold: gold === undefined ? undefined : await read(gold, gold),
    warn,
    fail,
  });

  if (out !== undefined) {
    const writer = mergedWriter(TRAINABLE[agreement.unit], format, out);
    const options = { width: PAGE_WIDTH, notices, failures, inputs: inputs.flat(), force, fail };
    const output = await openOutput(writer, out, options);
    // Two annotators' files of the same name can each give a document the same made-up id.
    const ids = new Ids();
    await output.write(merged.map((document) => ({ ...document, id: ids.claim(document.id) }))).finally(output.close);
    notices.flush(warn);
  }
  process.stdout.write(json ? `${JSON.stringify(agreement, null, 2)}\n` : agreementTable(agreement));
}

function mergedWriter(trainable: readonly string[], format: string | undefined, out: string): Writer {
  const { name } = writerFor(format ?? (extname(out) === "" ? trainable[0] : undefined), out);
  // Of the two CSV formats, this is the one that the annotators filled in.
  const chosen = name === "csv" ? "sentences" : name;
  if (trainable.includes(chosen)) return writerFor(chosen);
  throw wrongCall(
    `${out}: the merged corpus could not be read back from ${name}`,
    `Give --format one of ${trainable.join(", ")}.`,
  );
}

function wrongCall(problem: string, fix: string): ArgmineError {
  return new ArgmineError("usage", { problem, fix });
}
