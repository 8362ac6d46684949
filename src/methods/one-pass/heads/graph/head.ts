import { hasGraph } from "../../../../document/annotations.ts";
import type { Document } from "../../../../document/document.ts";
import { graphMeasures } from "../../../../scoring/graph-measures.ts";
import { labelsOf } from "../../../labels.ts";
import { GRAPH_PARTS, type Model } from "../../../method.ts";
import { definitionOf } from "../../definition.ts";
import { GRAPH_SWITCHES } from "../../settings.ts";
import type { Head, HeadKind } from "../head.ts";
import { rarityOf } from "./cues.ts";
import { graphDefinition, RARITY, termsOf } from "./definition.ts";
import { forEdges } from "./examples.ts";
import { graphLearner } from "./learner.ts";
import { graphPredictor } from "./predictor.ts";
import { Profile, profileOf } from "./profile.ts";

/**
 * Components and their relations. It keeps MRC-GEN's idea (ask about each component; write the path, then the answer)
 * and moves the question from the encoder to a small decoder. The steps, a file each: segmenter, linker with its cues,
 * decoder, relations.
 */
const head: Head = {
  name: "graph",
  parts: GRAPH_PARTS,
  weights: [
    "context",
    "sentences",
    "segmenter",
    "components",
    "types",
    "stances",
    "edges",
    "pairs",
    "memory",
    "decoder",
    RARITY,
  ],
  labelWeights: ["types", "pairs", "edges.cues", "decoder.kinds", "decoder.pointers"],
  switches: GRAPH_SWITCHES,
  teaches: hasGraph,
  labelsOf(documents) {
    const { types, relations } = labelsOf(documents.filter(hasGraph));
    return { types, relations };
  },
  count,
  counted: [RARITY],
  learner: (definition, model) => graphLearner(graphDefinition(definition, model)),
  predictor: (scope, definition, model) => graphPredictor(scope, graphDefinition(definition, model)),
};

export const graph: HeadKind = {
  kind: head.name,
  namesIn: (documents) => (documents.some((one) => hasGraph(one) && one.components.length > 0) ? [head.name] : []),
  named: () => head,
  measures: graphMeasures,
};

/** The corpus's profile and, unless the model has learned with that of another corpus, the rarity of its words. */
async function count(model: Model, documents: readonly Document[], earlier?: Model): Promise<Model> {
  const { settings, config, subwords } = definitionOf(model);
  const graphs = documents.filter(hasGraph);
  const edges = graphs.map((document) => forEdges(settings, document));
  const profile = profileOf(edges, model.labels.types, earlier && Profile.parse(earlier.profile));
  if (model.weights.has(RARITY)) return { ...model, profile };

  const termOf = termsOf(subwords, config);
  const terms: number[][] = [];
  for (const { text } of graphs) terms.push((await subwords.encode(text)).map(({ id }) => termOf(id)));
  const rarity = { shape: [config.vocab_size], data: rarityOf(terms, config.vocab_size) };
  return { ...model, profile, weights: new Map([...model.weights, [RARITY, rarity]]) };
}
