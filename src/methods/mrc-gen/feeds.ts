import { BLOCKED } from "../../nn/layers.ts";
import type { Feeds, Tensors } from "../../tensor/program.ts";
import type { Sizes } from "../../tensor/shape.ts";
import { floats, indices } from "../../tensor/tensor.ts";
import { rowOf } from "../../tensor/value.ts";
import { type Definition, vectorsOf } from "./definition.ts";
import type { Piece } from "./input.ts";
import type { Output } from "./output.ts";

// Section 3.4, training: queries and their right outputs as numbers, one padded row for each query.

/** What the encoder reads for a query, and the outputs that are right for it. */
export interface Pair {
  input: Piece[];
  outputs: Output[];
}

export type Inputs = Tensors<
  "words" | "added" | "positions" | "padding" | "outputWords" | "outputAdded" | "outputPositions" | "causal" | "targets"
>;

/** The share of the loss that one token has, in each part of an output. */
export type Shares = Record<keyof Output, number>;

export function inputsOf({ config, added }: Definition): Inputs {
  return {
    words: floats("queries", "length", config.d_model),
    added: indices("queries", "length"),
    positions: indices("length"),
    padding: floats("queries", 1, 1, "length"),
    outputWords: floats("queries", "steps", config.d_model),
    outputAdded: indices("queries", "steps"),
    outputPositions: indices("queries", "steps"),
    causal: floats("queries", 1, "steps", "steps"),
    targets: floats("queries", "steps", added.length),
  };
}

/** A query's outputs stand end to end in its row, and none sees another. So they share one pass of the encoder. */
export function feedsOf(
  definition: Definition,
  pairs: readonly Pair[],
  shares: Shares,
): { sizes: Sizes; feeds: Feeds<Inputs> } {
  const { config, added } = definition;
  const rows = pairs.map(({ outputs }) => stepsOf(outputs, config.decoder_start_token_id));
  const length = Math.max(...pairs.map(({ input }) => input.length));
  const steps = Math.max(...rows.map((row) => row.length));

  const padding = new Float32Array(pairs.length * length);
  const outputPositions = new Int32Array(pairs.length * steps);
  const causal = new Float32Array(pairs.length * steps * steps).fill(BLOCKED);
  const targets = new Float32Array(pairs.length * steps * added.length);
  pairs.forEach(({ input, outputs }, query) => {
    rowOf(padding, query, length).fill(BLOCKED, input.length);
    rows[query].forEach(({ position, target, part }, step) => {
      const at = query * steps + step;
      outputPositions[at] = position;
      rowOf(causal, at, steps).fill(0, step - position, step + 1);
      targets[at * added.length + definition.rowOf(target)] = shares[part] / outputs.length;
    });
  });

  const read = pairs.flatMap(({ input }) => padded(input, length));
  const forced = rows.map((row) => row.map(({ before }) => before)).flatMap((row) => padded(row, steps));
  const rowsOf = (pieces: readonly Piece[]): Int32Array =>
    Int32Array.from(pieces, (piece) => (typeof piece === "number" ? added.length : definition.rowOf(piece)));
  return {
    sizes: { queries: pairs.length, length, steps },
    feeds: {
      words: vectorsOf(definition, read, false),
      added: rowsOf(read),
      positions: Int32Array.from({ length }, (_, position) => position),
      padding,
      outputWords: vectorsOf(definition, forced, false),
      outputAdded: rowsOf(forced),
      outputPositions,
      causal,
      targets,
    },
  };
}

interface Step {
  position: number;
  before: Piece;
  target: string;
  part: keyof Output;
}

/** Teacher forcing: the decoder reads its start token, then each right token but the last. */
function stepsOf(outputs: readonly Output[], start: number): Step[] {
  return outputs.flatMap(({ path, answer }) =>
    [...path, ...answer].map((target, position, sequence) => ({
      position,
      before: sequence[position - 1] ?? start,
      target,
      part: position < path.length ? "path" : "answer",
    })),
  );
}

function padded(pieces: readonly Piece[], length: number): Piece[] {
  return Array.from({ length }, (_, at) => pieces[at] ?? 0);
}
