import { causalMask, embedFeatures, layerNorm, linear, table } from "../../../../nn/layers.ts";
import type { Scope } from "../../../../nn/scope.ts";
import { transformer } from "../../../../nn/transformer.ts";
import * as t from "../../../../tensor/operators.ts";
import type { Feeds, Tensors } from "../../../../tensor/program.ts";
import { product, type Sizes } from "../../../../tensor/shape.ts";
import { floats, indices, type Tensor } from "../../../../tensor/tensor.ts";
import { HEADS, LAYERS } from "../span-vectors.ts";
import type { GraphDefinition } from "./definition.ts";
import type { Links } from "./linker.ts";
import type { Output, Step } from "./output.ts";

// Step 6: MRC-GEN's question about each component, asked of a small decoder instead of the encoder. It points at
// components, and all the queries of a passage go through it as one batch.

/** Later steps of a path or an answer share the last position. */
const POSITIONS = 12;

export type DecoderInputs = Tensors<"pointed" | "kinds" | "stepPositions" | "causal">;

export function decoderInputs(queries: string): DecoderInputs {
  return {
    pointed: floats(queries, "steps", "n"),
    kinds: indices(queries, "steps"),
    stepPositions: indices(queries, "steps"),
    causal: floats("steps", "steps"),
  };
}

/** [query, n, width]: for each query, every component's vector with its edges to and from the query. */
export function decoderMemory(
  scope: Scope,
  { settings: { width } }: GraphDefinition,
  { spans, edges }: Links,
  self: Tensor,
): Tensor {
  const own = scope.at("memory");
  const memory = t.addAll(
    linear(own.at("toQuery"), t.transpose(edges, [1, 0, 2]), width),
    linear(own.at("fromQuery"), edges, width),
    embedFeatures(own.at("query"), t.mul(self, 4), width),
    spans,
  );
  return layerNorm(own.at("norm"), memory);
}

/** Scores [queries, steps, choices] of what comes next. A choice is a relation, or none, and a component. */
export function stepScores(
  scope: Scope,
  { settings, labels }: GraphDefinition,
  memory: Tensor,
  inputs: DecoderInputs,
): Tensor {
  const { width, dropout } = settings;
  const own = scope.at("decoder");
  const relations = 1 + labels.relations.length;
  const written = t.addAll(
    t.matmul(inputs.pointed, memory),
    t.mul(t.gather(table(own.at("kinds"), 2 * relations + 1, width), inputs.kinds), 4),
    t.gather(table(own.at("positions"), POSITIONS, width), inputs.stepPositions),
  );
  const state = transformer(own, written, { layers: LAYERS, heads: HEADS, dropout, memory, mask: inputs.causal });

  const [queries] = memory.shape;
  const pointers = t.reshape(linear(own.at("pointers"), state, relations * width), [
    queries,
    product([relations, "steps"]),
    width,
  ]);
  const scores = t.matmul(pointers, memory, { transposeB: true, scale: 1 / Math.sqrt(width) });
  return t.reshape(scores, [queries, "steps", product([relations, "n"])]);
}

export function choiceOf({ relation, component }: Step, n: number): number {
  return relation * n + component;
}

export function stepOf(choice: number, n: number): Step {
  return { relation: Math.floor(choice / n), component: choice % n };
}

/** Feeds for the outputs as written so far. The scores at `path.length + answer.length` are for the next step. */
export function decoderFeeds(
  { settings, labels }: GraphDefinition,
  outputs: readonly Output[],
  n: number,
): { sizes: Sizes; feeds: Feeds<DecoderInputs> } {
  const relations = 1 + labels.relations.length;
  const steps = 1 + Math.max(...outputs.map(({ path, answer }) => path.length + answer.length));
  const pointed = new Float32Array(outputs.length * steps * n);
  const kinds = new Int32Array(outputs.length * steps);
  const stepPositions = new Int32Array(kinds.length);
  outputs.forEach(({ query, path, answer }, row) => {
    // The kinds: a step of the path, by relation; a step of the answer, by relation; the start of the path.
    // The path's last step, to the query, doubles as the start of the answer.
    const start = { component: query, kind: settings.path ? 2 * relations : relations, position: 0 };
    const written = [
      start,
      ...path.map(({ component, relation }, index) => ({
        component,
        kind: component === query ? relations : relation,
        position: component === query ? 0 : index + 1,
      })),
      ...answer.map(({ component, relation }, index) => ({
        component,
        kind: relations + relation,
        position: index + 1,
      })),
    ];
    written.forEach(({ component, kind, position }, step) => {
      pointed[(row * steps + step) * n + component] = 1;
      kinds[row * steps + step] = kind;
      stepPositions[row * steps + step] = Math.min(position, POSITIONS - 1);
    });
  });
  return {
    sizes: { queries: outputs.length, steps, n },
    feeds: { pointed, kinds, stepPositions, causal: causalMask(steps) },
  };
}
