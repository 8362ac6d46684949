import type { Document } from "../document/document.ts";
import type { Writer, WriterOptions } from "./writer.ts";

/** The ending of a format's download. */
export function extensionOf({ file, extensions }: Writer): string {
  return file ? (extensions.find((extension) => extension !== "") ?? "") : ".zip";
}

/** Any format as one file, as a download must be. A format that is only ever a folder is zipped. */
export async function* writeOneFile(
  { file, folder }: Writer,
  documents: AsyncIterable<Document>,
  options: WriterOptions,
): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  if (file) {
    for await (const piece of file(documents, options)) yield typeof piece === "string" ? encoder.encode(piece) : piece;
    return;
  }
  const { Zip, ZipDeflate } = await import("fflate");
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  for await (const group of folder?.write(documents, options) ?? []) {
    for (const [name, content] of Object.entries(group)) {
      const entry = new ZipDeflate(name);
      zip.add(entry);
      entry.push(encoder.encode(content), true);
    }
    yield* ready.splice(0);
  }
  zip.end();
  yield* ready;
}
