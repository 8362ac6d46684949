/** `count` cases out of `of`, which is never 0. */
export interface Share {
  percent: number;
  count: number;
  of: number;
}

/** How many of the outcomes are true. Undefined if there are none. */
export function shareOf(outcomes: readonly boolean[]): Share | undefined {
  const count = outcomes.filter(Boolean).length;
  return outcomes.length === 0 ? undefined : { percent: (100 * count) / outcomes.length, count, of: outcomes.length };
}
