import type { Document, LayerSpan } from "../../../../document/document.ts";
import { layerSpanMeasures } from "../../../../scoring/layer-measures.ts";
import { byFrequency } from "../../../labels.ts";
import { spanOf } from "../../../passages.ts";
import { type Head, type HeadKind, subjectOf } from "../head.ts";
import { classShares, likeliestSegments } from "./segments.ts";
import { compileTagger, taggerLearner } from "./tagger.ts";

/** The spans of a layer, each with a type. `spans:drugs` finds those of the layer `drugs`. */
export const spans: HeadKind = {
  kind: "spans",
  namesIn: (documents) =>
    documents.flatMap(({ layers = {} }) =>
      Object.keys(layers).flatMap((layer) => (layers[layer].spans.length > 0 ? `spans:${layer}` : [])),
    ),
  named,
  measures: layerSpanMeasures,
};

function named(name: string): Head {
  const layer = subjectOf(name);
  const spansOf = ({ layers }: Document): LayerSpan[] => layers?.[layer]?.spans ?? [];
  return {
    name,
    labelWeights: [`${name}.classes`],
    teaches: ({ layers }) => layers?.[layer] !== undefined,
    labelsOf: (documents) => ({ [name]: byFrequency(documents.flatMap(spansOf).map(({ type }) => type)) }),
    learner: (definition) => taggerLearner(definition, name, spansOf),
    async predictor(scope, definition) {
      const tag = await compileTagger(scope, definition, name);
      return (document) => {
        const found: LayerSpan[] = [];
        document.layers = { ...document.layers, [layer]: { spans: found } };
        return {
          async read(passage, tokens) {
            const scores = await tag(passage, tokens);
            for (const segment of likeliestSegments(scores, passage.tokens, 1)) {
              if (segment.class === 0) continue;
              found.push({
                id: `S${found.length + 1}`,
                ...spanOf(document.text, passage, segment),
                type: definition.labels[name][segment.class - 1],
                confidence: classShares(scores, passage.tokens.length, segment)[segment.class],
              });
            }
          },
        };
      };
    },
  };
}
