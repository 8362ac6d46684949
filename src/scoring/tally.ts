export interface ClassCounts {
  /** Items that have the class in both the gold and the prediction. */
  right: number;
  gold: number;
  predicted: number;
}

/** A cell of a confusion matrix. `null` is no label: the item was missed, or the gold does not have it. */
export interface Confusion {
  gold: string | null;
  predicted: string | null;
  count: number;
}

/** What one document adds to one score. A score is computed from the sum of these, so resampling documents is cheap. */
export class Tally {
  readonly classes = new Map<string, ClassCounts>();
  readonly confusions = new Map<string, Confusion>();
  items = 0;

  /**
   * Counts an item under the labels that each side gives it. No label is a miss; two labels are two answers, so
   * hedging costs precision.
   */
  add(gold: Iterable<string>, predicted: Iterable<string>, times = 1): void {
    if (times === 0) return;
    const expected = new Set(gold);
    const given = new Set(predicted);
    if (expected.size > 0) this.items += times;
    for (const label of expected) this.#of(label).gold += times;
    for (const label of given) {
      this.#of(label).predicted += times;
      if (expected.has(label)) this.#of(label).right += times;
    }

    // Each label enters one cell, so that rows add up to the gold's counts and columns to the predictions'.
    const missed = [...expected].filter((label) => !given.has(label));
    const wrong = [...given].filter((label) => !expected.has(label));
    for (const label of expected) if (given.has(label)) this.#confuse(label, label, times);
    for (let at = 0; at < Math.max(missed.length, wrong.length); at++)
      this.#confuse(missed[at] ?? null, wrong[at] ?? null, times);
  }

  #confuse(gold: string | null, predicted: string | null, times: number): void {
    const key = JSON.stringify([gold, predicted]);
    this.confusions.set(key, { gold, predicted, count: times + (this.confusions.get(key)?.count ?? 0) });
  }

  #of(label: string): ClassCounts {
    const counts = this.classes.get(label) ?? { right: 0, gold: 0, predicted: 0 };
    this.classes.set(label, counts);
    return counts;
  }
}
