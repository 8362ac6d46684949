import { layerNorm, linear } from "../../../../nn/layers.ts";
import type { Scope } from "../../../../nn/scope.ts";
import * as t from "../../../../tensor/operators.ts";
import type { Tensors } from "../../../../tensor/program.ts";
import type { Tensor } from "../../../../tensor/tensor.ts";
import type { Passage, Range } from "../../../passages.ts";
import type { Definition } from "../../definition.ts";
import type { Fed } from "../head.ts";
import { distanceFeeds, distanceInputs, pairVectors } from "../pair-vectors.ts";
import { placesInput, placesOf, poolingInput, poolingOf, spanVectors } from "../span-vectors.ts";

// A label, or none, for each ordered pair of a layer's spans. Their number is the dimension that has the head's `name`.

type Inputs = Tensors<"pooling" | "places" | "distances" | "sentenceDistances">;

export function linkInputs(name: string): Inputs {
  return { pooling: poolingInput(name), places: placesInput(name), ...distanceInputs(name) };
}

/** From `tokens` [tokens, hidden] to [source, target, 1 + labels], first for no link. */
export function linkScores(scope: Scope, definition: Definition, name: string, tokens: Tensor, inputs: Inputs): Tensor {
  const own = scope.at(name);
  const spans = spanVectors(own.at("spans"), definition, tokens, inputs.pooling, inputs.places);
  const pairs = own.dropout(t.gelu(pairVectors(own, spans, inputs)), definition.settings.dropout);
  return linear(own.at("scores"), layerNorm(own.at("norm"), pairs), 1 + definition.labels[name].length);
}

export function linkFeeds(name: string, passage: Passage, spans: readonly Range[]): Fed {
  return {
    sizes: { [name]: spans.length, tokens: passage.tokens.length },
    feeds: {
      pooling: poolingOf(passage, spans),
      places: placesOf(passage, spans, false),
      ...distanceFeeds(passage, spans),
    },
  };
}
