import { type Attribute, ELEMENT_TYPES, type Initializer, type OnnxGraph } from "./onnx-file.ts";
import { fixedLength, type Shape } from "./shape.ts";
import { inOrder, type Operator, type Tensor, type Value } from "./tensor.ts";

/** An ONNX graph, and what each of its inputs stands for. */
export interface Lowered {
  graph: OnnxGraph;
  /** Inputs, variables and dropout masks, by input name. */
  fed: Map<string, Tensor>;
  /** Shapes with named dimensions, whose lengths are worked out before each run and fed like any input. */
  shapes: Map<string, Shape>;
}

/** Adds to an ONNX graph. Each method returns the name of the value that it adds. */
class Builder implements Lowered {
  readonly graph = emptyGraph();
  readonly fed = new Map<string, Tensor>();
  readonly shapes = new Map<string, Shape>();
  readonly #lowerings: Lowerings;
  /** Where nodes go: the graph, or a loop's body. A body reads the graph's inputs and initializers by name. */
  #current = this.graph;
  #count = 0;

  constructor(lowerings: Lowerings) {
    this.#lowerings = lowerings;
  }

  /** Makes `outputs` the graph's outputs. The tensors in `names` have their values already. */
  compute(outputs: readonly Tensor[], names: Map<Tensor, string>): void {
    const nameOf = (tensor: Tensor): string => names.get(tensor) ?? "";
    const emit = <Op extends Operator>(y: Tensor<Op>): string => this.#lowerings[y.op](this, y.inputs.map(nameOf), y);
    for (const tensor of inOrder(outputs)) {
      if (names.has(tensor)) continue;
      const name = emit(tensor);
      names.set(tensor, name);
      if (tensor.inputs.length > 0) this.#current.values.push({ name, type: tensor.type, shape: tensor.shape });
    }
    // One tensor may be asked for twice, or be an input, and ONNX wants a node of its own for each output.
    for (const tensor of outputs) {
      const name = this.node("Identity", [nameOf(tensor)]);
      this.#current.outputs.push({ name, type: tensor.type, shape: tensor.shape });
    }
  }

