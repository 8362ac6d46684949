import { bert } from "../../../nn/bert.ts";
import { BLOCKED } from "../../../nn/layers.ts";
import type { Scope } from "../../../nn/scope.ts";
import * as t from "../../../tensor/operators.ts";
import type { Feeds, Tensors } from "../../../tensor/program.ts";
import type { Sizes } from "../../../tensor/shape.ts";
import { floats, indices, type Tensor } from "../../../tensor/tensor.ts";
import { partition } from "../../partition.ts";
import { cover, lengthOf, type Passage } from "../../passages.ts";
import { type Definition, ENCODER, STANDARD } from "../definition.ts";

// Step 1: each token is encoded once, in a window of whole sentences. Cost is linear in the length of the text.

export type EncoderInputs = Tensors<"words" | "positions" | "padding" | "slots">;

export function encoderInputs({ config }: Definition): EncoderInputs {
  return {
    words: floats("windows", "length", config.hidden_size),
    positions: indices("length"),
    padding: floats("windows", 1, 1, "length"),
    slots: indices("tokens"),
  };
}

/** The encoder's vectors as the input of a head that is compiled by itself. */
export function tokensInput({ config }: Definition): Tensor {
  return floats("tokens", config.hidden_size);
}

/** [tokens, hidden] */
export function encode(scope: Scope, { config, settings, adapter }: Definition, inputs: EncoderInputs): Tensor {
  const { words, positions, padding, slots } = inputs;
  // A scale for each token halves the error of int8, for a tenth more time.
  const own = scope.at(ENCODER).with({ byRow: true, adapter });
  const tokens = t.gather(t.rows(bert(own, config, { words, positions, mask: padding }, settings.dropout)), slots);
  if (!settings.standardise) return tokens;
  const standard = (name: string, first: number): Tensor =>
    scope.at(STANDARD).weight(name, [config.hidden_size], () => first);
  return t.mul(t.sub(tokens, standard("mean", 0)), standard("gain", 1));
}

export function encoderFeeds(
  { subwords, embed, limits }: Definition,
  { tokens, sentences }: Passage,
): { sizes: Sizes; feeds: Feeds<EncoderInputs> } {
  const windows = partition(sentences, lengthOf, limits.sentence).map(cover);
  const length = Math.max(...windows.map(lengthOf)) + 2;
  const ids = new Int32Array(windows.length * length).fill(subwords.closing);
  const padding = new Float32Array(ids.length).fill(BLOCKED);
  const slots = new Int32Array(tokens.length);
  windows.forEach((window, row) => {
    ids[row * length] = subwords.opening;
    padding.fill(0, row * length, row * length + lengthOf(window) + 2);
    for (let token = window.first; token < window.end; token++) {
      slots[token] = row * length + 1 + token - window.first;
      ids[slots[token]] = tokens[token].id;
    }
  });
  return {
    sizes: { windows: windows.length, length, tokens: tokens.length },
    feeds: { words: embed(ids), positions: Int32Array.from({ length }, (_, index) => index), padding, slots },
  };
}
