import type { Component, Document } from "../../document/document.ts";
import { strictPaths } from "../../document/graph.ts";
import { BLOCKED } from "../../nn/layers.ts";
import type { Random } from "../../random.ts";
import type { Feeds, Tensors } from "../../tensor/program.ts";
import { product } from "../../tensor/shape.ts";
import { floats } from "../../tensor/tensor.ts";
import { choiceOf, stepOf } from "./decoder.ts";
import type { Definition } from "./definition.ts";
import { Draft, type Output, stepsOf } from "./output.ts";
import type { Passage } from "./passages.ts";
import { BEGIN, TAGS, tagsOf } from "./tags.ts";

// The loss is a sum of cross-entropies. Each target holds, at the right class, the weight of that item in the sum:
//   types + pairs + decoderWeight ((1 - lambda) path + lambda answer) + tagWeight tags

/** Starts are few among the tags, and a missed one loses a whole component. */
const BEGIN_WEIGHT = 3;

export type TargetInputs = Tensors<"tagTargets" | "typeTargets" | "pairTargets" | "stepTargets" | "forbidden">;

/** The right graph of one passage. Components are numbered in text order. */
export interface Gold {
  types: number[];
  /** [source][target]: 0 for no relation, else 1 + the label's index. */
  pairs: number[][];
  /** With the answers in text order. */
  outputs: Output[];
}

export function targetInputs({ labels }: Definition): TargetInputs {
  const relations = 1 + labels.relations.length;
  return {
    tagTargets: floats("tokens", TAGS),
    typeTargets: floats("n", labels.types.length),
    pairTargets: floats("n", "n", relations),
    stepTargets: floats("n", "steps", product([relations, "n"])),
    forbidden: floats("n", "steps", product([relations, "n"])),
  };
}

/** The graph among `components`, which are in text order. Relations that leave them are not part of it. */
export function goldOf({ labels, settings }: Definition, document: Document, components: readonly Component[]): Gold {
  const indexOf = new Map(components.map(({ id }, index) => [id, index]));
  const relations = document.relations.filter(({ from, to }) => indexOf.has(from) && indexOf.has(to));
  const pairs = components.map(() => components.map(() => 0));
  const at = (id: string): number => indexOf.get(id) ?? 0;
  for (const { from, to, type } of relations) pairs[at(from)][at(to)] = 1 + labels.relations.indexOf(type);

  const paths = strictPaths({ components, relations });
  const outputs = components.map(({ id }, query): Output => {
    const route = settings.path ? (paths.get(id) ?? []).map(at) : [];
    return {
      query,
      path: route.map((component, step) => ({
        component,
        relation: step === 0 ? 0 : pairs[component][route[step - 1]],
      })),
      answer: pairs
        .map((row, component) => ({ component, relation: row[query] }))
        .filter(({ relation }) => relation > 0),
    };
  });
  return { types: components.map(({ type }) => labels.types.indexOf(type)), pairs, outputs };
}

/** An answer is a set, so it is learned in either direction (MRC-GEN, section 3.3). */
export function inEitherDirection(outputs: readonly Output[], random: Random): Output[] {
  return outputs.map((output) => (random.below(2) ? output : { ...output, answer: output.answer.toReversed() }));
}

/** `n` and `steps` are the sizes of the run, which has room for one component even if the passage has none. */
export function targetFeeds(
  { settings, labels }: Definition,
  passage: Passage,
  { types, pairs, outputs }: Gold,
  { n, steps }: { n: number; steps: number },
): Feeds<TargetInputs> {
  const tags = tagsOf(passage.tokens.length, passage.given);
  const tagTotal = tags.length + (BEGIN_WEIGHT - 1) * passage.given.length;
  const tagTargets = new Float32Array(tags.length * TAGS);
  tags.forEach((tag, token) => {
    tagTargets[token * TAGS + tag] = (settings.tagWeight * (tag === BEGIN ? BEGIN_WEIGHT : 1)) / tagTotal;
  });

  const relations = 1 + labels.relations.length;
  const typeTargets = new Float32Array(n * labels.types.length);
  const pairTargets = new Float32Array(n * n * relations);
  types.forEach((type, source) => {
    typeTargets[source * labels.types.length + type] = 1 / n;
    pairs[source].forEach((relation, target) => {
      const weight = [1, settings.linkWeight][relation] ?? settings.rareLinkWeight;
      if (target !== source) pairTargets[(source * n + target) * relations + relation] = weight / n;
    });
  });

  const choices = relations * n;
  const stepTargets = new Float32Array(n * steps * choices);
  const forbidden = new Float32Array(stepTargets.length);
  const answerShare = settings.path ? settings.lambda : 1;
  const perPathStep = (1 - answerShare) / outputs.reduce((all, { path }) => all + path.length, 0);
  const perAnswerStep = answerShare / outputs.reduce((all, { answer }) => all + answer.length + 1, 0);
  for (const output of outputs) {
    const draft = new Draft(output.query, settings.path);
    stepsOf(output).forEach((step, index) => {
      const row = (output.query * steps + index) * choices;
      stepTargets[row + choiceOf(step, n)] =
        settings.decoderWeight * (draft.phase === "path" ? perPathStep : perAnswerStep);
      for (let choice = 0; choice < choices; choice++)
        if (!draft.allows(stepOf(choice, n))) forbidden[row + choice] = BLOCKED;
      draft.write(step);
    });
  }
  return { tagTargets, typeTargets, pairTargets, stepTargets, forbidden };
}
