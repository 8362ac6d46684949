export interface ClassCounts {
  /** Items that have the class in both the gold and the prediction. */
  right: number;
  gold: number;
  predicted: number;
}

/** What one document adds to one score. A score is computed from the sum of these, so resampling documents is cheap. */
export class Tally {
  readonly classes = new Map<string, ClassCounts>();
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
  }

  #of(label: string): ClassCounts {
    const counts = this.classes.get(label) ?? { right: 0, gold: 0, predicted: 0 };
    this.classes.set(label, counts);
    return counts;
  }
}
