import { randomUUID } from "node:crypto";
import { constants, rmSync } from "node:fs";
import { access, mkdir, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Document } from "../document/document.ts";
import { ArgmineError, reason } from "../errors.ts";
import { look } from "./folders.ts";
import type { FolderWriter, Writer } from "./writers.ts";

/** A place that has been checked, so that work may start. If no document comes, nothing there is touched. */
export type Output = (documents: AsyncIterable<Document>) => Promise<void>;

export interface OutputOptions {
  /** The files of the run's sources. */
  inputs: readonly string[];
  width: number;
  /** Is told of a document in a folder that cannot be written. The others still are. */
  fail: (error: ArgmineError) => void;
}

const unfinished = new Set<string>();

/** Removes the temporary files of writes under way, for a process that is about to end. */
export function discardUnfinished(): void {
  for (const path of unfinished) rmSync(path, { force: true });
}

export async function openOutput(writer: Writer, path: string, options: OutputOptions): Promise<Output> {
  if ("folder" in writer) return openFolder(writer.folder, path, options);
  const entry = await look(path);
  if (entry?.isDirectory() || /[/\\]$/.test(path)) {
    throw wrongOut(path, `this is a folder, and ${writer.name} is one file`, "Name a file, or add --format brat.");
  }
  await refuseInput(path, await identities(options.inputs));
  // A device or a pipe, such as /dev/null, is written to and never replaced.
  if (entry && !entry.isFile()) {
    return (documents) => writing(path, () => writeFile(path, writer.file(documents, options.width)));
  }
  const target = entry ? await realpath(path) : path;
  await writing(path, async () => {
    await prepare(dirname(target));
    await access(target, constants.W_OK).catch((error) =>
      error.code === "ENOENT" ? undefined : Promise.reject(error),
    );
  });
  return async (documents) => {
    const pieces = writer.file(documents, options.width)[Symbol.asyncIterator]();
    const first = await pieces.next();
    if (first.done) return;
    async function* all(): AsyncGenerator<string> {
      for (let piece = first; !piece.done; piece = await pieces.next()) yield piece.value;
    }
    await writing(path, () => replace(target, all()));
  };
}

async function openFolder(write: FolderWriter, folder: string, { inputs, fail }: OutputOptions): Promise<Output> {
  if ((await look(folder))?.isDirectory() === false) {
    throw wrongOut(folder, "this is a file, and the format is a folder of files", "Name a folder.");
  }
  const [home] = await identities([folder]);
  const homes = await identities(new Set(inputs.filter((input) => /\.(?:txt|ann)$/i.test(input)).map(dirname)));
  if (homes.has(home)) throw wrongOut(folder, "this folder holds inputs, which would be replaced", "Name another.");
  await writing(folder, () => prepare(folder));
  const inputIds = await identities(inputs);
  return async (documents) => {
    for await (const group of write(documents)) {
      const files = Object.entries(group).map(([name, content]) => ({ path: join(folder, name), content }));
      try {
        for (const { path } of files) await refuseInput(path, inputIds);
        for (const { path, content } of files) await writing(path, () => replace(path, content));
      } catch (error) {
        if (!(error instanceof ArgmineError)) throw error;
        fail(error);
      }
    }
  };
}

/** Files as the system knows them, so that a link or another spelling of a path is no disguise. */
async function identities(paths: Iterable<string>): Promise<Set<string>> {
  const found = new Set<string>();
  for (const path of paths) {
    const entry = await stat(path, { bigint: true }).catch(() => undefined);
    if (entry?.isFile() || entry?.isDirectory()) found.add(`${entry.dev}:${entry.ino}`);
  }
  return found;
}

async function refuseInput(path: string, inputs: Set<string>): Promise<void> {
  const [identity] = await identities([path]);
  if (inputs.has(identity)) throw wrongOut(path, "this is also an input, and would be replaced", "Write elsewhere.");
}

/** Makes a folder and writes in it, as permissions alone do not tell whether that can be done. */
async function prepare(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  const probe = temporaryIn(folder);
  await writeFile(probe, "");
  await rm(probe);
}

/** The old file stays until the new one is whole, and passes on its permissions. */
async function replace(path: string, content: string | AsyncIterable<string>): Promise<void> {
  const temporary = temporaryIn(dirname(path));
  unfinished.add(temporary);
  try {
    await writeFile(temporary, content, { mode: (await look(path))?.mode });
    await rename(temporary, path);
  } finally {
    await rm(temporary, { force: true });
    unfinished.delete(temporary);
  }
}

function temporaryIn(folder: string): string {
  return join(folder, `.argmine-${randomUUID()}.tmp`);
}

/** Words a refusal by the system. Faults of the work that feeds the write pass through as they are. */
async function writing(path: string, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (cause) {
    if (!(cause instanceof Error && "syscall" in cause)) throw cause;
    const problem = `${path}: cannot be written (${reason(cause).split(",")[0]})`;
    const fix = "Choose a place that you may write to and that has room.";
    throw new ArgmineError("write-failed", { problem, fix, value: path, cause });
  }
}

function wrongOut(path: string, problem: string, fix: string): ArgmineError {
  return new ArgmineError("usage", { problem: `--out ${path}: ${problem}`, fix, value: path });
}
