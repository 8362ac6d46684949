// Which model is asked for which parts of an answer, and in what order.
import { GRAPH_PARTS, isGraphPart, isSpanPart, type Part, type Predictor } from "./method.ts";

/**
 * How much of a document is taken as known: nothing, the spans, or the spans and which links there are. With `sentences`,
 * their bounds are known, and no graph is asked for.
 */
export type Given = "text" | "spans" | "links" | "sentences";

/** One call of one model. */
export interface Stage {
  model: Predictor;
  wanted: Part[];
}

export interface Plan {
  stages: Stage[];
  /** The first stage finds the claims' stances, which the model that links them cannot. */
  carriesStances: boolean;
}

export function stagesFor(models: readonly Predictor[], given: Given, fallback?: Predictor): Plan {
  const all = fallback ? [fallback, ...models] : models;
  const isOpen = (part: Part): boolean => !isKnown(part, given);
  const stages = graphStages(all, GRAPH_PARTS.filter(isOpen));

  // Any other part joins its model's stage, so that the text is encoded once.
  for (const part of new Set(all.flatMap(({ parts }) => parts))) {
    const model = lastWith(all, part);
    if (!model || isGraphPart(part) || !isOpen(part)) continue;
    const stage = stages.find((one) => one.model === model);
    if (stage) stage.wanted.push(part);
    else stages.push({ model, wanted: [part] });
  }

  // A model that reads one paragraph at a time would let an opposing claim pass for the writer's own.
  const [finder, linker] = ["spans", "links"].map((part) => stages.find(({ wanted }) => wanted.includes(part)));
  const carriesStances = !!finder && finder.model !== fallback && !!linker?.model.byParagraph;
  if (carriesStances) finder.wanted.push("links");
  return { stages, carriesStances };
}

function isKnown(part: Part, given: Given): boolean {
  if (given === "sentences") return isGraphPart(part);
  return (given !== "text" && isSpanPart(part)) || (given === "links" && part === "links");
}

/** The parts of a graph build on each other, so only neighbours that one model gives share a stage. */
function graphStages(models: readonly Predictor[], parts: readonly Part[]): Stage[] {
  const stages: Stage[] = [];
  for (const part of parts) {
    const last = stages.at(-1);
    // Links that came with types are typed again only by a model that is named later.
    const isTyped = part === "linkTypes" && last?.wanted.includes("links") && last.model.typesItsLinks;
    const model = lastWith(last && isTyped ? models.slice(models.indexOf(last.model) + 1) : models, part);
    if (model && model === last?.model) last.wanted.push(part);
    else if (model) stages.push({ model, wanted: [part] });
  }
  return stages;
}

function lastWith(models: readonly Predictor[], part: Part): Predictor | undefined {
  return models.findLast(({ parts }) => parts.includes(part));
}
