import type { Component, Document, Relation } from "../../document/document.ts";
import { AcyclicGraph } from "../../document/graph.ts";
import { BartGenerator } from "../../nn/bart-generator.ts";
import { GRAPH_PARTS, givenLinks, type Model, type Part, type Prediction, type Predictor } from "../method.ts";
import { type Subgraph, subgraph } from "../numbered.ts";
import { ask } from "./decoding.ts";
import { type Definition, definitionOf } from "./definition.ts";
import type { Query } from "./input.ts";
import type { ParsedOutput } from "./parsing.ts";
import type { Subtask } from "./settings.ts";
import { unitsOf } from "./units.ts";

// Figure 1: the whole graph, once every component has been a query.

const GRAPH_PARTS_OF: Record<Subtask, Part[]> = { acc: ["types"], ari: ["links"], arc: ["linkTypes"], aric: ["links"] };
const SCORES = { acc: "ACC", ari: "ARI", arc: "ARC", aric: "ARIC" } as const;

export async function createPredictor(model: Model, learning?: ReadonlySet<string>): Promise<Predictor> {
  const definition = definitionOf(model);
  const scope = definition.bartIn(definition.scope({ changes: (name) => !!learning?.has(name) }));
  const generator = await BartGenerator.compile(scope, definition.config);
  const { subtasks } = definition.profile;
  return {
    parts: GRAPH_PARTS.filter((part) => subtasks.some((subtask) => GRAPH_PARTS_OF[subtask].includes(part))),
    typesItsLinks: subtasks.includes("aric"),
    byParagraph: definition.byParagraph,
    subtasks: subtasks.map((subtask) => SCORES[subtask]),
    predict: (document, wanted) => predict(generator, definition, document, wanted),
  };
}

async function predict(
  generator: BartGenerator,
  definition: Definition,
  document: Document,
  wanted: readonly Part[],
): Promise<Prediction> {
  const { units, structure } = await unitsOf(document, document.components, definition);
  const links = givenLinks(document, wanted) ?? [];
  const graphs: Subgraph[] = [];
  let invalidAnswers = 0;
  for (const unit of units) {
    const counting = async (queries: Query[]): Promise<ParsedOutput[]> => {
      const parsed = await ask(generator, definition, unit, queries);
      invalidAnswers += parsed.filter(({ valid }) => !valid).length;
      return parsed;
    };
    let graph = subgraph({ components: [], relations: links }, unit.components);
    for (const subtask of definition.profile.subtasks) {
      if (!GRAPH_PARTS_OF[subtask].some((part) => wanted.includes(part))) continue;
      graph = await (subtask === "arc"
        ? typeLinks(graph, counting, definition)
        : askEach(subtask, graph, counting, definition));
    }
    graphs.push(graph);
  }
  return {
    ...structure,
    components: graphs.flatMap(({ components }) => components),
    relations: graphs.flatMap(({ relations }) => relations),
    ...(!definition.settings.constrained && { invalidAnswers }),
  };
}

type Ask = (queries: Query[]) => Promise<ParsedOutput[]>;

/** The unary queries: ACC gives each component its type, and ARI or ARIC the links that point at it. */
async function askEach(
  subtask: Subtask,
  graph: Subgraph,
  ask: Ask,
  { reasoning, labels }: Definition,
): Promise<Subgraph> {
  const parsed = await ask(graph.components.map((_, component) => ({ subtask, component })));
  const idOf = (component: number): string => graph.components[component].id;
  const components = parsed.map(({ groups, label, confidence, sources }, index): Component => {
    const written = groups.map((group) => group.map(idOf));
    return {
      ...graph.components[index],
      ...(subtask === "acc"
        ? { type: label, confidence }
        : { generatedAnswer: sources.map(({ component }) => idOf(component)) }),
      ...(reasoning === "path" && { generatedPath: written.flat() }),
      ...((reasoning === "adjacency" || reasoning === "topological") && {
        generatedGraph: { form: reasoning, groups: written },
      }),
    };
  });
  if (subtask === "acc") return { ...graph, components };

  const links = parsed.flatMap(({ sources }, target) =>
    sources.map(({ component, relation = labels.relations[0], confidence }) => ({
      from: idOf(component),
      to: idOf(target),
      type: relation,
      confidence,
    })),
  );
  // Queries are answered apart, so their links can form a cycle. It loses its least sure link.
  const acyclic = new AcyclicGraph<string>();
  const kept = new Set(
    links.toSorted((a, b) => b.confidence - a.confidence).filter(({ from, to }) => acyclic.tryLink(from, to)),
  );
  return { components, relations: links.filter((link) => kept.has(link)) };
}

/** The binary queries: ARC gives each link its type. */
async function typeLinks({ components, relations }: Subgraph, ask: Ask, { reasoning }: Definition): Promise<Subgraph> {
  const numberOf = (id: string): number => components.findIndex((component) => component.id === id);
  const parsed = await ask(
    relations.map(({ from, to }) => ({ subtask: "arc", component: numberOf(from), target: numberOf(to) })),
  );
  const typed = parsed.map(
    ({ groups, label, confidence }, index): Relation => ({
      ...relations[index],
      type: label,
      confidence: confidence * (relations[index].confidence ?? 1),
      ...(reasoning === "path" && { generatedPath: groups.flat().map((component) => components[component].id) }),
    }),
  );
  return { components, relations: typed };
}
