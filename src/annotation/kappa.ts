export interface Kappa {
  /** The items that have at least two labels. */
  items: number;
  /** The share of the pairs of labels on an item that agree, averaged over the items. */
  observed: number;
  /** What that share would be by chance. */
  expected: number;
  /** Null where it is not defined: with no item, or with one label only. */
  kappa: number | null;
  /** Each label's share of all that were given, and the kappa of it against the rest. */
  labels: { label: string; share: number; kappa: number | null }[];
}

/**
 * Fleiss (1971), from the labels given to each item. Every item weighs the same, however many labelled it, so with none
 * missing these are his formulas:
 *
 *     observed = mean over i of Σ_j n_ij (n_ij - 1) / (n_i (n_i - 1))      expected = Σ_j p_j²
 *     kappa_j = 1 - mean over i of [n_ij (n_i - n_ij) / (n_i (n_i - 1))] / (p_j (1 - p_j))
 */
export function fleissKappa(ratings: readonly (readonly string[])[]): Kappa {
  const items = ratings.filter(({ length }) => length > 1);
  const totals = new Map<string, { share: number; discord: number }>();
  for (const given of items) {
    const n = given.length;
    for (const label of new Set(given)) {
      const count = given.filter((other) => other === label).length;
      const { share, discord } = totals.get(label) ?? { share: 0, discord: 0 };
      totals.set(label, { share: share + count / n, discord: discord + (count * (n - count)) / (n * (n - 1)) });
    }
  }
  const beyondChance = (discord: number, byChance: number): number | null =>
    totals.size < 2 ? null : 1 - discord / byChance;
  let discord = 0;
  let expected = 0;
  const labels = [...totals]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([label, total]) => {
      const share = total.share / items.length;
      discord += total.discord / items.length;
      expected += share ** 2;
      return { label, share, kappa: beyondChance(total.discord / items.length, share * (1 - share)) };
    });
  return { kappa: beyondChance(discord, 1 - expected), items: items.length, observed: 1 - discord, expected, labels };
}
