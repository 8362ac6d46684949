import * as t from "../tensor/operators.ts";
import { fixedLength } from "../tensor/shape.ts";
import type { Tensor } from "../tensor/tensor.ts";
import { linear } from "./layers.ts";
import type { Scope } from "./scope.ts";

export interface AttentionOptions {
  heads: number;
  dropout: number;
  /** Added to the scores [batch, heads, queries, keys]: 0 to let a query see a key, BLOCKED to hide it. */
  mask?: Tensor;
}

/** Multi-head attention from `x` [batch, queries, width] to `memory` [batch, keys, width]. */
export function attention(scope: Scope, x: Tensor, memory: Tensor, { heads, dropout, mask }: AttentionOptions): Tensor {
  const width = fixedLength(x.shape, -1);
  const project = (name: string, from: Tensor): Tensor => {
    const split = t.reshape(linear(scope.at(name), from, width), [...from.shape.slice(0, 2), heads, width / heads]);
    return t.transpose(split, [0, 2, 1, 3]); // [batch, heads, length, width / heads]
  };
  const scale = Math.sqrt(heads / width);
  const scores = t.matmul(project("query", x), project("key", memory), { transposeB: true, scale });
  const shares = scope.dropout(t.softmax(mask ? t.add(scores, mask) : scores), dropout);
  const mixed = t.transpose(t.matmul(shares, project("value", memory)), [0, 2, 1, 3]);
  return linear(scope.at("output"), t.reshape(mixed, x.shape), width);
}
