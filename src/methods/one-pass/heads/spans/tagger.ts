import type { Document, Span } from "../../../../document/document.ts";
import { BLOCKED, crossEntropy, embedFeatures, linear } from "../../../../nn/layers.ts";
import type { Scope } from "../../../../nn/scope.ts";
import * as t from "../../../../tensor/operators.ts";
import { Program, type Tensors } from "../../../../tensor/program.ts";
import { floats, type Tensor } from "../../../../tensor/tensor.ts";
import { isLookedFor } from "../../../labels.ts";
import { inPassage, type Passage } from "../../../passages.ts";
import type { Definition } from "../../definition.ts";
import { tokensInput } from "../../encoder/encoder.ts";
import type { Fed, HeadLearner } from "../head.ts";
import {
  paragraphFeaturesInput,
  paragraphFeaturesOf,
  type TokenStateInputs,
  tokenStateFeeds,
  tokenStateInputs,
  tokenStates,
} from "../token-states.ts";
import type { TokenScores } from "./segments.ts";

// Labelled spans that do not overlap, as two questions about each token: which type of span it is in, if any, and whether
// an edge lies before it. The edges keep two neighbours of one type apart.

/** In the loss, for a mean over the tokens. Few tokens follow an edge, so the mean of that loss is small. */
const WEIGHTS = { classes: 2, edges: 12 };

type Inputs = TokenStateInputs & Tensors<"paragraphs">;

function taggerInputs(): Inputs {
  return { ...tokenStateInputs(), paragraphs: paragraphFeaturesInput() };
}

function taggerFeeds(passage: Passage): Fed {
  const { sizes, feeds } = tokenStateFeeds(passage, true);
  return { sizes, feeds: { ...feeds, paragraphs: paragraphFeaturesOf(passage) } };
}

/** `classes` is [tokens, 1 + types], first for no span. `edges` is [tokens, 2], first for no edge. */
function scores(
  scope: Scope,
  definition: Definition,
  name: string,
  tokens: Tensor,
  inputs: Inputs,
): Tensors<keyof TokenScores> {
  const { width, dropout } = definition.settings;
  const own = scope.at(name);
  const states = tokenStates({ sentences: own.at("sentences"), tokens: own }, definition, tokens, inputs);
  const mixed = t.gelu(t.add(states, embedFeatures(own.at("paragraphs"), inputs.paragraphs, width)));
  // An edge is where a token's state differs from the last one's.
  const change = t.sub(mixed, t.gather(mixed, inputs.previous));
  const forEdges = t.gelu(
    t.add(linear(own.at("state"), mixed, width), linear(own.at("change"), t.mul(change, change), width)),
  );
  return {
    classes: linear(own.at("classes"), own.dropout(mixed, dropout), 1 + definition.labels[name].length),
    edges: linear(own.at("edges"), own.dropout(forEdges, dropout), 2),
  };
}

/** For the head `name`, whose labels are the spans' types. */
export function taggerLearner(
  definition: Definition,
  name: string,
  spansOf: (document: Document) => readonly (Span & { type: string })[],
): HeadLearner {
  const types = definition.labels[name];
  const classes = 1 + types.length;
  const inputs = {
    ...taggerInputs(),
    unknown: floats(classes),
    classTargets: floats("tokens", classes),
    edgeTargets: floats("tokens", 2),
  };
  return {
    inputs,
    loss(scope, tokens) {
      const found = scores(scope, definition, name, tokens, inputs);
      const ofClasses = crossEntropy(t.add(found.classes, inputs.unknown), inputs.classTargets);
      return t.add(ofClasses, crossEntropy(found.edges, inputs.edgeTargets));
    },
    feeds(document, passage) {
      const { length } = passage.tokens;
      const spans = inPassage(passage, spansOf(document));
      // Each token's span, from 1. Of two that overlap, the later has the tokens that they share.
      const owners = new Int32Array(length);
      for (const [index, { first, end }] of spans.entries()) owners.fill(index + 1, first, end);
      // A type that nobody looked for is left out of the softmax, and may have edges anywhere outside the spans.
      const unknown = Float32Array.of(0, ...types.map((type) => (isLookedFor(document, name, type) ? 0 : BLOCKED)));
      const isPartial = unknown.some(Boolean);
      const [classTargets, edgeTargets] = [new Float32Array(length * classes), new Float32Array(length * 2)];
      owners.forEach((owner, token) => {
        const type = owner === 0 ? 0 : 1 + types.indexOf(spans[owner - 1].span.type);
        classTargets[token * classes + type] = WEIGHTS.classes / length;
        const isEdge = owner !== owners[token - 1];
        if (token > 0 && (isEdge || owner > 0 || !isPartial))
          edgeTargets[2 * token + Number(isEdge)] = WEIGHTS.edges / length;
      });
      const { sizes, feeds } = taggerFeeds(passage);
      return { sizes, feeds: { ...feeds, unknown, classTargets, edgeTargets } };
    },
  };
}

export async function compileTagger(
  scope: Scope,
  definition: Definition,
  name: string,
): Promise<(passage: Passage, tokens: Float32Array) => Promise<TokenScores>> {
  const inputs = { ...taggerInputs(), tokens: tokensInput(definition) };
  const { classes, edges } = scores(scope, definition, name, inputs.tokens, inputs);
  const outputs = { classes: t.logSoftmax(classes), edges: t.logSoftmax(edges) };
  const program = await Program.compile<string, keyof TokenScores>(inputs, outputs, { freesMemory: true });
  return (passage, tokens) => {
    const { sizes, feeds } = taggerFeeds(passage);
    return program.run(sizes, { ...feeds, tokens });
  };
}
