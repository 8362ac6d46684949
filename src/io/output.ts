import { extname } from "node:path";
import type { Document } from "../document/document.ts";
import { look } from "./find-files.ts";
import { forSeveral, writeOneFile } from "./one-file.ts";
import { type OutputFile, openFile } from "./output-file.ts";
import { type ComingIds, OutputFolder } from "./output-folder.ts";
import type { Place } from "./place.ts";
import { type Extent, type Protection, refuseOriginal, wrongOut } from "./replacing.ts";
import type { FileWriter, FolderWriter, Writer, WriterOptions } from "./writer.ts";

export type Documents = Iterable<Document> | AsyncIterable<Document>;

/** Where documents go. It has been checked, so that work may start, and no other run can have it until it is closed. */
export interface Output {
  /** A pipe or a device has none. */
  place?: Place;
  /** If no document comes, nothing there is touched. The `ids` of a stream tell a folder which of its files are at stake. */
  write(documents: Documents, ids?: ComingIds): Promise<void>;
  close(): Promise<void>;
}

export async function openOutput(writer: Writer, path: string, options: WriterOptions & Protection): Promise<Output> {
  const chosen = await fileOrFolder(writer, path);
  let [results, failed] = [0, 0];
  const extent = (): Extent => ({ results, hasFailures: failed + (options.failures?.length ?? 0) > 0 });
  async function* counted(documents: Documents): AsyncGenerator<Document> {
    for await (const document of documents) {
      if (writer.marksOriginals) await refuseOriginal(path, document, writer.extensions[0]);
      const hasFailed = document.flags?.includes("failed");
      if (hasFailed) failed++;
      else results++;
      // In a corpus, a text without annotations would say that there is no argument in it.
      if (!hasFailed || writer.name !== "brat") yield document;
    }
  }
  if ("file" in chosen) {
    const file = await openFile(path, options);
    return { ...file, write: (documents) => writeIfAny(file, chosen.file(counted(documents), options), extent) };
  }
  const folder = await OutputFolder.open(chosen.folder, path, options);
  return {
    place: folder.place,
    write: (documents, ids) =>
      folder.write(
        counted(documents),
        extent,
        Array.isArray(documents) ? documents.map(({ id }: Document) => id) : ids,
      ),
    close: folder.close,
  };
}

/** Of a format that can be a file or a folder, a path that is not there yet is a folder if it has no extension. */
async function fileOrFolder(writer: Writer, path: string): Promise<{ file: FileWriter } | { folder: FolderWriter }> {
  const { name, file, folder } = writer;
  const entry = await look(path);
  const isFolder = entry?.isDirectory() ?? /[/\\]$/.test(path);
  if (folder && (!file || isFolder || (!entry && extname(path) === ""))) {
    if (entry && !isFolder) throw wrongOut(path, `this is a file, and ${name} is a folder of files`, "Name a folder.");
    return { folder };
  }
  if (!file || isFolder) throw wrongOut(path, `this is a folder, and ${name} is one file`, "Name a file.");
  const isZip = writer.marksOriginals && extname(path).toLowerCase() === ".zip";
  return { file: isZip ? (documents, options) => writeOneFile(forSeveral(writer), documents, options) : file };
}

async function writeIfAny(file: OutputFile, content: ReturnType<FileWriter>, extent: () => Extent): Promise<void> {
  const pieces = content[Symbol.asyncIterator]();
  const first = await pieces.next();
  async function* all(): AsyncGenerator<string | Uint8Array> {
    for (let piece = first; !piece.done; piece = await pieces.next()) yield piece.value;
  }
  try {
    if (!first.done) await file.write(all(), extent);
  } finally {
    await pieces.return?.();
  }
}
