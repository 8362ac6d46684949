import { BLOCKED, embedFeatures, layerNorm, linear } from "../../../../nn/layers.ts";
import type { Scope } from "../../../../nn/scope.ts";
import * as t from "../../../../tensor/operators.ts";
import type { Feeds, Tensors } from "../../../../tensor/program.ts";
import type { Sizes } from "../../../../tensor/shape.ts";
import { constant, floats, type Tensor } from "../../../../tensor/tensor.ts";
import type { Passage, Range } from "../../../passages.ts";
import { STANCES } from "../../../stances.ts";
import { type DistanceInputs, distanceFeeds, distanceInputs, pairVectors } from "../pair-vectors.ts";
import { placesInput, placesOf, poolingInput, poolingOf, spanMeans, spanVectors } from "../span-vectors.ts";
import { type CueInputs, cueFeeds, cueInputs, cues } from "./cues.ts";
import type { GraphDefinition } from "./definition.ts";

// Steps 4 and 5: a type for each of the `n` components, and a relation or none for each ordered pair of them.

export type LinkerInputs = Tensors<"pooling" | "places" | "self" | "sameParagraph"> & DistanceInputs & CueInputs;

export interface Links {
  /** [n, width] */
  spans: Tensor;
  /** [source, target, width] */
  edges: Tensor;
  /** [n, types] */
  typeScores: Tensor;
  /** [n, 2]: for the thesis and against it, if the model learns stances. */
  stanceScores?: Tensor;
  /** [source, target, 1 + relations]: first for no relation, then for each of the labels. */
  pairScores: Tensor;
}

export function linkerInputs(definition: GraphDefinition): LinkerInputs {
  return {
    pooling: poolingInput("n", definition.settings.markers),
    places: placesInput("n"),
    ...distanceInputs("n"),
    self: floats("n", "n", 1),
    sameParagraph: floats("n", "n", 1),
    ...cueInputs(definition),
  };
}

export function link(scope: Scope, definition: GraphDefinition, tokens: Tensor, inputs: LinkerInputs): Links {
  const { settings, labels, profile } = definition;
  const { width, dropout } = settings;
  const spans = spanVectors(scope.at("components"), definition, tokens, inputs.pooling, inputs.places);
  const typeScores = linear(scope.at("types"), scope.dropout(spans, dropout), labels.types.length);
  const stanceScores =
    settings.stanceWeight > 0 ? linear(scope.at("stances"), scope.dropout(spans, dropout), STANCES.length) : undefined;

  const own = scope.at("edges");
  const project = (name: string, x: Tensor): Tensor => linear(own.at(name), x, width);
  const parts: Tensor[] = [];
  if (profile.paragraphs) parts.push(embedFeatures(own.at("paragraph"), t.mul(inputs.sameParagraph, 4), width));
  if (stanceScores) {
    // The chance that the two ends are on one side: where they are not, a link is an attack.
    const stances = t.softmax(stanceScores);
    const agreement = t.reshape(t.matmul(stances, stances, { transposeB: true }), ["n", "n", 1]);
    parts.push(embedFeatures(own.at("agreement"), t.mul(t.sub(agreement, 1), 4), width));
  }
  if (settings.cues) {
    const found = cues(
      definition,
      {
        types: t.detach(t.softmax(typeScores)),
        means: spanMeans(tokens, inputs.pooling),
        others: t.sub(constant(1), inputs.self),
      },
      inputs,
    );
    parts.push(embedFeatures(own.at("cues"), found, width));
  }
  let edges = own.dropout(t.gelu(pairVectors(own, spans, inputs, parts)), dropout);

  if (settings.rivals) {
    const others = t.add(edges, t.mul(inputs.self, BLOCKED));
    // A lone component has no rival, and the floor keeps BLOCKED out of its vector.
    const best = (axis: number): Tensor => t.relu(t.max(others, axis));
    const seen = t.addAll(
      project("own", edges),
      project("reverse", t.transpose(edges, [1, 0, 2])),
      project("row", best(1)),
      project("column", best(0)),
    );
    edges = t.add(edges, own.dropout(t.gelu(seen), dropout));
  }
  edges = layerNorm(own.at("norm"), edges);
  const pairScores = linear(scope.at("pairs"), edges, 1 + labels.relations.length);
  return { spans, edges, typeScores, stanceScores, pairScores };
}

export function linkerFeeds(
  definition: GraphDefinition,
  passage: Passage,
  spans: readonly Range[],
): { sizes: Sizes; feeds: Feeds<LinkerInputs> } {
  const overPairs = (value: (source: number, target: number) => number | boolean): number[] =>
    spans.flatMap((_, source) => spans.map((_, target) => Number(value(source, target))));
  const paragraphs = spans.map(({ first }) => passage.tokens[first].paragraph);
  const forCues = cueFeeds(definition, passage, spans);
  return {
    sizes: { ...forCues.sizes, n: spans.length, tokens: passage.tokens.length },
    feeds: {
      ...forCues.feeds,
      pooling: poolingOf(passage, spans, definition.settings.markers),
      places: placesOf(passage, spans, definition.byParagraph),
      ...distanceFeeds(passage, spans),
      self: Float32Array.from(overPairs((from, to) => from === to)),
      sameParagraph: Float32Array.from(overPairs((from, to) => paragraphs[from] === paragraphs[to])),
    },
  };
}
