// Reading a DOCX file leaves paragraphs out, tidies spaces and writes a raised "3,4" as "[3,4]". It keeps the letters and
// digits of every other paragraph, in order. So these lead from a document's offsets to those of the file's own text.
import type { Span } from "../../../document/document.ts";
import { countBelow } from "../../../document/offsets.ts";

/** A text's letters and digits in one form, so that "²" is "2" and "ﬁ" is "fi", and where each came from. */
interface Letters {
  letters: string;
  starts: number[];
  ends: number[];
}

/** Neither a space nor an invisible character that reading drops. */
const VISIBLE = /[^\s\p{Cc}\u00AD\u200B\p{Bidi_Control}]/gu;

/** Gives the span of `shown` that stands for one of `text`. There is none if `shown` lacks a line of `text`. */
export function alignment(text: string, shown: string): ((span: Span) => Span) | undefined {
  const [ours, theirs] = [lettersOf(text), lettersOf(shown)];
  /** For each of our letters, which of theirs it is. */
  const twins: number[] = [];
  for (const { 0: line, index } of text.matchAll(/.+/g)) {
    const letters = ours.letters.slice(twins.length, countBelow(ours.starts, index + line.length));
    const at = theirs.letters.indexOf(letters, (twins.at(-1) ?? -1) + 1);
    if (at < 0) return undefined;
    for (let i = 0; i < letters.length; i++) twins.push(at + i);
  }

  return ({ start, end }) => {
    const [first, last] = [countBelow(ours.starts, start), countBelow(ours.starts, end) - 1];
    if (first > last) {
      const place = theirs.ends[twins[last]] ?? 0;
      return { start: place, end: place };
    }
    // It takes in as many signs, such as quotation marks and stops, as ours has before and after its letters.
    const [from, to] = [theirs.starts[twins[first]], theirs.ends[twins[last]]];
    const opening = signsIn(text, start, ours.starts[first]).length;
    const closing = signsIn(text, ours.ends[last], end).length;
    const before = signsIn(shown, theirs.ends[twins[first] - 1] ?? 0, from).reverse();
    const after = signsIn(shown, to, theirs.starts[twins[last] + 1] ?? shown.length);
    return { start: before.slice(0, opening).at(-1)?.start ?? from, end: after.slice(0, closing).at(-1)?.end ?? to };
  };
}

function lettersOf(text: string): Letters {
  const found: Letters = { letters: "", starts: [], ends: [] };
  for (const { 0: sign, index } of text.matchAll(/[\p{L}\p{N}]/gu)) {
    const plain = sign.normalize("NFKC").toUpperCase();
    found.letters += plain;
    for (let i = 0; i < plain.length; i++) {
      found.starts.push(index);
      found.ends.push(index + sign.length);
    }
  }
  return found;
}

function signsIn(text: string, start: number, end: number): Span[] {
  return Array.from(text.slice(start, end).matchAll(VISIBLE), ({ 0: sign, index }) => ({
    start: start + index,
    end: start + index + sign.length,
  }));
}
