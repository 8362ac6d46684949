import type { Document } from "../document/document.ts";
import { ArgmineError, type Warn } from "../errors.ts";
import { Notices } from "../io/notices.ts";
import type { Outcome } from "../io/reader.ts";
import type { Journal } from "./journal.ts";
import { type Attempt, documentOf, mineInOrder, placeOf, type Start } from "./mine-in-order.ts";
import { Tally } from "./tally.ts";

export interface Listeners {
  /** Is told of each file or record that cannot be read or mined. Without it, `finish` throws the first. */
  onError?: (error: ArgmineError) => void;
  onWarning?: Warn;
}

export interface Mining {
  start: Start;
  journal?: Journal;
  signal?: AbortSignal;
}

/**
 * The one loop over documents, which the command, the server, the queue and the library share. It mines, journals and
 * counts what was read, and gives it to be written. A failure costs only its own file or record.
 */
export class Run {
  readonly tally = new Tally();
  /** For warnings that may recur. Each is given once, by `finish`. */
  readonly notices = new Notices();
  /** A line for each failure so far. */
  readonly failures: string[] = [];
  readonly #onError?: Listeners["onError"];
  readonly #warn: Warn;
  #firstError?: ArgmineError;

  constructor({ onError, onWarning = () => {} }: Listeners = {}) {
    this.#onError = onError;
    this.#warn = onWarning;
  }

  /** Counts and reports a failure. Those that come among the outcomes get here by themselves. */
  readonly fail = (error: ArgmineError): void => {
    this.failures.push(error.message);
    this.tally.fail();
    if (this.#onError) this.#onError(error);
    else this.#firstError ??= error;
  };

  /** The documents in their order, mined if there is `mining`. One that cannot be mined has the flag `failed`. */
  async *documents(outcomes: AsyncIterable<Outcome>, mining?: Mining): AsyncGenerator<Document> {
    for await (const result of mining ? this.#attempts(outcomes, mining) : outcomes) {
      if (result instanceof ArgmineError) {
        this.fail(result);
        continue;
      }
      if (!("schema" in result) && "error" in result) this.fail(result.error);
      const document = "schema" in result ? result : documentOf(result);
      if (mining && document.flags?.includes("not-english"))
        this.notices.add(
          placeOf(document),
          "not in English, so flagged and given no graph. Mine a translation instead.",
        );
      this.tally.add(document);
      yield document;
    }
  }

  /** For when the last document has been written. */
  finish(): void {
    this.notices.flush(this.#warn);
    if (this.#firstError) throw this.#firstError;
  }

  #attempts(
    outcomes: AsyncIterable<Outcome>,
    { start, journal, signal }: Mining,
  ): AsyncIterable<Attempt | ArgmineError> {
    const mine = (rest: AsyncIterable<Outcome>): AsyncIterable<Attempt | ArgmineError> =>
      mineInOrder<ArgmineError>(rest, start, signal);
    return journal ? journal.through(outcomes, mine, this.#warn) : mine(outcomes);
  }
}
