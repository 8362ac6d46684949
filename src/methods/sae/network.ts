import { bert } from "../../nn/bert.ts";
import { layerNorm, linear } from "../../nn/layers.ts";
import { biLstm } from "../../nn/lstm.ts";
import type { Scope } from "../../nn/scope.ts";
import * as t from "../../tensor/operators.ts";
import { fixedLength } from "../../tensor/shape.ts";
import type { Tensor } from "../../tensor/tensor.ts";
import { type Definition, ENCODER } from "./definition.ts";
import type { Inputs } from "./feeds.ts";
import { TOKEN_TYPES } from "./masks.ts";
import { usesPosition } from "./settings.ts";

export const MLP = "mlp";
export const OUTPUT = `${MLP}.output`;

/** Section 3, argument representation: a score for each role, [sentences, roles]. */
export function roleScores(scope: Scope, definition: Definition, inputs: Inputs): Tensor {
  const { settings, attentions, roles } = definition;
  const embeddings = sentenceEmbeddings(scope, definition, tokenEmbeddings(scope, definition, inputs), inputs);
  const width = fixedLength(embeddings.shape, -1);
  // Equation 3: the greatest of each number, over the attentions.
  const pooled = t.rows(t.max(t.reshape(embeddings, [attentions.length, "sentences", width]), 0));
  const feature = scope.dropout(pooled, settings.dropout);
  // Equation 4.
  const x = usesPosition(settings) ? t.concat([feature, inputs.index], -1) : feature;
  const hidden = t.relu(linear(scope.at(MLP).at("hidden"), x, settings.hidden));
  return linear(scope.at(OUTPUT), scope.dropout(hidden, settings.dropout), roles.length);
}

/** Equation 1, [rows, length, hidden]. The rows of all attentions go through the one BERT, so they share its weights. */
export function tokenEmbeddings(scope: Scope, { settings, config }: Definition, inputs: Inputs): Tensor {
  const { variant, dropout } = settings;
  if (variant === "bilstm") return scope.dropout(layerNorm(scope.at("norm"), inputs.words), dropout);
  let { words } = inputs;
  if (variant === "p-sae") {
    // Zero at first, so that training starts from the pretrained encoder as it is.
    const vectors = scope.at("types").weight("table", [TOKEN_TYPES.length, config.hidden_size], () => 0);
    words = t.add(words, t.matmul(inputs.types, vectors));
  }
  return bert(scope.at(ENCODER), config, { ...inputs, words }, dropout);
}

/** Equation 2, [rows, 1, width]: each direction's last state. The variant `bert` has the vector of [CLS] in its place. */
function sentenceEmbeddings(scope: Scope, { settings }: Definition, tokens: Tensor, { present, ends }: Inputs): Tensor {
  const { variant, hidden, lstmLayers: layers, dropout } = settings;
  const [first, last] = [0, 1].map((end) => t.slice(ends, 1, end, 1));
  if (variant === "bert") return t.matmul(first, tokens);
  const states = biLstm(scope.at("lstm"), tokens, { hidden, layers, dropout, present });
  const forward = t.slice(t.matmul(last, states), -1, 0, hidden);
  const backward = t.slice(t.matmul(first, states), -1, hidden, hidden);
  return t.concat([forward, backward], -1);
}
