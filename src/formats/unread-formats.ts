import type { Head } from "../io/open-file.ts";
import { badInput } from "./reader.ts";

const AS_RIS = "Export the records as RIS.";
const AS_DOCX = "Open it, and save it as .docx or as plain text.";

/** How a file starts, what it then is, and the cure. Each would else pass for one essay, or for just any binary file. */
const UNREAD: [start: RegExp, what: string, fix: string][] = [
  [/^PK[\s\S]{0,30}mimetypeapplication\/vnd\.oasis\.opendocument\.text/, "an OpenDocument text", AS_DOCX],
  [/^PK\p{Cc}{2}/u, "a zip archive", "Unpack it, and give the files in it."],
  [/^\{\\rtf\d/, "an RTF file", AS_DOCX],
  [
    /^\s*<(?:!DOCTYPE html|html[\s>])/i,
    "a web page",
    "If it should be an export, log in and download it again; else save its text as plain text.",
  ],
  [/^\s*Scopus\s+EXPORT DATE:/, "Scopus's plain text export", AS_RIS],
  [/^ProQuest document ID: \d/m, "ProQuest's text export", AS_RIS],
  // One abstract, copied with its citation, is a text like any other.
  [
    /^\s*1[.:] [\s\S]*?\sPMID: \d+[^\n]{0,99}\n\s{0,9}2[.:] /,
    "PubMed's Abstract or Summary text",
    'In PubMed choose Save and the format "PubMed".',
  ],
];

/** Throws if an input is in a format that people often have, and that no reader takes. */
export function refuseUnread(path: string, { text }: Head): void {
  for (const [start, what, fix] of UNREAD) {
    if (start.test(text)) throw badInput(path, `${what}, which is not read`, fix);
  }
}
