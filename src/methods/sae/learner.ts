import { byPosition, type Document } from "../../document/document.ts";
import type { Warn } from "../../errors.ts";
import { toInt8 } from "../../nn/int8.ts";
import { crossEntropy } from "../../nn/layers.ts";
import { Scope } from "../../nn/scope.ts";
import { Program } from "../../tensor/program.ts";
import { floats } from "../../tensor/tensor.ts";
import type { Learner, Model } from "../method.ts";
import { paddedExamples } from "../padded-batches.ts";
import { namedGradients, parametersOf } from "../parameters.ts";
import { type Definition, definitionOf, ENCODER, WORDS } from "./definition.ts";
import { feedsOf, inputsOf } from "./feeds.ts";
import { roleScores } from "./network.ts";
import { type EncodedSentence, readSentences } from "./sentences.ts";

/** An example is one sentence, with the number of its role. */
type Item = EncodedSentence & { role: number };

export async function createLearner(model: Model, seed: number): Promise<Learner> {
  const definition = definitionOf(model);
  const count = definition.roles.length;
  const changes = (name: string): boolean => learns(name, definition.settings.frozenLayers);
  const frozen = toInt8(new Map([...model.weights].filter(([name]) => name !== WORDS && !changes(name))));
  const weights = new Map([...model.weights, ...frozen]);
  const scope = new Scope(weights, { training: { seed }, changes, byRow: true });
  const inputs = { ...inputsOf(definition), targets: floats("sentences", count) };
  const loss = crossEntropy(roleScores(scope, definition, inputs), inputs.targets);
  for (const [name, value] of weights) if (!frozen.has(name)) model.weights.set(name, value);
  const program = await Program.compile(inputs, { ...namedGradients(loss, scope), loss });

  const { examplesOf, join } = paddedExamples<Item>(
    ({ ids }) => ids.length,
    async (items, random) => {
      const { sizes, feeds } = feedsOf(definition, items);
      const targets = new Float32Array(items.length * count);
      for (const [row, { role }] of items.entries()) targets[row * count + role] = 1;
      const { loss, ...gradients } = await program.run(sizes, { ...feeds, targets }, random);
      return { loss: loss[0], gradients };
    },
  );
  return {
    parameters: parametersOf(scope, (name) => name.startsWith(`${ENCODER}.`)),
    examples: async (documents, warn) => examplesOf(await itemsIn(definition, documents, warn)),
    join,
  };
}

/** The embeddings of places and segments lie under the lowest layer, and are frozen with it. */
function learns(name: string, frozenLayers: number): boolean {
  const [root, part, layer] = name.split(".");
  return root !== ENCODER || (part === "layers" ? Number(layer) : 0) >= frozenLayers;
}

async function itemsIn(definition: Definition, documents: readonly Document[], warn: Warn): Promise<Item[]> {
  const items: Item[] = [];
  for (const { text, sentences } of documents) {
    const ordered = sentences.toSorted(byPosition);
    const encoded = await readSentences(definition, text, ordered);
    for (const [index, { role }] of ordered.entries()) {
      if (role !== undefined) items.push({ ...encoded[index], role: definition.roles.indexOf(role) });
    }
  }
  const cut = items.filter((item) => item.cut);
  if (cut.length > 0) {
    warn(
      `Sentences of more than ${cut[0].ids.length} tokens, whose ends are not read: ${cut.length} of ${items.length}.`,
    );
  }
  return items;
}
