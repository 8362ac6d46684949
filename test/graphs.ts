/**
 * By brute force: of all sets of `links` such as "01" among three components that have no cycle, the one with the best
 * link, then the best second link, and so on.
 */
export function bestGraph(links: string[], score: (link: string) => number, oneParent: boolean): string[] {
  const ranked = links.toSorted((a, b) => score(a) - score(b));
  const orders = ["012", "021", "102", "120", "201", "210"];
  const isAllowed = (set: string[]) =>
    orders.some((order) => set.every(([from, to]) => order.indexOf(from) < order.indexOf(to))) &&
    !(oneParent && new Set(set.map(([from]) => from)).size < set.length);
  // A set's number has a bit for each link, the best link's highest.
  const sets = Array.from({ length: 2 ** ranked.length }, (_, bits) => ranked.filter((_, at) => bits & (1 << at)));
  return sets.findLast(isAllowed).sort();
}
