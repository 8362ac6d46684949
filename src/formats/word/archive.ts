// A DOCX file is a zip archive of parts, which name each other by relationships (ECMA-376, part 2).
import { strToU8, type Zippable, zipSync } from "fflate";
import { SCHEMAS } from "../sheets/xlsx-sheet.ts";

export const CONTENT_TYPES = "[Content_Types].xml";
export const TYPES_NAMESPACE = `${SCHEMAS}/package/2006/content-types`;
export const RELATIONSHIPS_NAMESPACE = `${SCHEMAS}/package/2006/relationships`;

const HEAD = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** Of a part such as `comments` or `document.main`. */
export function contentTypeOf(kind: string): string {
  return `application/vnd.openxmlformats-officedocument.wordprocessingml.${kind}+xml`;
}

/** A part that is a string is XML. The time is fixed, so that the same results give the same file. */
export function packed(parts: Iterable<[string, string | Uint8Array]>): Uint8Array {
  const files: Zippable = {};
  for (const [name, part] of parts) {
    const bytes = typeof part === "string" ? strToU8(HEAD + part) : part;
    files[name] = [bytes, { level: /\.(?:png|jpe?g|gif|mp[34])$/i.test(name) ? 0 : 6 }];
  }
  return zipSync(files, { mtime: new Date(1980, 0, 2) });
}
