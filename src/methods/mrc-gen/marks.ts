import type { Labels } from "../labels.ts";
import { MAX_COMPONENTS } from "../passages.ts";
import { SUBTASKS, type Subtask } from "./settings.ts";

/** One of the tokens that the method adds to BART's, as the paper spells it. An output is made of marks alone. */
export type Mark = string;

export const QUERY = "<query>";
export const CONTEXT = "<context>";
export const NON_COMPONENT = "<non_AC>";
export const PATH = "<path>";
export const ANSWER = "<answer>";
/** The relation of a path's root. */
export const NONE = "<none>";
export const SEPARATOR = "|";
export const END = "</s>";
export const PLACES = { intro: "<intro>", body: "<body>", conclusion: "<conclusion>" };

/** The mark of a component by its number from 0. The paper counts from 1. */
export function componentMark(component: number): Mark {
  return `<AC_${component + 1}>`;
}

/** The number from 0 of a component's mark; undefined for any other mark. */
export function componentOf(mark: Mark | undefined): number | undefined {
  const number = /^<AC_(\d+)>$/.exec(mark ?? "")?.[1];
  return number === undefined ? undefined : Number(number) - 1;
}

/** Appendix A: a model of several subtasks has a query mark for each. */
export function subtaskMark(subtask: Subtask): Mark {
  return `<q_${subtask}>`;
}

const FIXED: readonly Mark[] = [
  ...[END, PATH, ANSWER, NONE, SEPARATOR, QUERY, CONTEXT, NON_COMPONENT],
  ...Object.values(PLACES),
  ...SUBTASKS.map(subtaskMark),
  ...Array.from({ length: MAX_COMPONENTS }, (_, component) => componentMark(component)),
];

/** The mark of a type or a relation. A corpus's own label never takes the place of another mark. */
export function labelMark(label: string): Mark {
  const mark = `<${label}>`;
  return FIXED.includes(mark) || label.startsWith("label:") || componentOf(mark) !== undefined
    ? `<label:${label}>`
    : mark;
}

/** Every mark of a model, in the order of its embeddings. Stored models rely on that order. */
export function marksOf({ types, relations }: Labels): Mark[] {
  return [...FIXED, ...new Set([...types, ...relations].map(labelMark))];
}
