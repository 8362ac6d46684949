import type { Document } from "../../document/document.ts";
import { crossEntropy } from "../../nn/layers.ts";
import { Scope } from "../../nn/scope.ts";
import * as t from "../../tensor/operators.ts";
import { Program } from "../../tensor/program.ts";
import { floats, type Tensor } from "../../tensor/tensor.ts";
import type { Example, Learner, Model, Settings } from "../method.ts";
import { namedGradients, parametersOf } from "../parameters.ts";
import { inContext } from "./context.ts";
import { type DecoderInputs, decoderFeeds, decoderInputs, decoderMemory, stepScores } from "./decoder.ts";
import { type Definition, definitionOf, groupOf, isBackbone, RARITY, WORDS } from "./definition.ts";
import { type GraphLesson, graphLessons, type RoleLesson, roleLessons, teachesGraph, teachesRoles } from "./lessons.ts";
import { type LinkerInputs, link, linkerFeeds, linkerInputs } from "./linker.ts";
import { fixedReader, learningReader, type Reader } from "./reader.ts";
import { roleFeeds, roleInputs, roleScores } from "./roles.ts";
import { type SegmenterInputs, segmenterFeeds, segmenterInputs, tagScores } from "./segmenter.ts";
import { OnePassSettings } from "./settings.ts";
import { inEitherDirection, roleTargets, type TargetInputs, targetFeeds, targetInputs } from "./targets.ts";

type Inputs = SegmenterInputs & LinkerInputs & DecoderInputs & TargetInputs;

/** A head learns if the documents teach it, and the encoder if its rate is above 0. The rest has no backward pass. */
export async function createLearner(model: Model, seed: number, taught: readonly Document[]): Promise<Learner> {
  const definition = definitionOf(model);
  const learns = learningGroups(model.settings, taught);
  const changes = learningWeights(model.settings, taught);
  // Each loss has a scope of its own, and so gradients for just the weights that it uses.
  const [forGraph, forRoles] = [1, 2].map(() => new Scope(model.weights, { training: { seed }, changes }));
  const reader = learns.encoder ? learningReader(definition) : await fixedReader(definition, model.weights);
  const graphExample = learns.graph ? await graphLearner(forGraph, definition, reader) : undefined;
  const roleExample = learns.roles ? await roleLearner(forRoles, definition, reader) : undefined;

  const isPretrained = (name: string): boolean => groupOf(name) === "encoder";
  const parameters = new Map([forGraph, forRoles].flatMap((scope) => [...parametersOf(scope, isPretrained)]));
  // A model that training goes on from may have parts that these settings turn off.
  for (const name of model.weights.keys()) {
    if (changes(name) && !parameters.has(name) && name !== WORDS && name !== RARITY) model.weights.delete(name);
  }
  return {
    parameters,
    examples: async (documents, warn) => [
      ...(graphExample ? (await graphLessons(definition, documents.filter(teachesGraph), warn)).map(graphExample) : []),
      ...(roleExample ? (await roleLessons(definition, documents)).map(roleExample) : []),
    ],
  };
}

export function learningGroups(
  settings: Settings,
  documents: readonly Document[],
): Record<ReturnType<typeof groupOf>, boolean> {
  return {
    encoder: settings.learningRate !== 0,
    graph: documents.some(({ components }) => components.length > 0),
    roles: teachesRoles(documents),
  };
}

/** Beside an adapter, the backbone itself stays as it is. */
export function learningWeights(settings: Settings, documents: readonly Document[]): (name: string) => boolean {
  const learns = learningGroups(settings, documents);
  const { loraRank } = OnePassSettings.parse(settings);
  return (name) => learns[groupOf(name)] && !(loraRank > 0 && isBackbone(name));
}

async function roleLearner(
  scope: Scope,
  definition: Definition,
  reader: Reader,
): Promise<(lesson: RoleLesson) => Example> {
  const targets = floats("sentences", definition.labels.roles.length);
  const inputs = { ...reader.inputs, ...roleInputs(), targets };
  const loss = crossEntropy(roleScores(scope, definition, reader.tokens(scope), inputs), targets);
  const program = await Program.compile(inputs, { ...namedGradients(loss, scope), loss });
  return (lesson) => ({
    async learn(random) {
      const { passage, roles } = lesson(random);
      const [forEncoder, forHead] = [await reader.feed(passage), roleFeeds(passage)];
      const feeds = { ...forEncoder.feeds, ...forHead.feeds, targets: roleTargets(definition, roles) };
      const { loss, ...gradients } = await program.run({ ...forEncoder.sizes, ...forHead.sizes }, feeds, random);
      return { loss: loss[0], gradients };
    },
  });
}

async function graphLearner(
  scope: Scope,
  definition: Definition,
  reader: Reader,
): Promise<(lesson: GraphLesson) => Example> {
  const inputs: Inputs = {
    ...reader.inputs,
    ...segmenterInputs(),
    ...linkerInputs(definition),
    ...decoderInputs("n"),
    ...targetInputs(definition),
  };
  const loss = graphLoss(scope, definition, inContext(scope, definition, reader.tokens(scope), inputs.marks), inputs);
  const program = await Program.compile(inputs, { ...namedGradients(loss, scope), loss });
  return (lesson) => ({
    async learn(random) {
      const { passage, gold } = await lesson(random);
      // A passage without components still teaches the segmenter. A stand-in with no weight in the loss fills the rest.
      const spans = passage.given.length > 0 ? passage.given : [{ first: 0, end: 1 }];
      const outputs = inEitherDirection(gold.outputs, random);
      const parts = [
        await reader.feed(passage),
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
}

function graphLoss(scope: Scope, definition: Definition, tokens: Tensor, inputs: Inputs): Tensor {
  const links = link(scope, definition, tokens, inputs);
  const loss = t.addAll(
    crossEntropy(tagScores(scope, definition, tokens, inputs), inputs.tagTargets),
    crossEntropy(links.typeScores, inputs.typeTargets),
    crossEntropy(links.pairScores, inputs.pairTargets),
    ...(links.stanceScores ? [crossEntropy(links.stanceScores, inputs.stanceTargets)] : []),
  );
  if (!definition.settings.decoder) return loss;
  const steps = stepScores(scope, definition, decoderMemory(scope, definition, links, inputs.self), inputs);
  return t.add(loss, crossEntropy(t.add(steps, inputs.forbidden), inputs.stepTargets));
}
