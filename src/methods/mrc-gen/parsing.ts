import type { Mention } from "../numbered.ts";
import { type AddedToken, ANSWER, componentOf, END, labelToken, SEPARATOR } from "./added-tokens.ts";
import { type Form, inAnswer } from "./grammar.ts";

// Section 3.4, inference: from a decoded sequence back to labels.

/** Added tokens that were written, with the probability of each. */
export interface Written {
  added: AddedToken[];
  probabilities: number[];
}

export interface ParsedOutput {
  /** The components written before the answer: one group for a path, and one for each link or layer of a graph. */
  groups: number[][];
  /** Whether the answer was well formed. If not, it is the commonest label or no link, as in the authors' code. */
  valid: boolean;
  /** The answer to ACC or ARC. */
  label: string;
  confidence: number;
  /** The answer to ARI or ARIC, in the order in which it was written. */
  sources: (Mention & { confidence: number })[];
}

export function parseOutput(form: Form, { added, probabilities }: Written): ParsedOutput {
  const { query, labels, size } = form;
  const answerAt = added.includes(ANSWER) ? added.indexOf(ANSWER) : added.length;
  const answer = added.slice(answerAt + 1);
  const probability = (at: number): number => probabilities[answerAt + 1 + at];
  const valid =
    answer.at(-1) === END && answer.every((token, at) => inAnswer(form, answer.slice(0, at)).includes(token));

  const groups: number[][] = [[]];
  for (const token of added.slice(0, answerAt)) {
    const component = componentOf(token);
    if (token === SEPARATOR) groups.push([]);
    else if (component !== undefined && component < size) groups[groups.length - 1].push(component);
  }

  const classes = query.subtask === "acc" ? labels.types : labels.relations;
  const labelAt = (at: number): string | undefined => classes.find((label) => labelToken(label) === answer[at]);
  const sources = (valid ? answer : []).flatMap((token, at) => {
    const component = componentOf(token);
    if (component === undefined) return [];
    if (query.subtask === "ari") return { component, confidence: probability(at) };
    return { component, relation: labelAt(at - 1), confidence: probability(at - 1) * probability(at) };
  });
  return {
    groups: groups.filter(({ length }) => length > 0),
    valid,
    label: (valid ? labelAt(0) : undefined) ?? classes[0],
    confidence: valid ? probability(0) : 0,
    sources,
  };
}
