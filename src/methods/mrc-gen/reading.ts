import type { Mention } from "../numbered.ts";
import { type Form, inAnswer } from "./grammar.ts";
import { ANSWER, componentOf, END, labelMark, type Mark, SEPARATOR } from "./marks.ts";

// Section 3.4, inference: from a decoded sequence back to labels.

/** Marks that were written, with the probability of each. */
export interface Written {
  marks: Mark[];
  probabilities: number[];
}

export interface Reading {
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

export function readOutput(form: Form, { marks, probabilities }: Written): Reading {
  const { query, labels, size } = form;
  const answerAt = marks.includes(ANSWER) ? marks.indexOf(ANSWER) : marks.length;
  const answer = marks.slice(answerAt + 1);
  const probability = (at: number): number => probabilities[answerAt + 1 + at];
  const valid = answer.at(-1) === END && answer.every((mark, at) => inAnswer(form, answer.slice(0, at)).includes(mark));

  const groups: number[][] = [[]];
  for (const mark of marks.slice(0, answerAt)) {
    const component = componentOf(mark);
    if (mark === SEPARATOR) groups.push([]);
    else if (component !== undefined && component < size) groups[groups.length - 1].push(component);
  }

  const classes = query.subtask === "acc" ? labels.types : labels.relations;
  const labelAt = (at: number): string | undefined => classes.find((label) => labelMark(label) === answer[at]);
  const sources = (valid ? answer : []).flatMap((mark, at) => {
    const component = componentOf(mark);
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
