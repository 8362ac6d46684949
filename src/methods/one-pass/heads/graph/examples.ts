import { byPosition, type Document } from "../../../../document/document.ts";
import type { Warn } from "../../../../errors.ts";
import type { Random } from "../../../../random.ts";
import { numbered, type Subgraph, subgraph } from "../../../numbered.ts";
import { type Passage, readPassages, warnOfCutRelations } from "../../../passages.ts";
import { stancesOf, withoutStanceLinks } from "../../../stances.ts";
import { varied, varies } from "./augmentation.ts";
import type { GraphDefinition } from "./definition.ts";
import { type Gold, goldOf } from "./targets.ts";

// What training learns from: passages with their right answers. An example is drawn anew each time that it is learned.

export type GraphExample = (random: Random) => Promise<{ passage: Passage; gold: Gold }>;

export async function graphExamples(
  definition: GraphDefinition,
  documents: readonly Document[],
  warn: Warn,
): Promise<GraphExample[]> {
  const { settings } = definition;
  const examples: GraphExample[] = [];
  const learned: Subgraph[] = [];
  for (const document of documents) {
    const found = await goldPassages(definition, document);
    learned.push(...found.map(({ graph }) => graph));
    const drawn: GraphExample = async (random) => {
      const again = await goldPassages(definition, varied(document, settings, random));
      return again.length === 1 ? again[0] : found[0];
    };
    if (varies(settings) && found.length === 1) examples.push(drawn);
    else examples.push(...found.map((one) => async () => one));
  }
  warnOfCutRelations(
    documents.map((document) => forEdges(settings, document)),
    learned,
    warn,
  );
  return examples;
}

/** The document with the relations that are learned as edges. */
export function forEdges({ stanceWeight }: GraphDefinition["settings"], document: Document): Document {
  return stanceWeight > 0 ? withoutStanceLinks(document) : document;
}

async function goldPassages(
  definition: GraphDefinition,
  document: Document,
): Promise<{ passage: Passage; graph: Subgraph; gold: Gold }[]> {
  const components = document.components.toSorted(byPosition);
  const [whole, stances] = [forEdges(definition.settings, document), stancesOf(document)];
  const knowsLinks = definition.labels.relations.length === 0 || document.annotatedFor?.relations?.length !== 0;
  const { passages } = await readPassages(document, components, definition.subwords, definition.limits);
  return passages.map((passage) => {
    const own = passage.given.map(({ index }) => components[index]);
    const graph = subgraph(whole, own);
    const sides = own.map(({ id }) => stances.get(id));
    return { passage, graph, gold: goldOf(definition, numbered(graph), { stances: sides, knowsLinks }) };
  });
}
