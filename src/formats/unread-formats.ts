import { badInput } from "../errors.ts";
import type { Head } from "../io/input-file.ts";

const AS_RIS = "Export the records as RIS.";
const AS_DOCX = "Open it, and export it as .docx or as plain text.";
const THE_TEXT = "Give the document or the export itself.";
const OCR = "If it shows a page, run OCR on it and give the text.";
const UNPACK = "Unpack it, and give the files in it.";

/** How a file starts, what it then is, and the cure. */
type Kind = [start: RegExp, what: string, fix: string];

const PROLOGUE = String.raw`^\s*(?:(?:<\?[^>]*>|<!--(?:(?!-->)[\s\S])*-->|<!DOCTYPE(?! html)[^>[]*(?:\[[^\]]*\]\s*)?>)\s*){0,20}`;

/** Files that are no document and might pass for a format that is read. */
const NO_DOCUMENT: Kind[] = [
  // A Markdown file may open with a drawing, and then has text after the last one.
  [new RegExp(String.raw`${PROLOGUE}<(?:svg:)?svg[\s>/](?![\s\S]*</svg>\s*[^\s<][^<]*$)`), "an SVG picture", THE_TEXT],
  [/^%!PS/, "a PostScript picture or print file", "Convert it to PDF, or give the document itself."],
  [/^\s*\{[^{}]*"doc_id":[^{}]*"(?:resource_key|resource_id|email)":/, "a shortcut to a Google Docs file", AS_DOCX],
  [/^\[InternetShortcut\]|^<\?xml[^>]*>\s*<!DOCTYPE plist[\s\S]{0,200}<key>URL</, "a shortcut to a web page", THE_TEXT],
];

/** Each would else pass for one essay, or for just any binary file. */
const UNREAD: Kind[] = [
  [/^PK\p{Cc}{2}[\s\S]*Index\/Document\.iwa/u, "a file of Apple's Pages, Keynote or Numbers", AS_DOCX],
  [/^PK\p{Cc}{2}[\s\S]*(?:ppt\/(?:slides|_rels|presentation)|opendocument\.presentation)/u, "a presentation", AS_DOCX],
  [/^PK[\s\S]{0,30}mimetypeapplication\/epub/, "an e-book", AS_DOCX],
  [/^PK\p{Cc}{2}/u, "a zip archive", UNPACK],
  [
    new RegExp(String.raw`${PROLOGUE}<(?:!DOCTYPE html|html[\s>])`, "i"),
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

/** The same, by a file's media type. */
const MEDIA: Kind[] = [
  [/^image\//, "a picture", OCR],
  [/^audio\//, "a sound recording", "Give a transcript."],
  [/^video\//, "a video", "Give a transcript."],
  [/^font\//, "a font", THE_TEXT],
  [/rar|7z|x-tar|bzip|x-xz|zstd/, "an archive", UNPACK],
  [/x-elf|msdownload|mach-binary|wasm/, "a program", THE_TEXT],
];

/** Throws if an input is in a format that people often have, and that no reader takes. */
export function refuseUnread(path: string, { text }: Head): void {
  refuse(path, text, UNREAD);
}

/** Throws if an input is a drawing or a shortcut, whatever it is called. */
export function refuseNonDocument(path: string, { text }: Head): void {
  refuse(path, text, NO_DOCUMENT);
}

/** Throws if an input is a photo, a recording or the like, whatever it is called. */
export async function refuseMedia(path: string, { bytes, text }: Head): Promise<void> {
  // A text may start as these do: "BMI" as a bitmap, "MZ twins" as a program.
  const controls = text.slice(0, 512).match(/(?!\s)\p{Cc}/gu) ?? [];
  if (controls.length < 3 || /^(?:PK|\s*%PDF)/.test(text)) return;
  const { fileTypeFromBuffer } = await import("file-type");
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  if (type) refuse(path, type.mime, MEDIA, ` (${type.ext.toUpperCase()})`);
}

function refuse(path: string, text: string, kinds: readonly Kind[], detail = ""): void {
  for (const [start, what, fix] of kinds) {
    if (start.test(text)) throw badInput(path, `${what}${detail}, which is not read`, fix);
  }
}
