import type { InferenceSession, Tensor as RuntimeTensor } from "onnxruntime-web";
import type { Random } from "../random.ts";
import { isOnGpu } from "./device.ts";
import { GPU_LOWERINGS } from "./gpu-lowering.ts";
import { lower } from "./lowering.ts";
import { dropoutMask } from "./masks.ts";
import { encodeModel } from "./onnx-file.ts";
import { type Parcels, parcelsOf } from "./parcels.ts";
import { type Running, type Runtime, runtime } from "./runtime.ts";
import { lengthOf, product, type Shape, type Sizes } from "./shape.ts";
import { is, type Tensor } from "./tensor.ts";

export type Tensors<Name extends string> = Readonly<Record<Name, Tensor>>;

/** The numbers for each of a program's inputs, flat and in row-major order. */
export type Feeds<Inputs> = { readonly [Name in keyof Inputs]: Float32Array | Int32Array };

/**
 * Tensors, compiled for ONNX Runtime. Compiling is slow and the runtime does not give all its memory back, so name the
 * dimensions that vary and compile once.
 */
export class Program<In extends string, Out extends string> {
  readonly #ort: Runtime;
  readonly #session: InferenceSession;
  readonly #inputs: Map<Tensor, In>;
  readonly #fed: Map<string, Tensor>;
  readonly #shapes: Map<string, Shape>;
  readonly #outputs: Out[];
  readonly #parcels: Parcels | undefined;

  static async compile<In extends string, Out extends string>(
    inputs: Tensors<In>,
    outputs: Tensors<Out>,
    running?: Running,
  ): Promise<Program<In, Out>> {
    const parcels = isOnGpu() ? parcelsOf(Object.values(outputs)) : undefined;
    const { graph, fed, shapes } = parcels
      ? lower([parcels.output], { ...GPU_LOWERINGS, variable: parcels.variable })
      : lower(Object.values(outputs));
    const ort = await runtime();
    const session = await ort.open(encodeModel(graph), running);
    return new Program(ort, session, inputs, Object.keys(outputs) as Out[], fed, shapes, parcels);
  }

  private constructor(
    ort: Runtime,
    session: InferenceSession,
    inputs: Tensors<In>,
    outputs: Out[],
    fed: Map<string, Tensor>,
    shapes: Map<string, Shape>,
    parcels: Parcels | undefined,
  ) {
    this.#ort = ort;
    this.#session = session;
    this.#inputs = new Map(Object.entries<Tensor>(inputs).map(([name, tensor]) => [tensor, name as In]));
    this.#outputs = outputs;
    this.#fed = fed;
    this.#shapes = shapes;
    this.#parcels = parcels;
  }

  /** `random` places the dropout masks; only a program with dropout needs it. */
  async run(sizes: Sizes, feeds: Feeds<Tensors<In>>, random?: Random): Promise<Record<Out, Float32Array>> {
    const lengths = (shape: Shape): number[] => shape.map((dim) => lengthOf(dim, sizes));
    const dataOf = (tensor: Tensor): Float32Array | Int32Array => {
      if (is(tensor, "variable")) return tensor.attributes.value.data;
      if (is(tensor, "dropoutMask") && random) {
        return dropoutMask(tensor.attributes.rate, lengthOf(product(tensor.shape), sizes), random);
      }
      const name = this.#inputs.get(tensor);
      if (name === undefined) throw new RangeError(`Nothing feeds the ${tensor.op} of shape [${tensor.shape}]`);
      return feeds[name];
    };

    this.#parcels?.pack();
    const given: Record<string, RuntimeTensor> = {};
    for (const [name, tensor] of this.#fed) {
      given[name] = new this.#ort.Tensor(tensor.type, dataOf(tensor), lengths(tensor.shape));
    }
    for (const [name, shape] of this.#shapes) given[name] = new this.#ort.Tensor("int64", lengths(shape));

    const results = await this.#session.run(given);
    const arrays = this.#session.outputNames.map((name) => results[name].data as Float32Array);
    const unpacked = this.#parcels?.unpack(arrays[0], sizes) ?? arrays;
    const named = this.#outputs.map((name, index) => [name, unpacked[index]]);
    return Object.fromEntries(named);
  }
}
