import type { Document, Layer } from "../../../../document/document.ts";
import { BLOCKED, crossEntropy } from "../../../../nn/layers.ts";
import type { Scope } from "../../../../nn/scope.ts";
import { layerLinkMeasures } from "../../../../scoring/layer-measures.ts";
import * as t from "../../../../tensor/operators.ts";
import { Program } from "../../../../tensor/program.ts";
import { floats } from "../../../../tensor/tensor.ts";
import { argmax, rowOf } from "../../../../tensor/value.ts";
import { byFrequency, isLookedFor } from "../../../labels.ts";
import { partition } from "../../../partition.ts";
import { inPassage } from "../../../passages.ts";
import type { Definition } from "../../definition.ts";
import { tokensInput } from "../../encoder/encoder.ts";
import { type HeadKind, type HeadLearner, type HeadPredictor, subjectOf } from "../head.ts";
import { linkFeeds, linkInputs, linkScores } from "./network.ts";

/** Pairs cost the square of the spans, so no more than these are linked with each other at once. */
const MAX_SPANS = 128;

/** The links between a layer's spans, each with a type. `links:drugs` finds those of the layer `drugs`. */
export const links: HeadKind = {
  kind: "links",
  namesIn: (documents) =>
    documents.flatMap(({ layers = {} }) =>
      Object.keys(layers).flatMap((layer) => (layers[layer].links?.length ? `links:${layer}` : [])),
    ),
  named: (name) => ({
    name,
    labelWeights: [`${name}.scores`],
    teaches: (document) => layerOf(document, name)?.links !== undefined,
    labelsOf: (documents) => ({
      [name]: byFrequency(documents.flatMap((one) => layerOf(one, name)?.links?.map(({ type }) => type) ?? [])),
    }),
    learner: (definition) => learner(definition, name),
    predictor: (scope, definition) => predictor(scope, definition, name),
  }),
  measures: layerLinkMeasures,
};

function layerOf({ layers }: Document, name: string): Layer | undefined {
  return layers?.[subjectOf(name)];
}

function learner(definition: Definition, name: string): HeadLearner {
  const types = definition.labels[name];
  const classes = 1 + types.length;
  const inputs = { ...linkInputs(name), unknown: floats(classes), targets: floats(name, name, classes) };
  return {
    inputs,
    loss: (scope, tokens) =>
      crossEntropy(t.add(linkScores(scope, definition, name, tokens, inputs), inputs.unknown), inputs.targets),
    feeds(document, passage) {
      const { spans: all = [], links = [] } = layerOf(document, name) ?? {};
      const spans = inPassage(passage, all).slice(0, MAX_SPANS);
      const n = spans.length;
      if (n < 2) return undefined;
      const classOf = new Map(links.map(({ from, to, type }) => [`${from} ${to}`, 1 + types.indexOf(type)]));
      const targets = new Float32Array(n * n * classes);
      for (const [source, { span: from }] of spans.entries()) {
        for (const [target, { span: to }] of spans.entries())
          if (from !== to) targets[(source * n + target) * classes + (classOf.get(`${from.id} ${to.id}`) ?? 0)] = 1 / n;
      }
      // A type that nobody looked for is left out of the softmax.
      const unknown = Float32Array.of(0, ...types.map((type) => (isLookedFor(document, name, type) ? 0 : BLOCKED)));
      const { sizes, feeds } = linkFeeds(name, passage, spans);
      return { sizes, feeds: { ...feeds, unknown, targets } };
    },
  };
}

async function predictor(scope: Scope, definition: Definition, name: string): Promise<HeadPredictor> {
  const types = definition.labels[name];
  const inputs = { ...linkInputs(name), tokens: tokensInput(definition) };
  const shares = t.softmax(linkScores(scope, definition, name, inputs.tokens, inputs));
  const program = await Program.compile<string, "shares">(inputs, { shares }, { oneThread: true, freesMemory: true });
  return (document) => {
    const layer = layerOf(document, name) ?? { spans: [] };
    const found: Layer["links"] = [];
    layer.links = found;
    return {
      async read(passage, tokens) {
        for (const spans of partition(inPassage(passage, layer.spans), () => 1, MAX_SPANS)) {
          const { sizes, feeds } = linkFeeds(name, passage, spans);
          const { shares } = await program.run(sizes, { ...feeds, tokens });
          for (const [source, { span: from }] of spans.entries()) {
            for (const [target, { span: to }] of spans.entries()) {
              const row = rowOf(shares, source * spans.length + target, 1 + types.length);
              const best = argmax(row);
              if (best > 0 && from !== to)
                found.push({ from: from.id, to: to.id, type: types[best - 1], confidence: row[best] });
            }
          }
        }
      },
    };
  };
}
