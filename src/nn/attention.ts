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

/** What queries attend to, each [batch, heads, keys, width / heads]. */
export interface KeysAndValues {
  keys: Tensor;
  values: Tensor;
}

/** Multi-head attention from `x` [batch, queries, width] to `memory` [batch, keys, width]. */
export function attention(scope: Scope, x: Tensor, memory: Tensor, options: AttentionOptions): Tensor {
  return attend(scope, x, keysAndValues(scope, memory, options.heads, fixedLength(x.shape, -1)), options);
}

/** The half of attention that does not depend on the queries, and so can be kept. */
export function keysAndValues(
  scope: Scope,
  memory: Tensor,
  heads: number,
  width = fixedLength(memory.shape, -1),
): KeysAndValues {
  return {
    keys: project(scope.at("key"), memory, heads, width),
    values: project(scope.at("value"), memory, heads, width),
  };
}

/** The other half. */
export function attend(scope: Scope, x: Tensor, { keys, values }: KeysAndValues, options: AttentionOptions): Tensor {
  const { heads, dropout, mask } = options;
  const width = fixedLength(x.shape, -1);
  const scale = Math.sqrt(heads / width);
  const scores = t.matmul(project(scope.at("query"), x, heads, width), keys, { transposeB: true, scale });
  const shares = scope.dropout(t.softmax(mask ? t.add(scores, mask) : scores), dropout);
  const mixed = t.transpose(t.matmul(shares, values), [0, 2, 1, 3]);
  return linear(scope.at("output"), t.reshape(mixed, x.shape), width);
}

function project(scope: Scope, x: Tensor, heads: number, width: number): Tensor {
  const split = t.reshape(linear(scope, x, width), [...x.shape.slice(0, 2), heads, width / heads]);
  return t.transpose(split, [0, 2, 1, 3]); // [batch, heads, length, width / heads]
}
