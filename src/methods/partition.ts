/**
 * Cuts `items` into as few runs as keep each run's cost within `limit`, and makes the costliest run as cheap as it can
 * be. An item that is over the limit by itself has a run of its own.
 */
export function partition<T>(items: readonly T[], cost: (item: T) => number, limit: number): T[][] {
  const costs = items.map(cost);
  const startsWithin = (most: number): number[] => {
    const starts: number[] = [];
    let total = Number.POSITIVE_INFINITY;
    costs.forEach((next, index) => {
      total += next;
      if (total <= most) return;
      starts.push(index);
      total = next;
    });
    return starts;
  };
  const fewest = startsWithin(limit).length;
  let [low, high] = [0, limit];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (startsWithin(middle).length > fewest) low = middle + 1;
    else high = middle;
  }
  return startsWithin(high).map((start, run, starts) => items.slice(start, starts[run + 1]));
}
