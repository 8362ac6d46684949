import { ArgmineError } from "../errors.ts";
import { Random } from "../random.ts";
import { dropout } from "../tensor/operators.ts";
import { sameShape } from "../tensor/shape.ts";
import { constant, type Tensor, type Value, variable } from "../tensor/tensor.ts";

/** A model's numbers by name. An int8 value `x` has its scales beside it, as `x.scales`. */
export type Weights = Map<string, Value>;

/** Draws the first value of one number of a new weight. */
export type Initialiser = (random: Random) => number;

/** Low-rank adaptation (LoRA; Hu et al. 2022). */
export interface Adapter {
  rank: number;
  alpha: number;
  /** On the adapter's input. */
  dropout?: number;
}

export interface Mode {
  /** Turns dropout on, and lets the definition add the weights that it lacks, drawn from this seed. */
  training?: { seed: number };
  /** Whether a weight may change after the program is compiled. The others are copied into it. */
  changes?: (name: string) => boolean;
  adapter?: Adapter;
  /** Gives each row of an int8 layer's input a scale of its own. */
  byRow?: boolean;
  /** Whether those rows are rounded without regard to each other. */
  fixedGrid?: boolean;
}

/** Where a model's definition gets its weights: a place in a tree of names, such as `encoder.layers.0`. */
export class Scope {
  readonly #weights: Weights;
  readonly #mode: Mode;
  readonly #prefix: string;
  /** Every float weight that the definition has asked for, in this scope or any other of its tree. */
  readonly used: Map<string, Tensor>;

  constructor(weights: Weights, mode: Mode = {}, prefix = "", used = new Map<string, Tensor>()) {
    this.#weights = weights;
    this.#mode = mode;
    this.#prefix = prefix;
    this.used = used;
  }

  at(name: string | number): Scope {
    return new Scope(this.#weights, this.#mode, `${this.#prefix}${name}.`, this.used);
  }

  /** The same place, with an adapter beside every linear layer under it. */
  adapted(adapter: Adapter): Scope {
    return this.with({ adapter });
  }

  /** The same place, in another mode. */
  with(changes: Mode): Scope {
    return new Scope(this.#weights, { ...this.#mode, ...changes }, this.#prefix, this.used);
  }

  get mode(): Readonly<Mode> {
    return this.#mode;
  }

  weight(name: string, shape: number[], initialiser: Initialiser): Tensor {
    const path = this.#prefix + name;
    const known = this.used.get(path);
    if (known) return known;
    if (this.#mode.training && !this.#weights.has(path)) {
      const random = new Random(this.#mode.training.seed, path);
      const data = new Float32Array(shape.reduce((all, dim) => all * dim, 1)).map(() => initialiser(random));
      this.#weights.set(path, { shape, data });
    }
    const value = { shape, data: stored(this.#weights, path, shape, Float32Array) };
    const tensor = this.#mode.changes?.(path) ? variable(value) : constant(value);
    this.used.set(path, tensor);
    return tensor;
  }

  /** The matrix of this name with a scale for each column, if it is held in int8. */
  int8(name: string, shape: number[]): { matrix: Value<Int8Array>; scales: Float32Array } | undefined {
    const path = this.#prefix + name;
    if (!(this.#weights.get(path)?.data instanceof Int8Array)) return undefined;
    return {
      matrix: { shape, data: stored(this.#weights, path, shape, Int8Array) },
      scales: stored(this.#weights, `${path}.scales`, shape.slice(1), Float32Array),
    };
  }

  dropout(x: Tensor, rate: number): Tensor {
    return this.#mode.training ? dropout(x, rate) : x;
  }
}

/** The numbers of a weight that must exist, with this shape and kind. */
export function stored<Data>(
  weights: Weights,
  name: string,
  shape: number[],
  kind: new (length: number) => Data,
): Data {
  const value = weights.get(name);
  if (value && sameShape(value.shape, shape) && value.data instanceof kind) return value.data;
  throw new ArgmineError("bad-model", {
    problem: `the weight ${name} should have the shape [${shape}], but ${value ? `has [${value.shape}]` : "is missing"}`,
    fix: "Use the settings that these weights were made with, or fetch or train them again.",
    value: name,
  });
}
