// One answer from several models. MRC-GEN has a model for each subtask, so a graph may pass through four of them.
import { unannotated } from "../document/annotations.ts";
import {
  byPosition,
  type Component,
  type Document,
  type Relation,
  totalInvalidAnswers,
  UNKNOWN,
} from "../document/document.ts";
import { isGraphPart, type Part, type Prediction, type Predictor } from "./method.ts";
import { type Given, stagesFor } from "./stages.ts";
import { withStancesOf } from "./stances.ts";

/** Each part comes from the last of `models` that can find it, else from `fallback`. */
export async function assemble(
  models: readonly Predictor[],
  input: Document,
  given: Given,
  fallback?: Predictor,
): Promise<Prediction> {
  const { stages, carriesStances } = stagesFor(models, given, fallback);
  const answers = [givenPartOf(input, given)];
  for (const { model, wanted } of stages) {
    const before = answers[answers.length - 1];
    const found = await model.predict({ ...unannotated(input), ...before }, wanted);
    // Generated paths are to be those of the models that were asked for.
    answers.push(withFound(before, model === fallback ? withoutGeneratedPaths(found) : found, wanted));
  }
  const last = answers[answers.length - 1];
  return carriesStances ? withStancesOf(answers[1], last) : last;
}

/** What is given, and nothing else of the input. Components get new ids, as theirs could tell the annotator's order. */
function givenPartOf({ text, sentences, components, relations, layers }: Document, given: Given): Prediction {
  const nothing: Prediction = { sentences: [], components: [], relations: [] };
  if (given === "text") return nothing;
  if (given === "sentences") return { ...nothing, sentences: sentences.map(({ start, end }) => ({ start, end })) };

  const ordered = components.toSorted(byPosition);
  const newId = new Map(ordered.map(({ id }, index) => [id, `C${index + 1}`]));
  const links = relations.map(({ from, to }) => ({
    from: newId.get(from) ?? "",
    to: newId.get(to) ?? "",
    type: UNKNOWN,
  }));
  const bareLayers = Object.entries(layers ?? {}).map(([name, { spans }]) => [
    name,
    { spans: spans.toSorted(byPosition).map(({ id, start, end, type }) => ({ id, start, end, type })) },
  ]);
  return {
    ...nothing,
    components: ordered.map(({ start, end }, index) => {
      return { id: `C${index + 1}`, start, end, text: text.slice(start, end), type: UNKNOWN };
    }),
    relations: given === "links" ? [...byEnds(links).values()] : [],
    ...(layers && { layers: Object.fromEntries(bareLayers) }),
  };
}

/** The answer so far, with the `wanted` parts taken from what a model `found`. */
function withFound(before: Prediction, found: Prediction, wanted: readonly Part[]): Prediction {
  const hasNewSentences = wanted.includes("roles") || before.sentences.length === 0;
  return {
    ...before,
    ...found,
    sentences: hasNewSentences ? found.sentences : before.sentences,
    components: wanted.some(isGraphPart) ? componentsAfter(before, found, wanted) : before.components,
    relations: relationsAfter(before, found, wanted),
    ...totalInvalidAnswers([before, found]),
  };
}

/** A component keeps its type unless types were wanted, and gains what this model's decoder wrote of it. */
function componentsAfter(before: Prediction, found: Prediction, wanted: readonly Part[]): Component[] {
  if (wanted.includes("spans")) return found.components;
  return found.components.map((component, index) => {
    const { type, confidence } = wanted.includes("types") ? component : before.components[index];
    return { ...before.components[index], ...component, type, confidence };
  });
}

/** A link that one model found and another typed is as sure as the two together. */
function relationsAfter(before: Prediction, found: Prediction, wanted: readonly Part[]): Relation[] {
  if (wanted.includes("links")) return found.relations;
  if (!wanted.includes("linkTypes")) return before.relations;
  const typed = byEnds(found.relations);
  return before.relations.map((link) => {
    const own = typed.get(endsOf(link));
    return own ? { ...own, confidence: (link.confidence ?? 1) * (own.confidence ?? 1) } : link;
  });
}

function withoutGeneratedPaths(found: Prediction): Prediction {
  return { ...found, components: found.components.map(({ generatedPath: _, ...component }) => component) };
}

function byEnds(links: readonly Relation[]): Map<string, Relation> {
  return new Map(links.map((link) => [endsOf(link), link]));
}

function endsOf({ from, to }: Relation): string {
  return `${from} ${to}`;
}
