import { linear, table } from "../../../nn/layers.ts";
import type { Scope } from "../../../nn/scope.ts";
import * as t from "../../../tensor/operators.ts";
import type { Feeds, Tensors } from "../../../tensor/program.ts";
import { fixedLength } from "../../../tensor/shape.ts";
import { indices, type Tensor } from "../../../tensor/tensor.ts";
import type { Passage, Range } from "../../passages.ts";

// A vector for each ordered pair of spans, from its two ends and their distance in spans and in sentences.

/** Greater distances count as these. */
const FARTHEST = { spans: 10, sentences: 6 };

export type DistanceInputs = Tensors<"distances" | "sentenceDistances">;

export function distanceInputs(spans: string): DistanceInputs {
  return { distances: indices(spans, spans), sentenceDistances: indices(spans, spans) };
}

/** From `spans` [n, width] to [source, target, width], before any activation. `more` are further terms of that shape. */
export function pairVectors(scope: Scope, spans: Tensor, inputs: DistanceInputs, more: readonly Tensor[] = []): Tensor {
  const width = fixedLength(spans.shape, 1);
  const asRows = (x: Tensor): Tensor => t.reshape(x, [spans.shape[0], 1, width]);
  return t.addAll(
    asRows(linear(scope.at("source"), spans, width)),
    linear(scope.at("target"), spans, width),
    linear(scope.at("product"), t.mul(asRows(spans), spans), width),
    t.gather(table(scope.at("distances"), 2 * FARTHEST.spans + 1, width), inputs.distances),
    t.gather(table(scope.at("sentenceDistances"), 2 * FARTHEST.sentences + 1, width), inputs.sentenceDistances),
    ...more,
  );
}

export function distanceFeeds({ sentences }: Passage, spans: readonly Range[]): Feeds<DistanceInputs> {
  const between = (places: number[], farthest: number): Int32Array =>
    Int32Array.from(
      places.flatMap((from) => places.map((to) => farthest + Math.max(-farthest, Math.min(farthest, to - from)))),
    );
  const inSentence = spans.map(({ first }) => sentences.findLastIndex((sentence) => sentence.first <= first));
  return {
    distances: between([...spans.keys()], FARTHEST.spans),
    sentenceDistances: between(inSentence, FARTHEST.sentences),
  };
}
