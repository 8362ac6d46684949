import {
  byPosition,
  type Component,
  createDocument,
  type Document,
  type Relation,
  totalInvalidAnswers,
  UNKNOWN,
} from "../document/document.ts";
import { GRAPH_PARTS, type Part, type Prediction, type Predictor } from "./method.ts";
import { withStancesOf } from "./one-pass/stances.ts";

/**
 * How much of a document is taken as known: nothing, the spans, or the spans and which links there are. With `sentences`,
 * their bounds are known, and only their roles are asked for.
 */
export type Given = "text" | "spans" | "links" | "sentences";

/**
 * One graph from the answers of several models. Each part comes from the last of `models` that can find it, else from
 * `fallback`. What the fallback's decoder wrote is left out, so that generated paths are those of the models asked for.
 */
export async function assemble(
  models: readonly Predictor[],
  input: Document,
  given: Given,
  fallback?: Predictor,
): Promise<Prediction> {
  const stages: { model: Predictor; wanted: Part[] }[] = [];
  for (const part of given === "sentences" ? [] : GRAPH_PARTS) {
    if ((part === "spans" && given !== "text") || (part === "links" && given === "links")) continue;
    const last = stages.at(-1);
    const typedAlready = part === "linkTypes" && last?.wanted.includes("links") && last.model.typesItsLinks;
    const candidates =
      last && typedAlready ? models.slice(models.indexOf(last.model) + 1) : [fallback ?? [], models].flat();
    const model = candidates.findLast(({ parts }) => parts.includes(part));
    if (model && model === last?.model) last.wanted.push(part);
    else if (model) stages.push({ model, wanted: [part] });
  }
  const forRoles = [fallback ?? [], models].flat().findLast(({ parts }) => parts.includes("roles"));
  const shared = stages.find(({ model }) => model === forRoles);
  if (shared) shared.wanted.push("roles");
  else if (forRoles) stages.push({ model: forRoles, wanted: ["roles"] });

  // Without the stances that the finder of spans knows, an opposing claim would pass for the writer's own.
  const [finder, linker] = (["spans", "links"] as const).map((part) =>
    stages.find(({ wanted }) => wanted.includes(part)),
  );
  const keepsStances = finder && finder.model !== fallback && linker?.model.byParagraph;
  if (keepsStances) finder.wanted.push("links");

  let graph: Prediction = known(input, given);
  let first: Prediction | undefined;
  const blank = { ...createDocument(input.id, input.text, input.meta), headings: input.headings };
  for (const { model, wanted } of stages) {
    const found = await model.predict({ ...blank, ...graph }, wanted);
    graph = merged(graph, model === fallback ? withoutGenerated(found) : found, wanted);
    first ??= graph;
  }
  return keepsStances && first ? withStancesOf(first, graph) : graph;
}

/** What is given, and nothing else of the input's graph: its ids could tell the order in which it was annotated. */
function known({ text, sentences, components, relations }: Document, given: Given): Prediction {
  if (given === "sentences")
    return { sentences: sentences.map(({ start, end }) => ({ start, end })), components: [], relations: [] };
  const spans = given === "text" ? [] : components.toSorted(byPosition);
  const idOf = new Map(spans.map(({ id }, index) => [id, `C${index + 1}`]));
  const links =
    given === "links"
      ? relations.map(({ from, to }) => ({ from: idOf.get(from) ?? "", to: idOf.get(to) ?? "", type: UNKNOWN }))
      : [];
  return {
    sentences: [],
    components: spans.map(({ start, end }, index) => ({
      id: `C${index + 1}`,
      start,
      end,
      text: text.slice(start, end),
      type: UNKNOWN,
    })),
    relations: [...new Map(links.map((link) => [keyOf(link), link])).values()],
  };
}

function merged(before: Prediction, found: Prediction, wanted: readonly Part[]): Prediction {
  const sentences = wanted.includes("roles") || before.sentences.length === 0 ? found.sentences : before.sentences;
  if (wanted.every((part) => part === "roles"))
    return { ...before, ...(found.headings && { headings: found.headings }), sentences };
  const components = found.components.map((component, index): Component => {
    const earlier = wanted.includes("spans") ? component : before.components[index];
    const { type, confidence } = wanted.includes("types") ? component : earlier;
    return { ...earlier, ...component, type, confidence };
  });
  const typed = new Map(found.relations.map((relation) => [keyOf(relation), relation]));
  const withType = (link: Relation): Relation => {
    const own = typed.get(keyOf(link));
    return own ? { ...own, confidence: (link.confidence ?? 1) * (own.confidence ?? 1) } : link;
  };
  const earlierLinks = wanted.includes("linkTypes") ? before.relations.map(withType) : before.relations;
  return {
    ...found,
    sentences,
    components,
    relations: wanted.includes("links") ? found.relations : earlierLinks,
    ...totalInvalidAnswers([before, found]),
  };
}

function withoutGenerated(found: Prediction): Prediction {
  return { ...found, components: found.components.map(({ generatedPath: _, ...component }) => component) };
}

function keyOf({ from, to }: Relation): string {
  return `${from} ${to}`;
}
