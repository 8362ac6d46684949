import type { Labels } from "../labels.ts";
import { MAX_COMPONENTS } from "../passages.ts";
import { SUBTASKS, type Subtask } from "./settings.ts";

/** One of the tokens that the method adds to BART's, as the paper spells it. An output is made of added tokens alone. */
export type AddedToken = string;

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

/** The token of a component by its number from 0. The paper counts from 1. */
export function componentToken(component: number): AddedToken {
  return `<AC_${component + 1}>`;
}

/** The number from 0 of a component's token; undefined for any other token. */
export function componentOf(token: AddedToken | undefined): number | undefined {
  const number = /^<AC_(\d+)>$/.exec(token ?? "")?.[1];
  return number === undefined ? undefined : Number(number) - 1;
}

/** Appendix A: a model of several subtasks has a query token for each. */
export function subtaskToken(subtask: Subtask): AddedToken {
  return `<q_${subtask}>`;
}

const FIXED: readonly AddedToken[] = [
  ...[END, PATH, ANSWER, NONE, SEPARATOR, QUERY, CONTEXT, NON_COMPONENT],
  ...Object.values(PLACES),
  ...SUBTASKS.map(subtaskToken),
  ...Array.from({ length: MAX_COMPONENTS }, (_, component) => componentToken(component)),
];

/** The token of a type or a relation. A corpus's own label never takes the place of another token. */
export function labelToken(label: string): AddedToken {
  const token = `<${label}>`;
  return FIXED.includes(token) || label.startsWith("label:") || componentOf(token) !== undefined
    ? `<label:${label}>`
    : token;
}

/** Every token of a model, in the order of its embeddings. Stored models rely on that order. */
export function addedTokensOf({ types, relations }: Labels): AddedToken[] {
  return [...FIXED, ...new Set([...types, ...relations].map(labelToken))];
}
