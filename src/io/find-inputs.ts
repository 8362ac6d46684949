import { stat } from "node:fs/promises";
import { basename, isAbsolute } from "node:path";
import { innerSplit } from "../corpus/inner-splits.ts";
import { filesOfSplit, parseSplit } from "../corpus/splits.ts";
import { ArgmineError } from "../errors.ts";
import { badInput, type Source } from "../formats/reader.ts";
import { withoutOutputs } from "./earlier-outputs.ts";
import { unreadable } from "./files.ts";
import { filesUnder, look } from "./folders.ts";
import type { Notices } from "./notices.ts";
import { formatOf, isDocument, isPaperwork, sourcesOf } from "./sources.ts";

export interface Search {
  notices: Notices;
  /** Is told of each input that leads nowhere. */
  fail: (error: ArgmineError) => void;
  /** What the run writes, which is no part of a folder that it reads. */
  out?: string;
}

/** The sources that files, folders, splits, globs and `-` stand for, in the order given and each once. */
export async function findSources(inputs: readonly string[], search: Search): Promise<Source[]> {
  const lists: (string | Source)[][] = [];
  for (const input of new Set(inputs)) {
    try {
      lists.push(input === "-" ? [input] : await filesOf(input, search));
    } catch (error) {
      if (!(error instanceof ArgmineError) || error.code === "usage") throw error;
      search.fail(error);
    }
  }
  const named = lists.flat();
  // `essays/*.docx` names the lock files of those that are open in Word.
  const files = named.filter((file) => !isLockFile(file) || named.length === 1);
  // `corpus/*` names brat's settings along with its pairs.
  const hasBrat = files.some((file) => typeof file === "string" && isAnn(file));
  return sourcesOf(files.filter((file) => typeof file !== "string" || !hasBrat || !/\.conf$/i.test(file)));
}

function isLockFile(file: string | Source): boolean {
  return typeof file === "string" && basename(file).startsWith("~$");
}

function isAnn(file: string): boolean {
  return formatOf(file) === "brat";
}

/** A split that is only a part of its files comes as a source. */
async function filesOf(input: string, search: Search): Promise<(string | Source)[]> {
  const { path, split } = await parseSplit(input);
  if (!split && !(await look(path)) && (await import("tinyglobby")).isDynamicPattern(path))
    return matchesOf(path, search);
  const entry = await stat(path).catch((cause) => Promise.reject(unreadable(path, cause)));
  if (!split && !entry.isDirectory()) return [path];
  const files = split
    ? await filesOfSplit(path, split, search)
    : await withoutOutputs(path, await filesUnder(path, search.fail), isDocument, search);
  if (!files) return split ? [await innerSplit(path, split, search)] : [];
  const isCorpus = files.some(isAnn);
  // The tables of a brat corpus list its splits or its prompts.
  const candidates = files.filter((file) => !isCorpus || isAnn(file) || !(isPaperwork(file) || /\.csv$/i.test(file)));
  const readable = candidates.filter(formatOf);
  if (readable.length === 0) {
    throw badInput(input, "holds no file in a format that is read", "Save the documents there as .txt files.");
  }
  for (const file of candidates.filter((candidate) => !formatOf(candidate))) {
    search.notices.add(file, "skipped, as the extension is not that of a format that is read.");
  }
  return readable;
}

/** For a pattern that no shell has expanded, what a shell would have named. */
async function matchesOf(pattern: string, search: Search): Promise<(string | Source)[]> {
  const options = { absolute: isAbsolute(pattern), expandDirectories: false };
  const slashed = process.platform === "win32" ? pattern.replaceAll("\\", "/") : pattern;
  const { glob } = await import("tinyglobby");
  const files = await glob(slashed, options);
  if (files.length > 0) return files.sort();
  const folders = await glob(slashed, { ...options, onlyDirectories: true });
  if (folders.length === 0) {
    const fix = "Check the path or the pattern.";
    throw new ArgmineError("not-found", {
      problem: `${pattern}: no file has this name or matches it`,
      fix,
      value: pattern,
    });
  }
  const lists: (string | Source)[][] = [];
  for (const folder of folders.sort()) lists.push(await filesOf(folder, search));
  return lists.flat();
}
