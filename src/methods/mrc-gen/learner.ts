import { byPosition, type Document } from "../../document/document.ts";
import { ArgmineError, type Warn } from "../../errors.ts";
import { bartDecoder, bartEncoder } from "../../nn/bart.ts";
import { causalMask, crossEntropy, isAdapter, table } from "../../nn/layers.ts";
import type { Scope } from "../../nn/scope.ts";
import * as t from "../../tensor/operators.ts";
import { type Feeds, Program, type Tensors } from "../../tensor/program.ts";
import type { Sizes } from "../../tensor/shape.ts";
import { floats, indices, type Tensor } from "../../tensor/tensor.ts";
import type { Example, Learner, Model } from "../method.ts";
import { type Subgraph, subgraph } from "../numbered.ts";
import { namedGradients, parametersOf } from "../parameters.ts";
import { warnOfCutRelations } from "../passages.ts";
import { type Definition, definitionOf, MARKS, vectorsOf } from "./definition.ts";
import type { Piece } from "./input.ts";
import { END } from "./marks.ts";
import { type Lesson, lessonsOf, type Output } from "./output.ts";
import { type Unit, unitsOf } from "./units.ts";

// Section 3.4, training. An example is one query. Its outputs, in one direction or two, share one pass of the encoder.

type Inputs = Tensors<
  "words" | "marks" | "positions" | "outputWords" | "outputMarks" | "outputPositions" | "causal" | "targets"
>;

type Lengths = Record<keyof Output, number>;

export async function createLearner(model: Model, seed: number): Promise<Learner> {
  const definition = definitionOf(model);
  const { settings, config, marks } = definition;
  const changes = (name: string): boolean => settings.loraRank === 0 || isAdapter(name) || name === MARKS;
  const scope = definition.scope({ training: { seed }, changes });
  const inputs: Inputs = {
    words: floats(1, "length", config.d_model),
    marks: indices(1, "length"),
    positions: indices("length"),
    outputWords: floats("outputs", "steps", config.d_model),
    outputMarks: indices("outputs", "steps"),
    outputPositions: indices("steps"),
    causal: floats("steps", "steps"),
    targets: floats("outputs", "steps", marks.length),
  };
  const loss = lossOf(scope, definition, inputs);
  const program = await Program.compile(inputs, { ...namedGradients(loss, scope), loss });

  const example = (unit: Unit, lesson: Lesson, usual: Lengths): Example => ({
    async learn(random) {
      const { sizes, feeds } = feedsOf(definition, unit, lesson, usual);
      const { loss, ...gradients } = await program.run(sizes, feeds, random);
      return { loss: loss[0], gradients };
    },
  });
  return {
    parameters: parametersOf(scope, (name) => name !== MARKS),
    async examples(documents, warn) {
      const found = await lessonsIn(definition, documents, warn);
      const usual = meanLengths(found.map(({ lesson }) => lesson));
      return found.map(({ unit, lesson }) => example(unit, lesson, usual));
    },
  };
}

/**
 * The loss is a mean over tokens, so each is divided by the corpus's mean length. By its own output's length, the `</s>` of
 * an empty answer would outweigh the first mark of a long one, and the model would learn to answer nothing.
 */
function meanLengths(lessons: readonly Lesson[]): Lengths {
  const mean = (part: keyof Output): number =>
    lessons.reduce((all, { outputs }) => all + outputs[0][part].length, 0) / lessons.length;
  return { path: mean("path"), answer: mean("answer") };
}

function lossOf(root: Scope, { settings, config, marks, bartIn }: Definition, inputs: Inputs): Tensor {
  const scope = bartIn(root);
  const markVectors = table(root.at("marks"), marks.length, config.d_model);
  // A word has the row after the last mark's, which is zeros, and a mark has zeros for its word.
  const withMarks = (words: Tensor, rows: Tensor): Tensor =>
    t.add(words, t.gather(t.pad(markVectors, 0, 0, marks.length + 1), rows));
  const read = { words: withMarks(inputs.words, inputs.marks), positions: inputs.positions };
  const memory = bartEncoder(scope, config, read, settings.dropout);
  const written = { words: withMarks(inputs.outputWords, inputs.outputMarks), positions: inputs.outputPositions };
  const states = bartDecoder(scope, config, { ...written, causal: inputs.causal, memory }, settings.dropout);
  // No output holds any of BART's own tokens, so only the marks need logits.
  return crossEntropy(t.matmul(states, markVectors, { transposeB: true }), inputs.targets);
}

function feedsOf(
  definition: Definition,
  unit: Unit,
  { query, outputs }: Lesson,
  usual: Lengths,
): { sizes: Sizes; feeds: Feeds<Inputs> } {
  const { settings, config, marks, rowOf } = definition;
  const input = definition.input(unit, query);
  const sequences = outputs.map(({ path, answer }) => [...path, ...answer]);
  const steps = sequences[0].length;
  // Teacher forcing: the decoder reads its start token, then each right mark but the last.
  const forced = sequences.flatMap((sequence): Piece[] => [
    config.decoder_start_token_id,
    ...sequence.slice(0, sequence.indexOf(END)),
  ]);

  // Equation 5: (1 - lambda) times the mean over the path, plus lambda times the mean over the answer.
  const targets = new Float32Array(outputs.length * steps * marks.length);
  outputs.forEach(({ path }, row) => {
    const lambda = path.length > 0 ? settings.lambda : 1;
    sequences[row].forEach((mark, step) => {
      const weight = step < path.length ? (1 - lambda) / usual.path : lambda / usual.answer;
      targets[(row * steps + step) * marks.length + rowOf(mark)] = weight / outputs.length;
    });
  });

  const rowsOf = (pieces: readonly Piece[]): Int32Array =>
    Int32Array.from(pieces, (piece) => (typeof piece === "number" ? marks.length : rowOf(piece)));
  return {
    sizes: { length: input.length, outputs: outputs.length, steps },
    feeds: {
      words: vectorsOf(definition, input, false),
      marks: rowsOf(input),
      positions: Int32Array.from(input.keys()),
      outputWords: vectorsOf(definition, forced, false),
      outputMarks: rowsOf(forced),
      outputPositions: Int32Array.from(sequences[0].keys()),
      causal: causalMask(steps),
      targets,
    },
  };
}

async function lessonsIn(
  definition: Definition,
  documents: readonly Document[],
  warn: Warn,
): Promise<{ unit: Unit; lesson: Lesson }[]> {
  const { settings, profile, reasoning, config } = definition;
  const found: { unit: Unit; lesson: Lesson }[] = [];
  const graphs: Subgraph[] = [];
  for (const document of documents) {
    const components = document.components
      .toSorted(byPosition)
      .map((one) => (settings.mergeClaims && one.type === "major-claim" ? { ...one, type: "claim" } : one));
    for (const unit of (await unitsOf(document, components, definition)).units) {
      const graph = subgraph(document, unit.components);
      const lessons = profile.subtasks.flatMap((subtask) =>
        lessonsOf(graph, subtask, reasoning, settings.twoDirections),
      );
      if (
        lessons.some(({ outputs: [{ path, answer }] }) => path.length + answer.length > config.max_position_embeddings)
      ) {
        const problem = `${document.meta.source ?? document.id}: its graph is longer than the decoder can write`;
        throw new ArgmineError("too-large", {
          problem,
          fix: "Lower maxLength, or set graph=none.",
          value: document.id,
        });
      }
      graphs.push(graph);
      found.push(...lessons.map((lesson) => ({ unit, lesson })));
    }
  }
  warnOfCutRelations(documents, graphs, warn);
  return found;
}
