import { graphOfElements } from "../../../../document/discourse.ts";
import { byPosition, type Document, type Element } from "../../../../document/document.ts";
import { type Scope, stored } from "../../../../nn/scope.ts";
import { byFrequency } from "../../../labels.ts";
import { GRAPH_PARTS, type Model } from "../../../method.ts";
import type { Definition } from "../../definition.ts";
import type { Head, HeadKind, HeadPredictor } from "../head.ts";
import { compileTagger, taggerLearner } from "../spans/tagger.ts";
import { chooseElements, givenElements, type Tagged, withPhrases } from "./choice.ts";
import { discourseMeasures } from "./measures.ts";
import { BUCKETS, fitPhrases } from "./phrases.ts";

const NAME = "discourse";
const PHRASES = `${NAME}.phrases`;

/** An essay's elements, and the graph that follows from them. */
const head: Head = {
  name: NAME,
  parts: [...GRAPH_PARTS, NAME],
  labelWeights: [`${NAME}.classes`, PHRASES],
  teaches: ({ discourse }) => discourse !== undefined,
  labelsOf: (documents) => ({
    [NAME]: byFrequency(documents.flatMap(({ discourse = [] }) => discourse.map(({ type }) => type))),
  }),
  learner: (definition) => ({
    ...taggerLearner(definition, NAME, ({ discourse = [] }) => discourse),
    repeats: ({ discourse = [] }) =>
      discourse.some(({ type }) => type === "counterclaim") ? definition.settings.objectionRepeats : 1,
  }),
  count,
  counted: [PHRASES],
  predictor,
};

export const discourse: HeadKind = {
  kind: NAME,
  namesIn: (documents) => (documents.some(({ discourse }) => discourse?.length) ? [NAME] : []),
  named: () => head,
  measures: discourseMeasures,
};

/** A model that training goes on from adds the new essays to the phrases that it knows. */
async function count(model: Model, documents: readonly Document[]): Promise<Model> {
  const types = model.labels[NAME];
  const shape = [BUCKETS, 1 + types.length];
  const data = Float32Array.from(model.weights.get(PHRASES)?.data ?? new Float32Array(shape[0] * shape[1]));
  fitPhrases(data, types, documents.filter(head.teaches));
  return { ...model, weights: new Map([...model.weights, [PHRASES, { shape, data }]]) };
}

async function predictor(scope: Scope, definition: Definition, { weights }: Model): Promise<HeadPredictor> {
  const types = definition.labels[NAME] as Element["type"][];
  const phrases = stored(weights, PHRASES, [BUCKETS, 1 + types.length], Float32Array);
  const tag = await compileTagger(scope, definition, NAME);
  return (document, wanted) => {
    const given = wanted.includes("spans") ? undefined : document.components.toSorted(byPosition);
    const tagged: Tagged[] = [];
    return {
      given,
      async read(passage, tokens) {
        tagged.push({ passage, scores: withPhrases(await tag(passage, tokens), phrases, document.text, passage) });
      },
      finish() {
        Object.assign(
          document,
          given ? { discourse: givenElements(tagged, types, given) } : chooseElements(document.text, tagged, types),
        );
        Object.assign(document, graphOfElements(document));
      },
    };
  };
}
