import { Scope, type Weights } from "../../../nn/scope.ts";
import { type Feeds, Program, type Tensors } from "../../../tensor/program.ts";
import type { Sizes } from "../../../tensor/shape.ts";
import type { Tensor } from "../../../tensor/tensor.ts";
import type { Passage } from "../../passages.ts";
import type { Definition } from "../definition.ts";
import { encode, encoderFeeds, encoderInputs, tokensInput } from "./encoder.ts";

/** A fixed encoder's vectors are kept up to this many bytes: some 1,500 abstracts for MiniLM. The rest are made anew. */
const KEPT_BYTES = 2 ** 30;

/** Where a loss gets the vectors of a passage's tokens. */
export interface TokenVectors {
  inputs: Tensors<string>;
  /** [tokens, hidden] */
  tokens(scope: Scope): Tensor;
  feed(passage: Passage): Promise<{ sizes: Sizes; feeds: Feeds<Tensors<string>> }>;
}

/** The encoder is a part of the loss, and so gets gradients. */
export function learningVectors(definition: Definition): TokenVectors {
  const inputs = encoderInputs(definition);
  return {
    inputs,
    tokens: (scope) => encode(scope, definition, inputs),
    feed: async (passage) => encoderFeeds(definition, passage),
  };
}

/** The encoder runs apart from the loss, and once for each passage, however many epochs there are. */
export async function cachedVectors(
  definition: Definition,
  weights: Weights,
  room = KEPT_BYTES,
): Promise<TokenVectors> {
  const encoding = encoderInputs(definition);
  const encoder = await Program.compile(encoding, { tokens: encode(new Scope(weights), definition, encoding) });
  const input = tokensInput(definition);
  const kept = new Map<string, Float32Array>();
  let used = 0;

  const vectorsOf = async (passage: Passage): Promise<Float32Array> => {
    // The sentences decide the windows. A varied example is a new passage each time, but seldom a new key.
    const key = `${passage.tokens.map(({ id }) => id)};${passage.sentences.map(({ end }) => end)}`;
    const known = kept.get(key);
    if (known) return known;
    const { sizes, feeds } = encoderFeeds(definition, passage);
    const { tokens } = await encoder.run(sizes, feeds);
    if (used + tokens.byteLength <= room) {
      kept.set(key, tokens);
      used += tokens.byteLength;
    }
    return tokens;
  };
  return {
    inputs: { tokens: input },
    tokens: () => input,
    feed: async (passage) => ({
      sizes: { tokens: passage.tokens.length },
      feeds: { tokens: await vectorsOf(passage) },
    }),
  };
}
