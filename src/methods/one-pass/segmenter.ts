import { embedFeatures, linear } from "../../nn/layers.ts";
import type { Scope } from "../../nn/scope.ts";
import * as t from "../../tensor/operators.ts";
import type { Feeds, Tensors } from "../../tensor/program.ts";
import type { Sizes } from "../../tensor/shape.ts";
import { floats, indices, type Tensor } from "../../tensor/tensor.ts";
import type { Passage } from "../passages.ts";
import { marksInput, marksOf } from "./context.ts";
import type { Definition } from "./definition.ts";
import { placesInput, placesOf, poolingInput, poolingOf, spanVectors } from "./spans.ts";
import { rowsOf, TAGS } from "./tags.ts";

// Step 3: a tag for each token, from the token, the one before it, its sentence, and whether it starts or ends that.

export type SegmenterInputs = Tensors<
  "sentencePooling" | "sentencePlaces" | "sentenceOf" | "previous" | "ends" | "marks"
>;

export function segmenterInputs(): SegmenterInputs {
  return {
    sentencePooling: poolingInput("sentences"),
    sentencePlaces: placesInput("sentences"),
    sentenceOf: indices("tokens"),
    previous: indices("tokens"),
    ends: floats("tokens", 2),
    marks: marksInput(),
  };
}

/** From `tokens` [tokens, hidden] to scores [tokens, rows, TAGS]. */
export function tagScores(scope: Scope, definition: Definition, tokens: Tensor, inputs: SegmenterInputs): Tensor {
  const { width, dropout, chain } = definition.settings;
  const sentences = spanVectors(
    scope.at("sentences"),
    definition,
    tokens,
    inputs.sentencePooling,
    inputs.sentencePlaces,
  );
  const own = scope.at("segmenter");
  const dropped = own.dropout(tokens, dropout);
  const hidden = t.addAll(
    linear(own.at("token"), dropped, width),
    t.gather(linear(own.at("previous"), dropped, width), inputs.previous),
    t.gather(linear(own.at("sentence"), sentences, width), inputs.sentenceOf),
    embedFeatures(own.at("ends"), t.mul(inputs.ends, 4), width),
  );
  const scores = linear(own.at("tags"), own.dropout(t.gelu(hidden), dropout), rowsOf(chain) * TAGS);
  return t.reshape(scores, ["tokens", rowsOf(chain), TAGS]);
}

export function segmenterFeeds(
  definition: Definition,
  passage: Passage,
): { sizes: Sizes; feeds: Feeds<SegmenterInputs> } {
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
      sentencePlaces: placesOf(passage, sentences, definition.byParagraph),
      sentenceOf,
      previous: Int32Array.from(tokens.keys(), (index) => Math.max(0, index - 1)),
      ends,
      marks: marksOf(passage),
    },
  };
}
