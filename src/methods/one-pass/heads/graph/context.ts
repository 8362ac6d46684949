import { embedFeatures } from "../../../../nn/layers.ts";
import { biLstm } from "../../../../nn/lstm.ts";
import type { Scope } from "../../../../nn/scope.ts";
import * as t from "../../../../tensor/operators.ts";
import type { Tensor } from "../../../../tensor/tensor.ts";
import type { GraphDefinition } from "./definition.ts";

// The encoder sees one window at a time, and no paragraphs. With the setting `lstm`, a BiLSTM then reads the whole passage.

const INPUT_DROPOUT = 0.35;

/** `tokens` [tokens, hidden] as the graph's heads read them. */
export function inContext(
  scope: Scope,
  { config, settings }: GraphDefinition,
  tokens: Tensor,
  paragraphs: Tensor,
): Tensor {
  if (!settings.lstm) return tokens;
  const own = scope.at("context");
  const width = config.hidden_size;
  const dropped = own.dropout(tokens, settings.dropout > 0 ? INPUT_DROPOUT : 0);
  const input = t.reshape(t.add(dropped, embedFeatures(own.at("marks"), paragraphs, width)), [1, "tokens", width]);
  return t.add(tokens, t.rows(biLstm(own, input, { hidden: width / 2 })));
}
