import type { Span } from "../../document/document.ts";
import { longestInput } from "../../nn/bert.ts";
import { framingOfPieces } from "../../text/framing.ts";
import type { Definition } from "./definition.ts";
import type { TokenType } from "./masks.ts";
import { isTyped } from "./settings.ts";

/** A sentence as the network reads it. */
export interface EncodedSentence {
  /** From [CLS] to [SEP]. */
  ids: number[];
  types: TokenType[];
  position: number;
  /** Whether it had more tokens than are read. */
  cut: boolean;
}

/** Reads the sentences of one text, which are in order. */
export async function readSentences(
  { settings, config, subwords, framing }: Definition,
  text: string,
  sentences: readonly Span[],
): Promise<EncodedSentence[]> {
  const limit = Math.min(settings.maxLength, longestInput(config)) - 2;
  const encoded: EncodedSentence[] = [];
  for (const [index, { start, end }] of sentences.entries()) {
    const all = await subwords.encode(text.slice(start, end));
    const pieces = all
      .slice(0, limit)
      .map((piece) => ({ id: piece.id, start: start + piece.start, end: start + piece.end }));
    const words = isTyped(settings) ? framing(text, { start, end }) : [];
    const types = framingOfPieces(pieces, words).map((is): TokenType => (is ? "framing" : "topic"));
    encoded.push({
      ids: [subwords.opening, ...pieces.map(({ id }) => id), subwords.closing],
      types: ["special", ...types, "special"],
      position: standardised(index, sentences.length),
      cut: all.length > limit,
    });
  }
  return encoded;
}

/** Equation 4's index. Over a text's sentences it has the mean 0 and the variance 1. */
export function standardised(index: number, count: number): number {
  return count > 1 ? (index - (count - 1) / 2) / Math.sqrt((count * count - 1) / 12) : 0;
}
