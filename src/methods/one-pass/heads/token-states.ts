import { embedFeatures, linear } from "../../../nn/layers.ts";
import type { Scope } from "../../../nn/scope.ts";
import * as t from "../../../tensor/operators.ts";
import type { Feeds, Tensors } from "../../../tensor/program.ts";
import type { Sizes } from "../../../tensor/shape.ts";
import { floats, indices, type Tensor } from "../../../tensor/tensor.ts";
import type { Passage } from "../../passages.ts";
import type { Definition } from "../definition.ts";
import { placesInput, placesOf, poolingInput, poolingOf, spanVectors } from "./span-vectors.ts";

// What a head that tags tokens knows of each: the token, the one before it, its sentence among all the others, and
// whether it starts or ends that sentence.

export type TokenStateInputs = Tensors<"sentencePooling" | "sentencePlaces" | "sentenceOf" | "previous" | "ends">;

export function tokenStateInputs(): TokenStateInputs {
  return {
    sentencePooling: poolingInput("sentences"),
    sentencePlaces: placesInput("sentences"),
    sentenceOf: indices("tokens"),
    previous: indices("tokens"),
    ends: floats("tokens", 2),
  };
}

/** From `tokens` [tokens, hidden] to [tokens, width], before any activation. */
export function tokenStates(
  scopes: { sentences: Scope; tokens: Scope },
  definition: Definition,
  tokens: Tensor,
  inputs: TokenStateInputs,
): Tensor {
  const { width, dropout } = definition.settings;
  const sentences = spanVectors(scopes.sentences, definition, tokens, inputs.sentencePooling, inputs.sentencePlaces);
  const own = scopes.tokens;
  const dropped = own.dropout(tokens, dropout);
  return t.addAll(
    linear(own.at("token"), dropped, width),
    t.gather(linear(own.at("previous"), dropped, width), inputs.previous),
    t.gather(linear(own.at("sentence"), sentences, width), inputs.sentenceOf),
    embedFeatures(own.at("ends"), t.mul(inputs.ends, 4), width),
  );
}

export function tokenStateFeeds(
  passage: Passage,
  byParagraph: boolean,
): { sizes: Sizes; feeds: Feeds<TokenStateInputs> } {
  const { tokens, sentences } = passage;
  const sentenceOf = new Int32Array(tokens.length);
  const ends = new Float32Array(tokens.length * 2);
  sentences.forEach(({ first, end }, index) => {
    sentenceOf.fill(index, first, end);
    ends[2 * first] = 1;
    ends[2 * end - 1] = 1;
  });
  return {
    sizes: { sentences: sentences.length, tokens: tokens.length },
    feeds: {
      sentencePooling: poolingOf(passage, sentences),
      sentencePlaces: placesOf(passage, sentences, byParagraph),
      sentenceOf,
      previous: Int32Array.from(tokens.keys(), (index) => Math.max(0, index - 1)),
      ends,
    },
  };
}

/** A token starts its paragraph; it ends it; it is in the first paragraph; it is in the last. */
const PARAGRAPH_FEATURES = 4;

export function paragraphFeaturesInput(): Tensor {
  return floats("tokens", PARAGRAPH_FEATURES);
}

export function paragraphFeaturesOf({ tokens }: Passage): Float32Array {
  const [first, last] = [tokens[0].paragraph, tokens[tokens.length - 1].paragraph];
  const features = new Float32Array(tokens.length * PARAGRAPH_FEATURES);
  tokens.forEach(({ paragraph }, index) => {
    const [starts, ends] = [index - 1, index + 1].map((other) => Number(tokens[other]?.paragraph !== paragraph));
    // An edge is one token among many, and is made the louder for it.
    const own = [4 * starts, 4 * ends, Number(paragraph === first), Number(paragraph === last)];
    features.set(own, index * PARAGRAPH_FEATURES);
  });
  return features;
}
