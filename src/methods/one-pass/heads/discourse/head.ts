import { graphOfElements } from "../../../../document/discourse.ts";
import { byPosition, type Element } from "../../../../document/document.ts";
import type { Scope } from "../../../../nn/scope.ts";
import { byFrequency } from "../../../labels.ts";
import { GRAPH_PARTS } from "../../../method.ts";
import type { Definition } from "../../definition.ts";
import type { Head, HeadKind, HeadPredictor } from "../head.ts";
import { compileTagger, taggerLearner } from "../spans/tagger.ts";
import { chooseElements, givenElements, type Tagged } from "./choice.ts";
import { discourseMeasures } from "./measures.ts";

const NAME = "discourse";

/** An essay's elements, and the graph that follows from them. */
const head: Head = {
  name: NAME,
  parts: [...GRAPH_PARTS, NAME],
  labelWeights: [`${NAME}.classes`],
  teaches: ({ discourse }) => discourse !== undefined,
  labelsOf: (documents) => ({
    [NAME]: byFrequency(documents.flatMap(({ discourse = [] }) => discourse.map(({ type }) => type))),
  }),
  learner: (definition) => ({
    ...taggerLearner(definition, NAME, ({ discourse = [] }) => discourse),
    repeats: ({ discourse = [] }) => (discourse.some(({ type }) => type === "counterclaim") ? definition.settings.objectionRepeats : 1),
  }),
  predictor,
};

export const discourse: HeadKind = {
  kind: NAME,
  namesIn: (documents) => (documents.some(({ discourse }) => discourse?.length) ? [NAME] : []),
  named: () => head,
  measures: discourseMeasures,
};

async function predictor(scope: Scope, definition: Definition): Promise<HeadPredictor> {
  const types = definition.labels[NAME] as Element["type"][];
  const tag = await compileTagger(scope, definition, NAME);
  return (document, wanted) => {
    const given = wanted.includes("spans") ? undefined : document.components.toSorted(byPosition);
    const tagged: Tagged[] = [];
    return {
      given,
      async read(passage, tokens) {
        tagged.push({ passage, scores: await tag(passage, tokens) });
      },
      finish() {
        Object.assign(document, given ? { discourse: givenElements(tagged, types, given) } : chooseElements(document.text, tagged, types));
        Object.assign(document, graphOfElements(document));
      },
    };
  };
}
