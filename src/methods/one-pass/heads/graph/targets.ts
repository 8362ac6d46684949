import { BLOCKED } from "../../../../nn/layers.ts";
import type { Random } from "../../../../random.ts";
import type { Feeds, Tensors } from "../../../../tensor/program.ts";
import { product } from "../../../../tensor/shape.ts";
import { floats } from "../../../../tensor/tensor.ts";
import type { Mention, NumberedGraph } from "../../../numbered.ts";
import type { Passage } from "../../../passages.ts";
import { STANCE_WEIGHTS, STANCES } from "../../../stances.ts";
import { choiceOf, stepOf } from "./decoder.ts";
import type { GraphDefinition } from "./definition.ts";
import { Draft, type Output, type Step, stepsOf } from "./output.ts";
import { BEGIN, BEGIN_WEIGHT, OUTSIDE, placeOfTag, rowsOf, TAGS, tagsOf } from "./tags.ts";

// The loss is a sum of cross-entropies. Each target holds, at the right class, the weight of that item in the sum:
//   types + pairs + decoderWeight ((1 - lambda) path + lambda answer) + tagWeight tags + stanceWeight stances

export type TargetInputs = Tensors<
  "tagTargets" | "typeTargets" | "stanceTargets" | "pairTargets" | "stepTargets" | "forbidden"
>;

/** A text has about one component to this many tokens. */
const SPAN_TOKENS = 25;

/** The right graph of one passage. Components are numbered in text order. */
export interface Gold {
  types: number[];
  /** Undefined for a component whose stance is not known. */
  stances: (number | undefined)[];
  /** [source][target]: 0 for no relation, else 1 + the label's index. */
  pairs: number[][];
  /** With the answers in text order. */
  outputs: Output[];
  /** False for a corpus that has components and no relations at all. It teaches nothing of links. */
  knowsLinks: boolean;
}

export function targetInputs({ labels, settings }: GraphDefinition): TargetInputs {
  const relations = 1 + labels.relations.length;
  return {
    tagTargets: floats("tokens", rowsOf(settings.chain), TAGS),
    typeTargets: floats("n", labels.types.length),
    stanceTargets: floats("n", STANCES.length),
    pairTargets: floats("n", "n", relations),
    stepTargets: floats("n", "steps", product([relations, "n"])),
    forbidden: floats("n", "steps", product([relations, "n"])),
  };
}

export function goldOf(
  { labels, settings }: GraphDefinition,
  { types, paths, answers }: NumberedGraph,
  known: Pick<Gold, "stances" | "knowsLinks">,
): Gold {
  // The root of a path has no relation, and so no place among the labels: that makes it 0.
  const step = ({ component, relation = "" }: Mention): Step => ({
    component,
    relation: 1 + labels.relations.indexOf(relation),
  });
  const outputs = types.map((_, query) => ({
    query,
    path: settings.path ? paths[query].map(step) : [],
    answer: answers[query].map(step),
  }));
  const pairs = types.map(() => types.map(() => 0));
  for (const { query, answer } of outputs)
    for (const { component, relation } of answer) pairs[component][query] = relation;
  return { types: types.map((type) => labels.types.indexOf(type)), pairs, outputs, ...known };
}

/** An answer is a set, so it is learned in either direction (MRC-GEN, section 3.3). */
export function inEitherDirection(outputs: readonly Output[], random: Random): Output[] {
  return outputs.map((output) => (random.below(2) ? output : { ...output, answer: output.answer.toReversed() }));
}

/** `n` and `steps` are the sizes of the run, which has room for one component even if the passage has none. */
export function targetFeeds(
  { settings, labels }: GraphDefinition,
  passage: Passage,
  { types, stances, pairs, outputs, knowsLinks }: Gold,
  { n, steps }: { n: number; steps: number },
): Feeds<TargetInputs> {
  const relations = 1 + labels.relations.length;
  const typeTargets = new Float32Array(n * labels.types.length);
  const pairTargets = new Float32Array(n * n * relations);
  types.forEach((type, source) => {
    typeTargets[source * labels.types.length + type] = 1 / n;
    pairs[source].forEach((relation, target) => {
      const weight = [1, settings.linkWeight][relation] ?? settings.rareLinkWeight;
      if (knowsLinks && target !== source) pairTargets[(source * n + target) * relations + relation] = weight / n;
    });
  });

  const stanceTargets = new Float32Array(n * STANCES.length);
  stances.forEach((stance, component) => {
    if (stance !== undefined)
      stanceTargets[component * STANCES.length + stance] = (settings.stanceWeight * STANCE_WEIGHTS[stance]) / n;
  });

  const choices = relations * n;
  const stepTargets = new Float32Array(n * steps * choices);
  const forbidden = new Float32Array(stepTargets.length);
  const answerShare = settings.path ? settings.lambda : 1;
  const perPathStep = (1 - answerShare) / outputs.reduce((all, { path }) => all + path.length, 0);
  const perAnswerStep = answerShare / outputs.reduce((all, { answer }) => all + answer.length + 1, 0);
  for (const output of knowsLinks ? outputs : []) {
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
  return { tagTargets: tagTargets(settings, passage), typeTargets, stanceTargets, pairTargets, stepTargets, forbidden };
}

function tagTargets({ chain, tagWeight }: GraphDefinition["settings"], { tokens, given }: Passage): Float32Array {
  const tags = tagsOf(tokens.length, given);
  const beginWeight = chain ? 1 : BEGIN_WEIGHT;
  // In a chain nearly all the loss falls at the ends of spans, so it is a mean over spans' worth of tokens.
  const total = chain ? tags.length / SPAN_TOKENS : tags.length + (beginWeight - 1) * given.length;
  const targets = new Float32Array(tags.length * rowsOf(chain) * TAGS);
  tags.forEach((tag, token) => {
    const place = placeOfTag(chain, token, tags[token - 1] ?? OUTSIDE, tag);
    targets[place] = (tagWeight * (tag === BEGIN ? beginWeight : 1)) / total;
  });
  return targets;
}
