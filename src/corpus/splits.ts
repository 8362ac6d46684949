import { readdir } from "node:fs/promises";
import { basename, join, parse, resolve } from "node:path";
import { parse as parseCsv } from "csv-parse/sync";
import { ArgmineError, reason } from "../errors.ts";
import { badInput } from "../formats/reader.ts";
import { decode, readBytes } from "../io/files.ts";
import { filesUnder, look } from "../io/folders.ts";
import { stemOf } from "../io/ids.ts";
import { numberedLines } from "../io/lines.ts";
import type { Notices } from "../io/notices.ts";
import { SPLITS, type Split, splitNamed } from "./split-names.ts";

// Argument Annotated Essays: one folder of essays, beside a table that gives each its split.
const ESSAY_FOLDER = "brat-project-final";
const SPLIT_TABLE = "train-test-split.csv";
const DEV_LIST = "dev-essays.txt";

const SPLIT_FILE = /\.(?:json|jsonl|ndjson|csv|tsv|xlsx|txt)(?:\.gz)?$/i;

/** Takes `PATH#split` apart. A file or folder that really has such a name is left alone. */
export async function parseSplit(input: string): Promise<{ path: string; split?: Split }> {
  const mark = input.lastIndexOf("#");
  const path = input.slice(0, mark);
  if (mark < 1 || (await look(input))) return { path: input };
  const split = SPLITS.find((name) => name === input.slice(mark + 1).toLowerCase());
  if (split) return { path, split };
  if (!(await look(path))) return { path: input };
  throw wrongSplit(input, "no such split", "End the path with #train, #dev or #test.");
}

/** Whether a folder is a whole published corpus, its held-out documents included. */
export async function hasSplits(folder: string): Promise<boolean> {
  if (await splitTable(folder)) return true;
  return (await splitFolders(folder)).size > 1 || (await filesNamedForSplits(folder)).size > 1;
}

/** The files of one split of a corpus, unless its splits are not told apart by their files. */
export async function filesOfSplit(
  folder: string,
  split: Split,
  { notices, fail }: { notices: Notices; fail: (error: ArgmineError) => void },
): Promise<string[] | undefined> {
  const input = `${folder}#${split}`;
  const table = await splitTable(folder);
  if (table === undefined) {
    const subfolder = (await splitFolders(folder)).get(split);
    if (subfolder) return (await look(subfolder))?.isFile() ? [subfolder] : filesUnder(subfolder, fail);
    return (await filesNamedForSplits(folder)).get(split);
  }
  const splits = await readSplitTable(table, notices);
  const absent = new Set([...splits.keys()].filter((id) => splits.get(id) === split));
  if (absent.size === 0 && split === "dev") {
    const fix = `List training essays, one id a line, in ${DEV_LIST} beside ${SPLIT_TABLE}, or train without --dev.`;
    throw wrongSplit(input, "this corpus is published without a dev split", fix);
  }
  const files = await filesUnder(folder, fail);
  for (const file of files.filter((path) => /\.ann$/i.test(path))) {
    absent.delete(idOf(file));
    if (!splits.has(idOf(file))) notices.add(file, `not listed in ${table}, so in no split.`);
  }
  for (const id of absent) notices.add(id, `listed in ${table}, but there is no such .ann file.`);
  return files.filter((file) => splits.get(idOf(file)) === split);
}

function idOf(file: string): string {
  return parse(file.trim()).name.toLowerCase();
}

export function wrongSplit(input: string, problem: string, fix: string): ArgmineError {
  return new ArgmineError("usage", { problem: `${input}: ${problem}`, fix, value: input });
}

/** Where each split lies: in a subfolder or, as Eger et al. publish theirs, in a CoNLL file such as `train.dat`. */
async function splitFolders(folder: string): Promise<Map<Split, string>> {
  const names = (await readdir(folder).catch(() => [])).sort();
  const folders = new Map<Split, string>();
  for (const split of SPLITS) {
    const name = names.find((candidate) => splitNamed(candidate) === split);
    const file = names.find(
      (candidate) => /\.(?:dat|conll)$/i.test(candidate) && splitNamed(parse(candidate).name) === split,
    );
    if (name && (await look(join(folder, name)))?.isDirectory()) folders.set(split, join(folder, name));
    else if (file) folders.set(split, join(folder, file));
  }
  return folders;
}

/** Files such as `train.jsonl`, `validation_labels.json` and `test_clean.txt`, at any depth of a folder without brat. */
export async function filesNamedForSplits(folder: string): Promise<Map<Split, string[]>> {
  const named = new Map<Split, string[]>();
  const files = await filesUnder(folder, () => {});
  if (files.some((file) => /\.ann$/i.test(file))) return named;
  // SciARG publishes its test split twice: as agreed, and as each annotator had it.
  for (const file of files.filter((path) => SPLIT_FILE.test(path) && !/all-annotators/.test(basename(path)))) {
    const [split, second] = stemOf(file)
      .split(/[^a-z]+/i)
      .flatMap((word) => splitNamed(word) ?? []);
    if (split && !second) named.set(split, [...(named.get(split) ?? []), file]);
  }
  return named;
}

async function splitTable(folder: string): Promise<string | undefined> {
  const places = basename(resolve(folder)) === ESSAY_FOLDER ? [folder, join(folder, "..")] : [folder];
  for (const place of places) if (await look(join(place, SPLIT_TABLE))) return join(place, SPLIT_TABLE);
  return undefined;
}

/** Each essay's split: as the table has it, but dev for the training essays that a list beside the table names. */
async function readSplitTable(table: string, notices: Notices): Promise<Map<string, Split>> {
  const splits = new Map<string, Split>();
  const fix = 'Write each row as "essay001";"TRAIN" or "essay002";"TEST".';
  for (const cells of rowsOf(table, decode(table, await readBytes(table), notices), fix)) {
    // The columns may come in any order. Titles, headers and empty rows name no split.
    const split = cells.map(splitNamed).find(Boolean);
    const id = cells.find((cell) => cell.trim() !== "" && !splitNamed(cell));
    if (split && id) splits.set(idOf(id), split);
  }
  if (splits.size === 0) throw badInput(table, "no row gives an essay and its split", fix);
  const list = join(table, "..", DEV_LIST);
  if (!(await look(list))) return splits;
  for (const [number, line] of numberedLines(decode(list, await readBytes(list), notices))) {
    if ((splits.get(idOf(line)) ?? "test") === "test") {
      throw badInput(`${list}:${number}`, `${line.trim()} is not a training essay`, "List one training id a line.");
    }
    splits.set(idOf(line), "dev");
  }
  return splits;
}

function rowsOf(table: string, text: string, fix: string): string[][] {
  try {
    return parseCsv(text, {
      delimiter: [";", ",", "\t", "|"],
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      trim: true,
    });
  } catch (error) {
    throw badInput(table, `not a table (${reason(error)})`, fix);
  }
}
