import type { Document } from "../document/document.ts";
import type { Writer, WriterOptions } from "./writer.ts";

/** The ending of a format's download. */
export function extensionOf({ file, extensions }: Writer): string {
  return file ? (extensions.find((extension) => extension !== "") ?? "") : ".zip";
}

/** The format as it writes more than one document to one file. */
export function forSeveral(writer: Writer): Writer {
  return writer.marksOriginals ? { ...writer, file: undefined } : writer;
}

/** A format as a menu of downloads lists it. */
export function downloadOf(writer: Writer): { name: string; extension: string; extensionForSeveral: string } {
  return { name: writer.name, extension: extensionOf(writer), extensionForSeveral: extensionOf(forSeveral(writer)) };
}

/** Any format as one file, as a download must be. A format that is only ever a folder is zipped. */
export async function* writeOneFile(
  { file, folder, marksOriginals }: Writer,
  documents: AsyncIterable<Document>,
  options: WriterOptions,
): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  const bytesOf = (piece: string | Uint8Array): Uint8Array =>
    typeof piece === "string" ? encoder.encode(piece) : piece;
  if (file) {
    for await (const piece of file(documents, options)) yield bytesOf(piece);
    return;
  }
  const { Zip, ZipDeflate } = await import("fflate");
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  let isEmpty = true;
  for await (const group of folder?.write(documents, options) ?? []) {
    for (const [name, content] of Object.entries(group)) {
      const entry = new ZipDeflate(name);
      zip.add(entry);
      entry.push(bytesOf(content), true);
    }
    isEmpty = false;
    yield* ready.splice(0);
  }
  if (isEmpty && marksOriginals) return;
  zip.end();
  yield* ready;
}
