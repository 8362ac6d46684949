import * as t from "./operators.ts";
import { fixedLength, product, type Shape } from "./shape.ts";
import { constant, inOrder, type Operator, type Tensor } from "./tensor.ts";
import { transposed } from "./value.ts";

/** From a result `y` and the loss's gradient `g` at it, the gradient at each input; undefined where there is none. */
type Rule<Op extends Operator> = (y: Tensor<Op>, g: Tensor) => (Tensor | undefined)[];

const none = (): undefined[] => [];

const RULES: { [Op in Operator]: Rule<Op> } = {
  input: none,
  constant: none,
  variable: none,
  dropoutMask: none,
  equal: none,
  detach: none,
  oneHot: none,

  add: ({ inputs: [a, b] }, g) => [sumTo(g, a.shape), sumTo(g, b.shape)],
  sub: ({ inputs: [a, b] }, g) => [sumTo(g, a.shape), t.mul(sumTo(g, b.shape), -1)],
  // d(ab) = b da + a db
  mul: ({ inputs: [a, b] }, g) => [sumTo(t.mul(g, b), a.shape), sumTo(t.mul(g, a), b.shape)],
  // d(a/b) = da / b - y db / b
  div: (y, g) => {
    const [a, b] = y.inputs;
    const share = t.div(g, b);
    return [sumTo(share, a.shape), t.mul(sumTo(t.mul(share, y), b.shape), -1)];
  },
  exp: (y, g) => [t.mul(g, y)],
  // d√x = dx / 2y
  sqrt: (y, g) => [t.div(g, t.mul(y, 2))],
  // erf'(x) = 2/√π exp(-x²)
  erf: ({ inputs: [x] }, g) => [t.mul(t.mul(g, t.exp(t.mul(t.mul(x, x), -1))), 2 / Math.sqrt(Math.PI))],
  // gelu'(x) = (1 + erf(u)) / 2 + u exp(-u²) / √π, where u = x / √2
  gelu: ({ inputs: [x] }, g) => {
    const u = t.mul(x, Math.SQRT1_2);
    const density = t.mul(u, t.exp(t.sub(constant(-Math.log(Math.PI) / 2), t.mul(u, u))));
    return [t.mul(g, t.add(t.add(t.mul(t.erf(u), 0.5), 0.5), density))];
  },
  relu: (y, g) => [t.mul(g, t.equal(y, y.inputs[0]))],
  // σ' = y (1 - y)
  sigmoid: (y, g) => [t.mul(g, t.sub(y, t.mul(y, y)))],
  // tanh' = 1 - y²
  tanh: (y, g) => [t.mul(g, t.sub(constant(1), t.mul(y, y)))],
  // dx = y (g - Σ g y)
  softmax: (y, g) => [t.mul(y, t.sub(g, t.sum(t.mul(g, y), [-1])))],
  // dx = g - exp(y) Σ g
  logSoftmax: (y, g) => [t.sub(g, t.mul(t.exp(y), t.sum(g, [-1])))],
  // With z = (x - mean x) / σ and h = g gain: dx = (h - mean h - z mean(h z)) / σ
  layerNorm: ({ inputs: [x, gain, bias], attributes: { epsilon } }, g) => {
    const mean = (of: Tensor): Tensor => t.mul(t.sum(of, [-1]), 1 / fixedLength(x.shape, -1));
    const centred = t.sub(x, mean(x));
    const deviation = t.sqrt(t.add(mean(t.mul(centred, centred)), epsilon));
    const z = t.div(centred, deviation);
    const h = t.mul(g, gain);
    const dx = t.div(t.sub(t.sub(h, mean(h)), t.mul(z, mean(t.mul(h, z)))), deviation);
    return [dx, sumTo(t.mul(g, z), gain.shape), sumTo(g, bias.shape)];
  },
  sum: ({ inputs: [x] }, g) => [t.expand(g, x.shape)],
  // The greatest numbers share g equally.
  max: (y, g) => {
    const greatest = t.equal(y.inputs[0], y);
    return [t.mul(greatest, t.div(g, t.sum(greatest, [y.attributes.axis])))];
  },
  // For Y = AB: dA = G Bᵀ and dB = Aᵀ G. A transposed operand takes the transpose of its rule.
  matmul: ({ inputs: [a, b], attributes: { transposeA, transposeB, scale } }, g) => {
    const da = transposeA
      ? t.matmul(b, g, { transposeA: transposeB, transposeB: true, scale })
      : t.matmul(g, b, { transposeB: !transposeB, scale });
    // A matrix that serves the whole batch gets its gradient from one product, not from a sum of many.
    const [left, right] = b.shape.length === 2 && !transposeA ? [t.rows(a), t.rows(g)] : [a, g];
    const db = transposeB
      ? t.matmul(right, left, { transposeA: true, transposeB: transposeA, scale })
      : t.matmul(left, right, { transposeA: !transposeA, scale });
    return [sumTo(da, a.shape), sumTo(db, b.shape)];
  },
  // dx = (g scales) Wᵀ, in int8 too. Gradients differ widely from row to row, so each row is brought to one size first.
  int8Matmul: ({ inputs: [, bias], attributes: { matrix, scales } }, g) => {
    const scaled = t.mul(g, constant({ shape: [scales.length], data: scales }));
    const ones = new Float32Array(matrix.shape[0]).fill(1);
    return [t.int8Matmul(scaled, transposed(matrix), ones, undefined, { byRow: true }), bias && sumTo(g, bias.shape)];
  },
  reshape: ({ inputs: [x] }, g) => [t.reshape(g, x.shape)],
  expand: ({ inputs: [x] }, g) => [sumTo(g, x.shape)],
  transpose: ({ attributes: { order } }, g) => {
    const inverse = order.map((_, axis) => order.indexOf(axis));
    return [t.transpose(g, inverse)];
  },
  concat: ({ inputs, attributes: { axis } }, g) => {
    let end = 0;
    return inputs.map(({ shape }) => {
      const length = fixedLength(shape, axis);
      end += length;
      return t.slice(g, axis, end - length, length);
    });
  },
  slice: ({ inputs: [x], attributes: { axis, start } }, g) => [t.pad(g, axis, start, fixedLength(x.shape, axis))],
  pad: ({ inputs: [x], attributes: { axis, start } }, g) => [t.slice(g, axis, start, fixedLength(x.shape, axis))],
  // dTable = onehot(picks)ᵀ G. Not ScatterND, which loses updates on repeated rows when it runs on several threads.
  gather: ({ inputs: [table, picks] }, g) => {
    const picked = t.rows(t.oneHot(picks, table.shape[0]));
    const flat = t.reshape(g, [picked.shape[0], product(table.shape.slice(1))]);
    return [t.reshape(t.matmul(picked, flat, { transposeA: true }), table.shape)];
  },
  scan: () => {
    throw new RangeError("A scan has no gradient of its own: give it one with withGradient");
  },
  withGradient: ({ attributes: { rule } }, g) => [undefined, ...rule(g)],
};

