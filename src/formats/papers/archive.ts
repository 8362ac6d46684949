import { unzipSync } from "fflate";
import { tooLarge } from "../../io/files.ts";
import type { Element } from "../xml/elements.ts";
import { streamRecords } from "../xml/stream.ts";

/** Of XML alone: pictures are never unpacked. A paper of 10,000 words has under 1 MB. */
const UNPACKED_LIMIT = { bytes: 20e6, name: "20 MB of XML unpacked from a DOCX or ODT file" };

/** The wanted parts of a zip archive, as text. No part unpacks to more than the size that it declares. */
export function xmlParts(path: string, bytes: Uint8Array, isWanted: (name: string) => boolean): Map<string, string> {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!isWanted(name)) return false;
      size += originalSize;
      if (size > UNPACKED_LIMIT.bytes) throw tooLarge(path, UNPACKED_LIMIT);
      return true;
    },
  });
  return new Map(Object.entries(parts).map(([name, part]) => [name, new TextDecoder().decode(part)]));
}

/** The elements of these names in a part. All of it is checked for damage and against the limit of depth. */
export async function elementsIn(place: string, xml: string | undefined, ...names: string[]): Promise<Element[]> {
  const elements: Element[] = [];
  if (xml === undefined) return elements;
  for await (const element of streamRecords(place, [xml], (name) => names.includes(name))) {
    if (element instanceof Error) throw element;
    elements.push(element);
  }
  return elements;
}
