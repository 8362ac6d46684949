// The rule for every output: a file that argmine wrote and nobody has changed may be replaced, and no other.
import { lstat, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, relative, sep } from "node:path";
import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import { look } from "./find-files.ts";
import { Ledger } from "./ledger.ts";

export interface Protection {
  /** The files that the run reads. None is replaced, even by force. */
  inputs: readonly string[];
  /** Replaces whatever else is there. */
  force?: boolean;
  /** Is told of a file that is left as it is once the work has begun. The other files are still written. */
  fail: (error: ArgmineError) => void;
}

/** How much a run has given. */
export interface Extent {
  results: number;
  hasFailures: boolean;
}

/** Why the file at `path`, in the ledger's folder, must stay. */
export async function reasonToKeep(path: string, ledger: Ledger, extent?: Extent): Promise<string | undefined> {
  const entry = await look(path);
  if (!entry?.isFile()) return undefined;
  const name = basename(path);
  const unchanged = await ledger.originIfUnchanged(name);
  if (unchanged) {
    const { results = 0 } = unchanged;
    return extent?.hasFailures && extent.results < results
      ? `it holds ${results} results, and this run failed in part and has ${extent.results}`
      : undefined;
  }
  const origin = ledger.originOf(name);
  // An empty file holds nobody's work, except that deleting all of a document's annotations is a correction.
  if (entry.size === 0 && !(origin && name.endsWith(".ann"))) return undefined;
  return origin ? "it has been changed since argmine wrote it" : "argmine has no record of writing it";
}

/** For before the work starts. */
export function refusal(path: string, reason: string, others = 0): ArgmineError {
  return new ArgmineError("usage", {
    problem: `${path}: ${reason}, so it is not replaced${others > 0 ? `, and neither are ${others} more` : ""}`,
    fix: `Write elsewhere, or add --force to replace ${others > 0 ? "them" : "it"}.`,
    value: path,
  });
}

/** For when the work is done, and its result has gone to `spare`. */
export function setAside(path: string, reason: string, spare: string): ArgmineError {
  return new ArgmineError("conflict", {
    problem: `${path}: ${reason}, so it is not replaced`,
    fix: `This run's result is in ${spare}. With --force, a run replaces the file.`,
    value: spare,
  });
}

/** The first of `pathWith("new")`, `pathWith("new-2")` and so on at which there is nothing. */
export async function sparePath(pathWith: (word: string) => string): Promise<string> {
  for (let number = 1; ; number++) {
    const path = pathWith(number === 1 ? "new" : `new-${number}`);
    if (!(await lstat(path).catch(() => undefined))) return path;
  }
}

/** For the ledger: how many levels above this real folder the nearest one is that holds an input. */
export async function levelsToInputs(folder: string, inputs: readonly string[]): Promise<number | undefined> {
  let fewest: number | undefined;
  for (const home of new Set(inputs.map(dirname))) {
    const steps = relative(folder, await realpath(home).catch(() => home)).split(sep);
    fewest = Math.min(fewest ?? Infinity, steps.filter((step) => step === "..").length);
  }
  return fewest;
}

/** Files as the system knows them, so that a link or another spelling of a path is no disguise. */
export async function identities(paths: Iterable<string>): Promise<Set<string>> {
  const found = new Set<string>();
  for (const path of paths) {
    const entry = await stat(path, { bigint: true }).catch(() => undefined);
    if (entry?.isFile() || entry?.isDirectory()) found.add(`${entry.dev}:${entry.ino}`);
  }
  return found;
}

export async function refuseInput(path: string, inputs: Set<string>): Promise<void> {
  const [identity] = await identities([path]);
  if (inputs.has(identity)) throw wrongOut(path, "this is also an input, and would be replaced", "Write elsewhere.");
}

/**
 * Stored results name the file that they were read from, which is then no input of the run. It may have been moved or
 * copied since, or be another document's, so a file in the way that argmine never wrote is taken for an original too.
 */
export async function refuseOriginal(out: string, { id, meta }: Document, extension: string): Promise<void> {
  const isFolder = (await look(out))?.isDirectory();
  const path = isFolder ? join(out, id + extension) : out;
  const [[there], [original]] = [await identities([path]), await identities(meta.source ? [meta.source] : [])];
  if (there === undefined) return;
  if (there === original)
    throw wrongOut(path, "this is the file that was handed in, and would be replaced", "Write elsewhere.");
  const isSuspect = isFolder || basename(path) === basename(meta.source ?? "");
  if (isSuspect && !(await Ledger.of(dirname(path))).originOf(basename(path)))
    throw wrongOut(path, "this may be a file that was handed in, so not even --force replaces it", "Write elsewhere.");
}

export function wrongOut(path: string, problem: string, fix: string): ArgmineError {
  return new ArgmineError("usage", { problem: `${path}: ${problem}`, fix, value: path });
}
