import * as t from "../tensor/operators.ts";
import { scan, withGradient } from "../tensor/scan.ts";
import { fixedLength } from "../tensor/shape.ts";
import { constant, type Tensor } from "../tensor/tensor.ts";
import { BLOCKED, linear, uniform } from "./layers.ts";
import type { Scope } from "./scope.ts";

export interface LstmOptions {
  /** The width of one direction. */
  hidden: number;
  layers?: number;
  /** Between layers. */
  dropout?: number;
  /** [batch, length]: 1 at a token, 0 at the padding that follows. Without it nothing is padding. */
  present?: Tensor;
}

/**
 * A bidirectional LSTM (Hochreiter and Schmidhuber 1997) over `x` [batch, length, width], with PyTorch's order of gates.
 * The result is [batch, length, 2 hidden], the forward direction first, and zero at padding.
 */
export function biLstm(scope: Scope, x: Tensor, { hidden, layers = 1, dropout = 0, present }: LstmOptions): Tensor {
  const [batch, length] = x.shape;
  // Padding shuts every gate, so the backward direction meets the last token with an empty cell.
  const shut =
    present && t.reshape(t.mul(t.sub(constant(1), t.transpose(present, [1, 0])), BLOCKED), [length, batch, 1]);
  let state = t.transpose(x, [1, 0, 2]); // [length, batch, width]
  for (let layer = 0; layer < layers; layer++) {
    const input = layer > 0 ? scope.dropout(state, dropout) : state;
    const directions = ["forward", "backward"].map((direction) => {
      const own = scope.at("layers").at(layer).at(direction);
      const driven = linear(own.at("input"), input, 4 * hidden);
      const recurrent = own.weight("recurrent", [hidden, 4 * hidden], uniform(hidden));
      return recur(shut ? t.add(driven, shut) : driven, recurrent, direction === "backward");
    });
    state = t.concat(directions, -1);
  }
  return t.transpose(state, [1, 0, 2]);
}

/** What a step leaves for the backward pass. `kept` is f c′, and `before` is h′, where ′ marks the step before. */
const TRACE = ["h", "before", "i", "f", "g", "o", "kept", "squashed"] as const;
type Trace = Record<(typeof TRACE)[number], Tensor>;

/** From the input's share of the gates [length, batch, 4 hidden] to the states h [length, batch, hidden]. */
function recur(driven: Tensor, recurrent: Tensor, reverse: boolean): Tensor {
  const hidden = fixedLength(recurrent.shape, 0);
  const part = (whole: Tensor, index: number): Tensor => t.slice(whole, -1, index * hidden, hidden);
  const zeros = t.expand(constant(0), [driven.shape[1], hidden]);
  const loop = { initial: [zeros, zeros], sequences: [driven], shared: [recurrent], reverse };

  // z = x + h′U;  c = f c′ + i g;  h = o tanh(c)
  const packed = scan(loop, ([before, cell], [x], [u]) => {
    const z = t.add(x, t.matmul(before, u));
    const [i, f, g, o] = [t.sigmoid, t.sigmoid, t.tanh, t.sigmoid].map((squash, gate) => squash(part(z, gate)));
    const kept = t.mul(f, cell);
    const c = t.add(kept, t.mul(i, g));
    const squashed = t.tanh(c);
    const step: Trace = { h: t.mul(o, squashed), before, i, f, g, o, kept, squashed };
    const parts = TRACE.map((name) => step[name]);
    return { states: [step.h, c], output: t.concat(parts, -1) };
  });
  const trace = Object.fromEntries(TRACE.map((name, index) => [name, part(packed, index)])) as Trace;

  return withGradient(trace.h, [driven, recurrent], (atStates) => {
    const back = { ...loop, sequences: [atStates, trace.f, ...slopesOf(trace)], reverse: !reverse };
    const atGates = scan(back, ([laterH, laterC], [own, f, throughCell, throughGates], [u]) => {
      const dh = t.add(own, laterH);
      const dc = t.add(t.mul(dh, throughCell), laterC);
      const dz = t.mul(t.concat([dc, dc, dc, dh], -1), throughGates);
      return { states: [t.matmul(dz, u, { transposeB: true }), t.mul(dc, f)], output: dz };
    });
    // dU = Σ h′ᵀ dz, as one product outside the loop.
    return [atGates, t.matmul(t.rows(trace.before), t.rows(atGates), { transposeA: true })];
  });
}

/** For all steps at once: ∂h/∂c, and side by side ∂c/∂z of the gates i, f and g, and ∂h/∂z of the gate o. */
function slopesOf({ h, i, f, g, o, kept, squashed }: Trace): Tensor[] {
  const rest = (share: Tensor): Tensor => t.sub(constant(1), share);
  const written = t.mul(i, g);
  const gates = [t.mul(written, rest(i)), t.mul(kept, rest(f)), t.sub(i, t.mul(written, g)), t.mul(h, rest(o))];
  return [t.sub(o, t.mul(h, squashed)), t.concat(gates, -1)];
}
