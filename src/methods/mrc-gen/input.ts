import { type AddedToken, CONTEXT, componentToken, NON_COMPONENT, QUERY, subtaskToken } from "./added-tokens.ts";
import type { Subtask } from "./settings.ts";
import type { Unit } from "./units.ts";

// Section 3.1: the input sequence.

/** One of BART's own tokens, by its id, or an added token. */
export type Piece = number | AddedToken;

export interface Query {
  subtask: Subtask;
  /** The component that is asked about. For ARC, the source of the link. */
  component: number;
  /** For ARC, the target of the link. */
  target?: number;
}

/** Equation 1: the text, with `<AC_i>` before each component and `<non_AC>` before each stretch outside them. */
export function contextOf({ ids, ranges, place }: Unit): Piece[] {
  const inside = new Uint8Array(ids.length);
  const opening: AddedToken[][] = ids.map(() => []);
  ranges.forEach(({ first, end }, component) => {
    inside.fill(1, first, end);
    opening[first].push(componentToken(component));
  });
  const text = ids.flatMap((id, at) => [...(!inside[at] && inside[at - 1] !== 0 ? [NON_COMPONENT] : opening[at]), id]);
  return place ? [place, ...text] : text;
}

/**
 * Equations 2 and 3: `<query>` Q `<context>` C, in at most `room` pieces. Q is one component or, for ARC, two. It only
 * repeats words of the context, so it is what gives way if the input would be too long.
 */
export function inputOf(unit: Unit, query: Query, { room, multiTask }: { room: number; multiTask: boolean }): Piece[] {
  const context = contextOf(unit);
  const asked = query.target === undefined ? [query.component] : [query.component, query.target];
  const share = Math.max(0, Math.floor((room - context.length - 2) / asked.length) - 1);
  const words = asked.flatMap((component) => {
    const { first, end } = unit.ranges[component];
    return [componentToken(component), ...unit.ids.slice(first, Math.min(end, first + share))];
  });
  return [multiTask ? subtaskToken(query.subtask) : QUERY, ...words, CONTEXT, ...context];
}
