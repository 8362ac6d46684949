import { embedFeatures } from "../../nn/layers.ts";
import { biLstm } from "../../nn/lstm.ts";
import type { Scope } from "../../nn/scope.ts";
import * as t from "../../tensor/operators.ts";
import { floats, type Tensor } from "../../tensor/tensor.ts";
import type { Passage } from "../passages.ts";
import type { Definition } from "./definition.ts";

// The encoder sees one window at a time, and no paragraphs. With the setting `lstm`, a BiLSTM then reads the whole passage.

/** A token starts its paragraph; it ends it; it is in the first paragraph; it is in the last. */
const MARKS = 4;
const INPUT_DROPOUT = 0.35;

export function marksInput(): Tensor {
  return floats("tokens", MARKS);
}

/** `tokens` [tokens, hidden] as the graph's heads read them. */
export function inContext(scope: Scope, { config, settings }: Definition, tokens: Tensor, marks: Tensor): Tensor {
  if (!settings.lstm) return tokens;
  const own = scope.at("context");
  const width = config.hidden_size;
  const dropped = own.dropout(tokens, settings.dropout > 0 ? INPUT_DROPOUT : 0);
  const input = t.reshape(t.add(dropped, embedFeatures(own.at("marks"), marks, width)), [1, "tokens", width]);
  return t.add(tokens, t.rows(biLstm(own, input, { hidden: width / 2 })));
}

export function marksOf({ tokens }: Passage): Float32Array {
  const [first, last] = [tokens[0].paragraph, tokens[tokens.length - 1].paragraph];
  const marks = new Float32Array(tokens.length * MARKS);
  tokens.forEach(({ paragraph }, index) => {
    const [starts, ends] = [index - 1, index + 1].map((other) => Number(tokens[other]?.paragraph !== paragraph));
    // An edge is one token among many, and is made the louder for it.
    marks.set([4 * starts, 4 * ends, Number(paragraph === first), Number(paragraph === last)], index * MARKS);
  });
  return marks;
}
