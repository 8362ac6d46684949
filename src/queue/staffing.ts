import { ArgmineError, type Warn } from "../errors.ts";
import { type Member, ROLL_CALL_MS } from "./protocol.ts";

/** How many documents are in Redis at once: some for each core that serves the run, within bounds. */
const WINDOW = { perCore: 24, least: 48, most: 4000 };

/** How many roll calls may find no worker before that is said. Workers that start with the run need a moment. */
const CALLS_IN_VAIN = 5;

/** Who is there to serve a run, as its submitter sees it. */
export class Staffing {
  window = WINDOW.least;
  /** Whether a worker with the run's weights has ever been seen. Until then, nothing is submitted. */
  isStaffed = false;
  readonly #shown: string;
  readonly #wanted: Pick<Member, "weights" | "label">;
  readonly #warn: Warn;
  #notedAt = -Infinity;
  #callsInVain = 0;

  constructor(shown: string, wanted: Pick<Member, "weights" | "label">, warn: Warn) {
    this.#shown = shown;
    this.#wanted = wanted;
    this.#warn = warn;
  }

  get isDue(): boolean {
    return performance.now() - this.#notedAt >= ROLL_CALL_MS;
  }

  /** A run waits for workers, unless it has found only those with other weights. */
  note(roll: readonly Member[]): void {
    const { weights, label } = this.#wanted;
    const cores = roll.reduce((sum, member) => sum + (member.weights === weights ? member.jobs : 0), 0);
    this.#notedAt = performance.now();
    this.#callsInVain = cores > 0 ? 0 : this.#callsInVain + 1;
    this.isStaffed ||= cores > 0;
    this.window = Math.min(Math.max(WINDOW.perCore * cores, WINDOW.least), WINDOW.most);
    if (this.#callsInVain < CALLS_IN_VAIN) return;
    const fix = 'Start "argmine worker --queue" with the same --model and release.';
    if (roll.length > 0 && !this.isStaffed) {
      const problem = `${this.#shown}: the workers refuse this run, as it needs ${label} and they have other weights: ${roll[0].label}`;
      throw new ArgmineError("queue-failed", { problem, fix, value: weights });
    }
    if (this.#callsInVain === CALLS_IN_VAIN) this.#warn(`${this.#shown}: waiting for a worker with ${label}. ${fix}`);
  }
}
