import { byPosition, type Document } from "../../document/document.ts";
import { ArgmineError, type Warn } from "../../errors.ts";
import { bartDecoder, bartEncoder } from "../../nn/bart.ts";
import { crossEntropy, isAdapter, table } from "../../nn/layers.ts";
import type { Scope } from "../../nn/scope.ts";
import * as t from "../../tensor/operators.ts";
import { Program } from "../../tensor/program.ts";
import type { Tensor } from "../../tensor/tensor.ts";
import type { Learner, Model } from "../method.ts";
import { type Subgraph, subgraph } from "../numbered.ts";
import { paddedExamples } from "../padded-batches.ts";
import { namedGradients, parametersOf } from "../parameters.ts";
import { warnOfCutRelations } from "../passages.ts";
import { ADDED, type Definition, definitionOf } from "./definition.ts";
import { feedsOf, type Inputs, inputsOf, type Pair, type Shares } from "./feeds.ts";
import { type Output, trainingQueriesOf } from "./output.ts";
import { unitsOf } from "./units.ts";

// Section 3.4, training. An example is one query, with its outputs in one direction or two.

export async function createLearner(model: Model, seed: number): Promise<Learner> {
  const definition = definitionOf(model);
  const { settings } = definition;
  const changes = (name: string): boolean => settings.loraRank === 0 || isAdapter(name) || name === ADDED;
  const scope = definition.scope({ training: { seed }, changes });
  const inputs = inputsOf(definition);
  const loss = lossOf(scope, definition, inputs);
  const program = await Program.compile(inputs, { ...namedGradients(loss, scope), loss });

  let shares: Shares;
  const { examplesOf, join } = paddedExamples<Pair>(
    ({ input }) => input.length,
    async (pairs, random) => {
      const { sizes, feeds } = feedsOf(definition, pairs, shares);
      const { loss, ...gradients } = await program.run(sizes, feeds, random);
      return { loss: loss[0], gradients };
    },
  );
  return {
    parameters: parametersOf(scope, (name) => name !== ADDED),
    async examples(documents, warn) {
      const pairs = await pairsIn(definition, documents, warn);
      shares = sharesOf(pairs, settings.lambda);
      return examplesOf(pairs);
    },
    join,
  };
}

/**
 * Equation 5: (1 - lambda) times the mean over the path, plus lambda times the mean over the answer. Each is divided by
 * the corpus's mean length. By its own output's length, the `</s>` of an empty answer would outweigh the first token of a
 * long one, and the model would learn to answer nothing.
 */
function sharesOf(pairs: readonly Pair[], lambda: number): Shares {
  const mean = (part: keyof Output): number =>
    pairs.reduce((all, { outputs }) => all + outputs[0][part].length, 0) / pairs.length;
  if (mean("path") === 0) return { path: 0, answer: 1 / mean("answer") };
  return { path: (1 - lambda) / mean("path"), answer: lambda / mean("answer") };
}

function lossOf(root: Scope, { settings, config, added, bartIn }: Definition, inputs: Inputs): Tensor {
  const scope = bartIn(root);
  const addedVectors = table(root.at("marks"), added.length, config.d_model);
  // A word has the row after the last token's, which is zeros, and an added token has zeros for its word.
  const withAdded = (words: Tensor, rows: Tensor): Tensor =>
    t.add(words, t.gather(t.pad(addedVectors, 0, 0, added.length + 1), rows));
  const read = { words: withAdded(inputs.words, inputs.added), positions: inputs.positions };
  const memory = bartEncoder(scope, config, { ...read, mask: inputs.padding }, settings.dropout);
  const written = { words: withAdded(inputs.outputWords, inputs.outputAdded), positions: inputs.outputPositions };
  const seen = { causal: inputs.causal, memory, memoryMask: inputs.padding };
  const states = bartDecoder(scope, config, { ...written, ...seen }, settings.dropout);
  // No output holds any of BART's own tokens, so only the added tokens need logits.
  return crossEntropy(t.matmul(states, addedVectors, { transposeB: true }), inputs.targets);
}

async function pairsIn(definition: Definition, documents: readonly Document[], warn: Warn): Promise<Pair[]> {
  const { settings, profile, reasoning, config } = definition;
  const found: Pair[] = [];
  const graphs: Subgraph[] = [];
  for (const document of documents) {
    const components = document.components
      .toSorted(byPosition)
      .map((one) => (settings.mergeClaims && one.type === "major-claim" ? { ...one, type: "claim" } : one));
    for (const unit of (await unitsOf(document, components, definition)).units) {
      const graph = subgraph(document, unit.components);
      const items = profile.subtasks.flatMap((subtask) =>
        trainingQueriesOf(graph, subtask, reasoning, settings.twoDirections),
      );
      if (
        items.some(({ outputs: [{ path, answer }] }) => path.length + answer.length > config.max_position_embeddings)
      ) {
        const problem = `${document.meta.source ?? document.id}: its graph is longer than the decoder can write`;
        throw new ArgmineError("too-large", {
          problem,
          fix: "Lower maxLength, or set graph=none.",
          value: document.id,
        });
      }
      graphs.push(graph);
      found.push(...items.map(({ query, outputs }) => ({ input: definition.input(unit, query), outputs })));
    }
  }
  warnOfCutRelations(documents, graphs, warn);
  return found;
}
