import { crossEntropy } from "../../../../nn/layers.ts";
import type { Scope } from "../../../../nn/scope.ts";
import type { Random } from "../../../../random.ts";
import * as t from "../../../../tensor/operators.ts";
import type { Tensor } from "../../../../tensor/tensor.ts";
import type { Draw, HeadLearner } from "../head.ts";
import { inContext } from "./context.ts";
import { type DecoderInputs, decoderFeeds, decoderInputs, decoderMemory, stepScores } from "./decoder.ts";
import type { GraphDefinition } from "./definition.ts";
import { type GraphExample, graphExamples } from "./examples.ts";
import { type LinkerInputs, link, linkerFeeds, linkerInputs } from "./linker.ts";
import { type SegmenterInputs, segmenterFeeds, segmenterInputs, tagScores } from "./segmenter.ts";
import { inEitherDirection, type TargetInputs, targetFeeds, targetInputs } from "./targets.ts";

type Inputs = SegmenterInputs & LinkerInputs & DecoderInputs & TargetInputs;

export function graphLearner(definition: GraphDefinition): HeadLearner {
  const inputs: Inputs = {
    ...segmenterInputs(),
    ...linkerInputs(definition),
    ...decoderInputs("n"),
    ...targetInputs(definition),
  };
  return {
    inputs,
    loss: (scope, tokens) => loss(scope, definition, inContext(scope, definition, tokens, inputs.paragraphs), inputs),
    draws: async (documents, warn) =>
      (await graphExamples(definition, documents, warn)).map(
        (example) => (random) => draw(definition, example, random),
      ),
  };
}

function loss(scope: Scope, definition: GraphDefinition, tokens: Tensor, inputs: Inputs): Tensor {
  const links = link(scope, definition, tokens, inputs);
  const sum = t.addAll(
    crossEntropy(tagScores(scope, definition, tokens, inputs), inputs.tagTargets),
    crossEntropy(links.typeScores, inputs.typeTargets),
    crossEntropy(links.pairScores, inputs.pairTargets),
    ...(links.stanceScores ? [crossEntropy(links.stanceScores, inputs.stanceTargets)] : []),
  );
  if (!definition.settings.decoder) return sum;
  const steps = stepScores(scope, definition, decoderMemory(scope, definition, links, inputs.self), inputs);
  return t.add(sum, crossEntropy(t.add(steps, inputs.forbidden), inputs.stepTargets));
}

async function draw(definition: GraphDefinition, example: GraphExample, random: Random): ReturnType<Draw> {
  const { passage, gold } = await example(random);
  // A passage without components still teaches the segmenter. A stand-in with no weight in the loss fills the rest.
  const spans = passage.given.length > 0 ? passage.given : [{ first: 0, end: 1 }];
  const outputs = inEitherDirection(gold.outputs, random);
  const parts = [
    segmenterFeeds(definition, passage),
    linkerFeeds(definition, passage, spans),
    decoderFeeds(definition, outputs.length > 0 ? outputs : [{ query: 0, path: [], answer: [] }], spans.length),
  ];
  const sizes = Object.assign({}, ...parts.map((part) => part.sizes));
  const targets = targetFeeds(definition, passage, { ...gold, outputs }, sizes);
  return { passage, sizes, feeds: Object.assign(targets, ...parts.map((part) => part.feeds)) };
}
