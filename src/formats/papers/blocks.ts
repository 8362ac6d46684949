import { endsInStop } from "../../text/lines.ts";
import { superscript } from "../records/markup.ts";

/** A heading or a paragraph, on one line. Every format of full papers is first read as a list of these. */
export interface Block {
  /** An `aside` is print beside the running text, such as a footnote. It may name the paper, but is not argument. */
  kind: "title" | "heading" | "paragraph" | "aside";
  text: string;
  /** A heading's depth, from 1, where the format says. */
  level?: number;
  /** In a PDF, the size of the type in points. */
  size?: number;
  /** In a PDF, whether the type differs from that of the running text. */
  setApart?: boolean;
}

export function wordCount(text: string): number {
  return text.split(" ").length;
}

/** Whether a block is sentences, as against a byline, an address or a list of keywords. */
export function isProse({ kind, text }: Block): boolean {
  if (kind === "title" || kind === "heading") return false;
  const words = text.split(" ");
  const plain = words.filter((word) => /^\p{Ll}+[.,;:]?$/u.test(word)).length;
  return words.length >= 8 && plain >= words.length * 0.45 && (endsInStop(text) || /\p{Ll}[.!?] \p{Lu}/u.test(text));
}

/** "Figure 2: Pain" and "Table 1 Baseline data" are captions. "Table 1 shows" starts a sentence. */
export function isCaption(text: string): boolean {
  return /^(?:Supplementary )?(?:Fig\.?|FIG\.?|Figure|FIGURE|Table|TABLE|Scheme) ?(?:S?\d+|[IVX]+)(?:\.\d+)?(?:$| ?[:|–—]|\.? \(?\p{Lu}|\.(?: |$))/u.test(
    text,
  );
}

export function isFootnote(text: string): boolean {
  return /^(?:[⁰¹²³⁴-⁹*∗†‡§⋆]|\^|\d{1,3}\.? ?\p{Lu})/u.test(text);
}

/** Raised text. The letter that marks an author's institution follows a caret, or it would join the name. */
export function raised(text: string): string {
  return /^[a-z](?:, ?[a-z\d*∗†‡]{1,2})*[,*∗]? ?$/.test(text) ? `^${text.replaceAll(", ", ",")}` : superscript(text);
}

/** Single spaces, and none of the invisible characters that word processors leave. */
export function tidy(text: string): string {
  return text
    .replace(/[\u00AD\u200B\uFEFF\p{Bidi_Control}]/gu, "")
    .replace(/[\uFB00-\uFB06]/g, (ligature) => ligature.normalize("NFKC"))
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}
