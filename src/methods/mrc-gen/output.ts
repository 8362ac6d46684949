import type { GraphListing } from "../../document/document.ts";
import { listGraph } from "../../document/graph.ts";
import { type Mention, numbered, type Subgraph } from "../numbered.ts";
import { type AddedToken, ANSWER, componentToken, END, labelToken, NONE, PATH, SEPARATOR } from "./added-tokens.ts";
import type { Query } from "./input.ts";
import type { MrcGenSettings, Subtask } from "./settings.ts";

// Section 3.2, with 3.3 and Appendix B: the output sequence.

/** What is written before the answer. */
export type Reasoning = "nothing" | "path" | GraphListing["form"];

export function reasoningOf({ path, graph }: Pick<MrcGenSettings, "path" | "graph">): Reasoning {
  if (graph !== "none") return graph;
  return path ? "path" : "nothing";
}

/** Equation 4, in the two parts that the loss weighs apart: `<path>` P, and `<answer>` A `</s>`. */
export interface Output {
  path: AddedToken[];
  answer: AddedToken[];
}

/** A question about a gold graph, and the outputs that are right for it. */
export interface TrainingQuery {
  query: Query;
  outputs: Output[];
}

/** One query for each component or, for ARC, for each link. The components are in text order. */
export function trainingQueriesOf(
  graph: Subgraph,
  subtask: Subtask,
  reasoning: Reasoning,
  twoDirections: boolean,
): TrainingQuery[] {
  const { types, paths, answers } = numbered(graph);
  // Table 1: only ARIC writes each component's relation before it.
  const spell = (mentions: readonly Mention[]): AddedToken[] =>
    mentions.flatMap(({ component, relation }) => [
      ...(subtask === "aric" ? [relation === undefined ? NONE : labelToken(relation)] : []),
      componentToken(component),
    ]);
  const whole = reasoning === "adjacency" || reasoning === "topological" ? spellGraph(graph, reasoning) : undefined;
  const asked = (query: Query, ...right: AddedToken[][]): TrainingQuery => {
    const path = reasoning === "nothing" ? [] : [PATH, ...(whole ?? spell(paths[query.component]))];
    return { query, outputs: right.map((answer) => ({ path, answer: [ANSWER, ...answer, END] })) };
  };

  return answers.flatMap((sources, component) => {
    if (subtask === "acc") return asked({ subtask, component }, [labelToken(types[component])]);
    if (subtask === "arc") {
      return sources.map(({ component: source, relation = "" }) =>
        asked({ subtask, component: source, target: component }, [labelToken(relation)]),
      );
    }
    // Section 3.3: the answer is a set, so it is also learned in reverse.
    const orders = twoDirections && sources.length > 1 ? [sources, sources.toReversed()] : [sources];
    return asked({ subtask, component }, ...orders.map(spell));
  });
}

/** Equations 9 and 10: the layers, or the links, with `|` between them. */
function spellGraph(graph: Subgraph, form: GraphListing["form"]): AddedToken[] {
  const tokenOf = new Map(graph.components.map(({ id }, component) => [id, componentToken(component)]));
  return listGraph(graph, form).groups.flatMap((group, index) => [
    ...(index > 0 ? [SEPARATOR] : []),
    ...group.flatMap((id) => tokenOf.get(id) ?? []),
  ]);
}
