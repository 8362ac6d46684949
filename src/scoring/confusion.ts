import type { Confusion, Tally } from "./tally.ts";

/** The cells of the tallies' confusion matrix that are not empty, in alphabetical order and with `null` last. */
export function confusionOf(tallies: readonly Tally[]): Confusion[] {
  const cells = new Map<string, Confusion>();
  for (const { confusions } of tallies) {
    for (const [key, cell] of confusions) cells.set(key, { ...cell, count: cell.count + (cells.get(key)?.count ?? 0) });
  }
  return [...cells.values()].sort((a, b) => byLabel(a.gold, b.gold) || byLabel(a.predicted, b.predicted));
}

function byLabel(a: string | null, b: string | null): number {
  if (a === b) return 0;
  return b === null || (a !== null && a < b) ? -1 : 1;
}
