import { linear } from "../../../../nn/layers.ts";
import type { Scope } from "../../../../nn/scope.ts";
import * as t from "../../../../tensor/operators.ts";
import type { Feeds, Tensors } from "../../../../tensor/program.ts";
import type { Sizes } from "../../../../tensor/shape.ts";
import type { Tensor } from "../../../../tensor/tensor.ts";
import type { Passage } from "../../../passages.ts";
import {
  paragraphFeaturesInput,
  paragraphFeaturesOf,
  type TokenStateInputs,
  tokenStateFeeds,
  tokenStateInputs,
  tokenStates,
} from "../token-states.ts";
import type { GraphDefinition } from "./definition.ts";
import { rowsOf, TAGS } from "./tags.ts";

// Step 3: a tag for each token.

export type SegmenterInputs = TokenStateInputs & Tensors<"paragraphs">;

export function segmenterInputs(): SegmenterInputs {
  return { ...tokenStateInputs(), paragraphs: paragraphFeaturesInput() };
}

/** From `tokens` [tokens, hidden] to scores [tokens, rows, TAGS]. */
export function tagScores(scope: Scope, definition: GraphDefinition, tokens: Tensor, inputs: SegmenterInputs): Tensor {
  const { dropout, chain } = definition.settings;
  const own = scope.at("segmenter");
  const states = tokenStates({ sentences: scope.at("sentences"), tokens: own }, definition, tokens, inputs);
  const scores = linear(own.at("tags"), own.dropout(t.gelu(states), dropout), rowsOf(chain) * TAGS);
  return t.reshape(scores, ["tokens", rowsOf(chain), TAGS]);
}

export function segmenterFeeds(
  { byParagraph }: GraphDefinition,
  passage: Passage,
): { sizes: Sizes; feeds: Feeds<SegmenterInputs> } {
  const { sizes, feeds } = tokenStateFeeds(passage, byParagraph);
  return { sizes, feeds: { ...feeds, paragraphs: paragraphFeaturesOf(passage) } };
}
