import { byPosition, type Document, hasOnlyRoles } from "../../document/document.ts";
import type { Warn } from "../../errors.ts";
import type { Random } from "../../random.ts";
import { numbered, type Subgraph, subgraph } from "../numbered.ts";
import { type Passage, readPassages, readSentences, warnOfCutRelations } from "../passages.ts";
import type { Definition } from "./definition.ts";
import { ownersOf } from "./roles.ts";
import { stancesOf, withoutStanceLinks } from "./stances.ts";
import { type Gold, goldOf } from "./targets.ts";
import { varied, varies } from "./variation.ts";

// What training learns from: passages with their right answers. A lesson is drawn anew each time that it is learned.

export type GraphLesson = (random: Random) => Promise<{ passage: Passage; gold: Gold }>;

/** `roles` holds, for each of the passage's sentences, the index of its label, or -1 if it has none. */
export type RoleLesson = (random: Random) => { passage: Passage; roles: number[] };

/** A document that is labelled for nothing teaches that its text holds no component. */
export function teachesGraph(document: Document): boolean {
  return !hasOnlyRoles(document);
}

/** Every miner marks boilerplate as `other`, so that alone is no labelling. */
export function teachesRoles(documents: readonly Document[]): boolean {
  return documents.some(({ sentences }) => sentences.some(({ role }) => role !== undefined && role !== "other"));
}

export async function roleLessons(definition: Definition, documents: readonly Document[]): Promise<RoleLesson[]> {
  const { subwords, limits, labels, settings } = definition;
  const all: ReturnType<RoleLesson>[] = [];
  for (const document of documents) {
    if (!hasOnlyRoles(document) && !teachesRoles([document])) continue;
    const sentences = document.sentences.map(({ start, end }) => ({ start, end }));
    const ownersIn = ownersOf(document.sentences);
    for (const passage of (await readSentences({ ...document, sentences }, subwords, limits)).passages) {
      const roles = ownersIn(passage).map((sentence) => labels.roles.indexOf(sentence?.role ?? ""));
      if (roles.some((role) => role >= 0)) all.push({ passage, roles });
    }
  }
  const { roleDraws } = settings;
  if (roleDraws === 0 || roleDraws >= all.length) return all.map((one) => () => one);
  // Each draw has its own share of the passages, so none comes twice in an epoch.
  return Array.from({ length: roleDraws }, (_, draw): RoleLesson => {
    const share = Math.ceil((all.length - draw) / roleDraws);
    return (random) => all[draw + roleDraws * random.below(share)];
  });
}

export async function graphLessons(
  definition: Definition,
  documents: readonly Document[],
  warn: Warn,
): Promise<GraphLesson[]> {
  const { settings } = definition;
  const lessons: GraphLesson[] = [];
  const learned: Subgraph[] = [];
  for (const document of documents) {
    const found = await goldPassages(definition, document);
    learned.push(...found.map(({ graph }) => graph));
    const drawn: GraphLesson = async (random) => {
      const again = await goldPassages(definition, varied(document, settings, random));
      return again.length === 1 ? again[0] : found[0];
    };
    if (varies(settings) && found.length === 1) lessons.push(drawn);
    else lessons.push(...found.map((one) => async () => one));
  }
  warnOfCutRelations(
    documents.map((document) => forEdges(settings, document)),
    learned,
    warn,
  );
  return lessons;
}

/** The document with the relations that are learned as edges. */
export function forEdges({ stanceWeight }: Definition["settings"], document: Document): Document {
  return stanceWeight > 0 ? withoutStanceLinks(document) : document;
}

async function goldPassages(
  definition: Definition,
  document: Document,
): Promise<{ passage: Passage; graph: Subgraph; gold: Gold }[]> {
  const components = document.components.toSorted(byPosition);
  const [whole, stances] = [forEdges(definition.settings, document), stancesOf(document)];
  const { passages } = await readPassages(document, components, definition.subwords, definition.limits);
  return passages.map((passage) => {
    const own = passage.given.map(({ index }) => components[index]);
    const graph = subgraph(whole, own);
    const sides = own.map(({ id }) => stances.get(id));
    return { passage, graph, gold: goldOf(definition, numbered(graph), sides) };
  });
}
