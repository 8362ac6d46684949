import * as t from "../tensor/operators.ts";
import { fixedLength } from "../tensor/shape.ts";
import type { Tensor } from "../tensor/tensor.ts";
import { type AttentionOptions, attention } from "./attention.ts";
import { feedForward, layerNorm } from "./layers.ts";
import type { Scope } from "./scope.ts";

export interface TransformerOptions extends AttentionOptions {
  layers: number;
  /** [batch, keys, width]. With it each layer also attends to the memory, as a decoder's does. */
  memory?: Tensor;
}

/** A small transformer over `x` [batch, length, width]. It normalises before each block, to train well from nothing. */
export function transformer(scope: Scope, x: Tensor, options: TransformerOptions): Tensor {
  const { layers, memory, heads, dropout } = options;
  const inner = 2 * fixedLength(x.shape, -1);
  let state = x;
  const block = (own: Scope, apply: (scope: Scope, x: Tensor) => Tensor): void => {
    state = t.add(state, scope.dropout(apply(own, layerNorm(own.at("norm"), state)), dropout));
  };
  for (let index = 0; index < layers; index++) {
    const layer = scope.at("layers").at(index);
    block(layer.at("attention"), (own, y) => attention(own, y, y, options));
    if (memory) block(layer.at("memory"), (own, y) => attention(own, y, memory, { heads, dropout }));
    block(layer.at("feedForward"), (own, y) => feedForward(own, y, inner));
  }
  return layerNorm(scope.at("norm"), state);
}
