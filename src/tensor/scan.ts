import { floats, node, type Tensor } from "./tensor.ts";

export interface Loop {
  /** The states before the first step. */
  initial: readonly Tensor[];
  /** Each [steps, ...]. A step gets one row of each. */
  sequences: readonly Tensor[];
  /** What every step reads whole, such as a weight. */
  shared: readonly Tensor[];
  /** Runs from the last row to the first. The result keeps the rows' order. */
  reverse: boolean;
}

/** One step. It may use constants and its arguments, and no other tensor. */
export type Step = (states: Tensor[], rows: Tensor[], shared: Tensor[]) => { states: Tensor[]; output: Tensor };

/** Each step's output, [steps, ...]. It has no gradient of its own: give it one with `withGradient`. */
export function scan({ initial, sequences, shared, reverse }: Loop, step: Step): Tensor {
  const states = initial.map(({ shape }) => floats(...shape));
  const rows = sequences.map(({ shape }) => floats(...shape.slice(1)));
  const standIns = shared.map(({ shape }) => floats(...shape));
  const next = step(states, rows, standIns);
  const body = { states, rows, shared: standIns, results: [...next.states, next.output] };
  const shape = [sequences[0].shape[0], ...next.output.shape];
  return node("scan", [...initial, ...sequences, ...shared], shape, { ...body, reverse });
}

/** The numbers of `y`. The gradient at them skips what computed them, and goes by `rule` to each of `sources`. */
export function withGradient(y: Tensor, sources: readonly Tensor[], rule: (g: Tensor) => Tensor[]): Tensor {
  return node("withGradient", [y, ...sources], y.shape, { rule });
}
