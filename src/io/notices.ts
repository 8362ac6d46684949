import type { ArgmineError, Warn } from "../errors.ts";

/** Where a step tells of trouble that does not stop the rest. */
export interface Reports {
  notices: Notices;
  /** Is told of each input or document that cannot be read. */
  fail: (error: ArgmineError) => void;
}

/** Gathers warnings that may recur in every file of a run, and gives each once, with its first place and a count. */
export class Notices {
  readonly #seen = new Map<string, { first: string; count: number }>();

  add(place: string, message: string): void {
    const { first, count } = this.#seen.get(message) ?? { first: place, count: 0 };
    this.#seen.set(message, { first, count: count + 1 });
  }

  flush(warn: Warn): void {
    for (const [message, { first, count }] of this.#seen) {
      warn(`${first}${count > 1 ? ` and ${count - 1} more` : ""}: ${message}`);
    }
    this.#seen.clear();
  }
}
