import type { Feeds, Tensors } from "../../tensor/program.ts";
import { product, type Sizes } from "../../tensor/shape.ts";
import { floats, indices } from "../../tensor/tensor.ts";
import type { Definition } from "./definition.ts";
import { maskOf, TOKEN_TYPES } from "./masks.ts";
import type { EncodedSentence } from "./sentences.ts";

export type Inputs = Tensors<"words" | "types" | "positions" | "mask" | "present" | "ends" | "index">;

/** A batch has a row for each sentence under the first attention, then for each under the second, and so on. */
export function inputsOf({ config, attentions }: Definition): Inputs {
  const rows = product([attentions.length, "sentences"]);
  return {
    words: floats(rows, "length", config.hidden_size),
    types: floats(rows, "length", TOKEN_TYPES.length), // one-hot
    positions: indices("length"),
    mask: floats(rows, 1, "length", "length"),
    present: floats(rows, "length"),
    ends: floats(rows, 2, "length"), // one-hot: the first token, and the last
    index: floats("sentences", 1),
  };
}

export function feedsOf(
  { attentions, subwords, embed }: Definition,
  sentences: readonly EncodedSentence[],
): { sizes: Sizes; feeds: Feeds<Inputs> } {
  const length = sentences.reduce((longest, { ids }) => Math.max(longest, ids.length), 0);
  const rows = attentions.flatMap((attention) => sentences.map((sentence) => ({ ...sentence, attention })));
  const zeros = (perToken: number): Float32Array => new Float32Array(rows.length * length * perToken);
  const [types, mask, present, ends] = [TOKEN_TYPES.length, length, 1, 2].map(zeros);
  const ids = new Int32Array(rows.length * length).fill(subwords.closing);
  for (const [row, own] of rows.entries()) {
    const first = row * length;
    ids.set(own.ids, first);
    for (const [at, type] of own.types.entries())
      types[(first + at) * TOKEN_TYPES.length + TOKEN_TYPES.indexOf(type)] = 1;
    mask.set(maskOf(own.attention, own.types, length), first * length);
    present.fill(1, first, first + own.ids.length);
    ends[2 * first] = 1;
    ends[2 * first + length + own.ids.length - 1] = 1;
  }
  const positions = Int32Array.from({ length }, (_, at) => at);
  const index = Float32Array.from(sentences, ({ position }) => position);
  return {
    sizes: { sentences: sentences.length, length },
    feeds: { words: embed(ids), types, positions, mask, present, ends, index },
  };
}