/** Reverse-mode differentiation: the gradient of the sum of `loss` at each of `leaves`, as more tensors. */
export function gradients(loss: Tensor, leaves: readonly Tensor[]): Tensor[] {
  const order = inOrder([loss]);
  const needed = new Set(leaves);
  for (const tensor of order) if (tensor.inputs.some((input) => needed.has(input))) needed.add(tensor);

  const found = new Map([[loss, t.expand(constant(1), loss.shape)]]);
  for (const tensor of order.toReversed()) {
    const g = found.get(tensor);
    if (!g) continue;
    applyRule(tensor, g).forEach((part, index) => {
      const input = tensor.inputs[index];
      if (!part || !needed.has(input)) return;
      const earlier = found.get(input);
      found.set(input, earlier ? t.add(earlier, part) : part);
    });
  }
  return leaves.map((leaf) => found.get(leaf) ?? t.expand(constant(0), leaf.shape));
}

function applyRule<Op extends Operator>(y: Tensor<Op>, g: Tensor): (Tensor | undefined)[] {
  return RULES[y.op](y, g);
}

/** Undoes a broadcast: sums `g` over the axes along which `shape` was stretched. */
function sumTo(g: Tensor, shape: Shape): Tensor {
  const added = g.shape.length - shape.length;
  const stretched = [...g.shape.keys()].filter((axis) => g.shape[axis] !== (shape[axis - added] ?? 1));
  return t.reshape(t.sum(g, stretched), shape);
}
