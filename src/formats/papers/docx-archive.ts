import { unzipSync, zipSync } from "fflate";
import { tooLarge } from "../../io/files.ts";
import { streamRecords } from "../xml/stream.ts";

/** Of XML alone: pictures are never unpacked. A paper of 10,000 words has under 1 MB. */
const UNPACKED_LIMIT = { bytes: 20e6, name: "20 MB of XML unpacked from a DOCX file" };

/**
 * A DOCX file with only its XML, checked against the limits of size and depth, which mammoth lacks.
 * No part unpacks to more than the size that it declares.
 */
export async function checkedArchive(path: string, bytes: Uint8Array): Promise<Buffer> {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(?:xml|rels)$/i.test(name) || /^word\/(?:charts|diagrams)\//.test(name)) return false;
      size += originalSize;
      if (size > UNPACKED_LIMIT.bytes) throw tooLarge(path, UNPACKED_LIMIT);
      return true;
    },
  });
  for (const [name, part] of Object.entries(parts)) {
    if (!name.startsWith("word/")) continue;
    const xml = new TextDecoder().decode(part);
    // With no record to yield, one step reads it all.
    await streamRecords(`${path}, ${name}`, [xml], () => false).next();
    parts[name] = Buffer.from(withPlainRuns(xml));
  }
  return Buffer.from(zipSync(parts, { level: 0 }));
}

/** mammoth skips equations and simple fields with their text, which would take "p < 0.05" out of a sentence. */
function withPlainRuns(xml: string): string {
  return xml
    .replace(/<m:(den|sup)>/g, (_, name) => `<w:r><w:t>${name === "den" ? "/" : "^"}</w:t></w:r>`)
    .replace(/<(\/?)m:([rt])(?=[ >/])/g, "<$1w:$2")
    .replace(/<\/?(?:m:\w+|w:fldSimple)(?: [^<>]*)?\/?>/g, "");
}
