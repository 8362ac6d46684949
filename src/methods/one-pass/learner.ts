import { byPosition, type Document } from "../../document/document.ts";
import type { Warn } from "../../errors.ts";
import { crossEntropy } from "../../nn/layers.ts";
import { Scope } from "../../nn/scope.ts";

import * as t from "../../tensor/operators.ts";
import { Program } from "../../tensor/program.ts";
import type { Tensor } from "../../tensor/tensor.ts";
import type { Example, Learner, Model } from "../method.ts";
import { numbered, subgraph } from "../numbered.ts";
import { namedGradients, parametersOf } from "../parameters.ts";
import { type Passage, readPassages, warnOfCutRelations } from "../passages.ts";
import { type DecoderInputs, decoderFeeds, decoderInputs, decoderMemory, stepScores } from "./decoder.ts";
import { type Definition, definitionOf, ENCODER, RARITY, WORDS } from "./definition.ts";
import { type EncoderInputs, encode, encoderFeeds, encoderInputs } from "./encoder.ts";
import { type LinkerInputs, link, linkerFeeds, linkerInputs } from "./linker.ts";
import { type SegmenterInputs, segmenterFeeds, segmenterInputs, tagScores } from "./segmenter.ts";
import { type Gold, goldOf, inEitherDirection, type TargetInputs, targetFeeds, targetInputs } from "./targets.ts";

type Inputs = EncoderInputs & SegmenterInputs & LinkerInputs & DecoderInputs & TargetInputs;

export async function createLearner(model: Model, seed: number): Promise<Learner> {
  const definition = definitionOf(model);
  const scope = new Scope(model.weights, { training: { seed }, changes: () => true });
  const inputs: Inputs = {
    ...encoderInputs(definition),
    ...segmenterInputs(),
    ...linkerInputs(definition),
    ...decoderInputs("n"),
    ...targetInputs(definition),
  };
  const loss = lossOf(scope, definition, inputs);
  // A model that training goes on from may have parts that these settings turn off.
  for (const name of model.weights.keys()) {
    if (!scope.used.has(name) && name !== WORDS && name !== RARITY) model.weights.delete(name);
  }
  const program = await Program.compile(inputs, { ...namedGradients(loss, scope), loss });

  const example = (passage: Passage, gold: Gold): Example => ({
    async learn(random) {
      // A passage without components still teaches the segmenter. A stand-in with no weight in the loss fills the rest.
      const spans = passage.given.length > 0 ? passage.given : [{ first: 0, end: 1 }];
      const outputs = inEitherDirection(gold.outputs, random);
      const parts = [
        encoderFeeds(definition, passage),
        segmenterFeeds(definition, passage),
        linkerFeeds(definition, passage, spans),
        decoderFeeds(definition, outputs.length > 0 ? outputs : [{ query: 0, path: [], answer: [] }], spans.length),
      ] as const;
      const sizes = Object.assign({}, ...parts.map((part) => part.sizes));
      const targets = targetFeeds(definition, passage, { ...gold, outputs }, sizes);
      const feeds = { ...parts[0].feeds, ...parts[1].feeds, ...parts[2].feeds, ...parts[3].feeds, ...targets };
      const { loss, ...found } = await program.run(sizes, feeds, random);
      return { loss: loss[0], gradients: found };
    },
  });
  return {
    parameters: parametersOf(scope, (name) => name.startsWith(`${ENCODER}.`)),
    examples: async (documents, warn) =>
      (await goldPassages(definition, documents, warn)).map(({ passage, gold }) => example(passage, gold)),
  };
}

function lossOf(scope: Scope, definition: Definition, inputs: Inputs): Tensor {
  const tokens = encode(scope, definition, inputs);
  const links = link(scope, definition, tokens, inputs);
  const loss = t.addAll(
    crossEntropy(tagScores(scope, definition, tokens, inputs), inputs.tagTargets),
    crossEntropy(links.typeScores, inputs.typeTargets),
    crossEntropy(links.pairScores, inputs.pairTargets),
  );
  if (!definition.settings.decoder) return loss;
  const steps = stepScores(scope, definition, decoderMemory(scope, definition, links, inputs.self), inputs);
  return t.add(loss, crossEntropy(t.add(steps, inputs.forbidden), inputs.stepTargets));
}

async function goldPassages(
  definition: Definition,
  documents: readonly Document[],
  warn: Warn,
): Promise<{ passage: Passage; gold: Gold }[]> {
  const found: { passage: Passage; graph: Pick<Document, "components" | "relations"> }[] = [];
  for (const document of documents) {
    const components = document.components.toSorted(byPosition);
    const { passages } = await readPassages(document, components, definition.subwords, definition.limits);
    for (const passage of passages) {
      found.push({
        passage,
        graph: subgraph(
          document,
          passage.given.map(({ index }) => components[index]),
        ),
      });
    }
  }
  warnOfCutRelations(
    documents,
    found.map(({ graph }) => graph),
    warn,
  );
  return found.map(({ passage, graph }) => ({ passage, gold: goldOf(definition, numbered(graph)) }));
}
