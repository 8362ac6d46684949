import { realpath, stat } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import type { FileWriter, FolderWriter, Writer, Writing } from "../formats/writers.ts";
import { checkWritable, writeAtomically } from "./atomic-file.ts";
import { look } from "./folders.ts";

/** A place that has been checked, so that work may start. If no document comes, nothing there is touched. */
export type Output = (documents: AsyncIterable<Document>) => Promise<void>;

export interface OutputOptions extends Writing {
  /** The files of the run's sources. */
  inputs: readonly string[];
  /** Is told of a document in a folder that cannot be written. The others still are. */
  fail: (error: ArgmineError) => void;
}

/** What a write meets when there is no room, which the next file would meet too. */
const NO_ROOM = ["ENOSPC", "EDQUOT", "EFBIG"];

export async function openOutput(writer: Writer, path: string, options: OutputOptions): Promise<Output> {
  const chosen = await fileOrFolder(writer, path);
  return "folder" in chosen ? openFolder(chosen.folder, path, options) : openFile(chosen.file, path, options);
}

/** Where an output truly lies, behind any link. A pipe or a device has no such place. */
export async function placeOfOutput(
  writer: Writer,
  path: string,
): Promise<{ path: string; place: string; isFolder: boolean } | undefined> {
  const entry = await look(path);
  if (entry && !entry.isFile() && !entry.isDirectory()) return undefined;
  return { path, place: entry ? await realpath(path) : path, isFolder: "folder" in (await fileOrFolder(writer, path)) };
}

/** Of a format that can be a file or a folder, a path that is not there yet is a folder if it has no extension. */
async function fileOrFolder(
  { name, file, folder }: Writer,
  path: string,
): Promise<{ file: FileWriter } | { folder: FolderWriter }> {
  const entry = await look(path);
  const isFolder = entry?.isDirectory() ?? /[/\\]$/.test(path);
  if (folder && (!file || isFolder || (!entry && extname(path) === ""))) {
    if (entry && !isFolder) throw wrongOut(path, `this is a file, and ${name} is a folder of files`, "Name a folder.");
    return { folder };
  }
  if (!file || isFolder) throw wrongOut(path, `this is a folder, and ${name} is one file`, "Name a file.");
  return { file };
}

/** Refuses a file that is one of the inputs, or that cannot be written. */
export async function checkOutputFile(path: string, inputs: Iterable<string>): Promise<void> {
  await refuseInput(path, await identities(inputs));
  await checkWritable(path);
}

async function openFile(write: FileWriter, path: string, options: OutputOptions): Promise<Output> {
  await checkOutputFile(path, options.inputs);
  return async (documents) => {
    const pieces = write(documents, options)[Symbol.asyncIterator]();
    const first = await pieces.next();
    async function* all(): AsyncGenerator<string | Uint8Array> {
      for (let piece = first; !piece.done; piece = await pieces.next()) yield piece.value;
    }
    try {
      if (!first.done) await writeAtomically(path, all());
    } finally {
      await pieces.return?.();
    }
  };
}

async function openFolder(
  { extensions, write }: FolderWriter,
  folder: string,
  options: OutputOptions,
): Promise<Output> {
  const atRisk = options.inputs.filter((input) => extensions.includes(extname(input).toLowerCase()));
  const [home] = await identities([folder]);
  if ((await identities(new Set(atRisk.map(dirname)))).has(home)) {
    throw wrongOut(folder, "this folder holds inputs, which would be replaced", "Name another.");
  }
  await checkWritable(folder, "folder");
  const inputs = await identities(options.inputs);
  return async (documents) => {
    for await (const group of write(documents, options)) {
      const files = Object.entries(group).map(([name, content]) => ({ path: join(folder, name), content }));
      try {
        for (const { path } of files) await refuseInput(path, inputs);
        for (const { path, content } of files) await writeAtomically(path, [content]);
      } catch (error) {
        if (!(error instanceof ArgmineError)) throw error;
        if (NO_ROOM.includes((error.cause as NodeJS.ErrnoException | undefined)?.code ?? "")) throw error;
        options.fail(error);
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

function wrongOut(path: string, problem: string, fix: string): ArgmineError {
  return new ArgmineError("usage", { problem: `${path}: ${problem}`, fix, value: path });
}