  /** A loop's body. `outer` names the values that it reads from outside. */
  body(inputs: readonly Tensor[], outer: ReadonlyMap<Tensor, string>, outputs: readonly Tensor[]): OnnxGraph {
    const [around, body] = [this.#current, emptyGraph()];
    body.inputs = inputs.map(({ type, shape }) => ({ name: this.#name(), type, shape }));
    this.#current = body;
    this.compute(outputs, new Map([...outer, ...inputs.map((one, at) => [one, body.inputs[at].name] as const)]));
    this.#current = around;
    return body;
  }

  /** Of an operator with several outputs, it returns the last. */
  node(type: string, inputs: readonly string[], attributes: Record<string, Attribute> = {}, count = 1): string {
    const outputs = Array.from({ length: count }, () => this.#name());
    this.#current.nodes.push({ type, inputs, outputs, attributes });
    return outputs[count - 1];
  }

  input(tensor: Tensor): string {
    const name = this.#name();
    this.graph.inputs.push({ name, type: tensor.type, shape: tensor.shape });
    this.fed.set(name, tensor);
    return name;
  }

  value({ shape, data }: Value): string {
    return this.#initializer({ type: data instanceof Int8Array ? "int8" : "float32", shape, data });
  }

  /** A list of whole numbers, as ONNX takes a shape or axes. */
  list(dims: Shape): string {
    if (dims.every((dim) => typeof dim === "number")) {
      return this.#initializer({ type: "int64", shape: [dims.length], data: BigInt64Array.from(dims, BigInt) });
    }
    const name = `[${dims}]`;
    if (!this.shapes.has(name)) this.graph.inputs.push({ name, type: "int64", shape: [dims.length] });
    this.shapes.set(name, dims);
    return name;
  }

  #initializer(initializer: Omit<Initializer, "name">): string {
    const name = this.#name();
    this.graph.initializers.push({ name, ...initializer });
    return name;
  }

  #name(): string {
    return `v${this.#count++}`;
  }
}

function emptyGraph(): OnnxGraph {
  return { nodes: [], initializers: [], inputs: [], outputs: [], values: [] };
}

type Lowering<Op extends Operator> = (onnx: Builder, inputs: string[], y: Tensor<Op>) => string;
export type Lowerings = { [Op in Operator]: Lowering<Op> };

const as =
  (type: string) =>
  (onnx: Builder, inputs: string[]): string =>
    onnx.node(type, inputs);
const fed = (onnx: Builder, _: string[], y: Tensor): string => onnx.input(y);

const LOWERINGS: Lowerings = {
  input: fed,
  variable: fed,
  dropoutMask: fed,
  constant: (onnx, _, y) => onnx.value(y.attributes.value),
  add: as("Add"),
  sub: as("Sub"),
  mul: as("Mul"),
  div: as("Div"),
  exp: as("Exp"),
  sqrt: as("Sqrt"),
  erf: as("Erf"),
  gelu: as("com.microsoft.Gelu"),
  relu: as("Relu"),
  sigmoid: as("Sigmoid"),
  tanh: as("Tanh"),
  detach: as("Identity"),
  softmax: as("Softmax"),
  logSoftmax: as("LogSoftmax"),
  gather: as("Gather"),
  equal: (onnx, inputs) => onnx.node("Cast", [onnx.node("Equal", inputs)], { to: ELEMENT_TYPES.float32 }),
  layerNorm: (onnx, inputs, y) => onnx.node("LayerNormalization", inputs, { epsilon: { float: y.attributes.epsilon } }),
  sum: (onnx, [x], y) => onnx.node("ReduceSum", [x, onnx.list(y.attributes.axes)]),
  max: (onnx, [x], y) => onnx.node("ReduceMax", [x, onnx.list([y.attributes.axis])]),
  matmul: (onnx, inputs, { attributes: { transposeA, transposeB, scale } }) =>
    onnx.node("com.microsoft.FusedMatMul", inputs, {
      transA: Number(transposeA),
      transB: Number(transposeB),
      alpha: { float: scale },
    }),
  int8Matmul: (onnx, [x, bias], { attributes: { matrix, scales, byRow, fixedGrid } }) => {
    const type = "com.microsoft.DynamicQuantizeMatMul";
    const [weights, columns] = [onnx.value(matrix), onnx.value({ shape: [scales.length], data: scales })];
    // The empty name leaves out the matrix's zero point.
    if (!byRow) return onnx.node(type, bias ? [x, weights, columns, "", bias] : [x, weights, columns]);
    const scalar = (value: number): string => onnx.value({ shape: [], data: Float32Array.of(value) });
    const size = onnx.node("Add", [onnx.node("ReduceMax", [onnx.node("Abs", [x]), onnx.list([-1])]), scalar(1e-18)]);
    const rows = onnx.node("Div", [x, size]);
    const onFixedGrid = (): string => {
      const [step, zero] = [scalar(2 / 255), onnx.node("Cast", [scalar(128)], { to: ELEMENT_TYPES.uint8 })];
      const rounded = onnx.node("QuantizeLinear", [rows, step, zero]);
      return onnx.node("com.microsoft.MatMulIntegerToFloat", [rounded, weights, step, columns, zero]);
    };
    const y = onnx.node("Mul", [fixedGrid ? onFixedGrid() : onnx.node(type, [rows, weights, columns]), size]);
    return bias ? onnx.node("Add", [y, bias]) : y;
  },
  reshape: (onnx, [x], y) => onnx.node("Reshape", [x, onnx.list(y.shape)]),
  expand: (onnx, [x], y) => onnx.node("Expand", [x, onnx.list(y.shape)]),
  transpose: (onnx, inputs, y) => onnx.node("Transpose", inputs, { perm: y.attributes.order }),
  concat: (onnx, inputs, y) => onnx.node("Concat", inputs, { axis: y.attributes.axis }),
  slice: (onnx, [x], { shape, attributes: { axis, start } }) =>
    onnx.node("Slice", [x, onnx.list([start]), onnx.list([start + fixedLength(shape, axis)]), onnx.list([axis])]),
  pad: (onnx, [x], { shape, inputs, attributes: { axis, start } }) => {
    const after = fixedLength(shape, axis) - fixedLength(inputs[0].shape, axis) - start;
    return onnx.node("Pad", [x, onnx.list([start, after]), "", onnx.list([axis])]);
  },
  oneHot: (onnx, inputs, y) =>
    onnx.node("OneHot", [
      onnx.node("Cast", inputs, { to: ELEMENT_TYPES.int64 }),
      onnx.list(y.shape.slice(-1)),
      onnx.value({ shape: [2], data: Float32Array.of(0, 1) }),
    ]),
  scan: (onnx, inputs, { attributes: { states, rows, shared, results, reverse } }) => {
    const own = [...states, ...rows];
    const outer = new Map(shared.map((tensor, at) => [tensor, inputs[own.length + at]]));
    const attributes = {
      body: { graph: onnx.body(own, outer, results) },
      num_scan_inputs: rows.length,
      scan_input_directions: rows.map(() => Number(reverse)),
      scan_output_directions: [Number(reverse)],
    };
    return onnx.node("Scan", inputs.slice(0, own.length), attributes, results.length);
  },
  withGradient: (onnx, [y]) => onnx.node("Identity", [y]),
};

/** The ONNX graph that computes `outputs`, in their order. */
export function lower(outputs: readonly Tensor[], instead: Partial<Lowerings> = {}): Lowered {
  const onnx = new Builder({ ...LOWERINGS, ...instead });
  onnx.compute(outputs, new Map());
  return onnx;
}
