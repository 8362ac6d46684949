import { fstatSync } from "node:fs";
import { ArgmineError } from "../errors.ts";
import { look } from "../io/find-files.ts";
import { Notices } from "../io/notices.ts";
import type { ReaderOptions, Source } from "../io/reader.ts";
import { canReadTwice } from "../run/look-ahead.ts";
import { duration, PAUSE_MS } from "./progress-display.ts";
import { progress, summarise } from "./report.ts";

/** How long is spent on counting records, once one file is counted. The other files are judged by their size. */
const COUNTING_MS = 2000;

/** A run that is shorter shows nothing, and is not counted. */
const QUIET_MS = 1000;

/** How far a run has come, how fast, and how long it has left: one line on a terminal, and one now and then in a log. */
export class RunProgress {
  readonly #count: () => Promise<number | undefined>;
  readonly #stopped = new AbortController();
  readonly #pause: number;
  #nextAt: number;
  #done = 0;
  #first?: { at: number; done: number };
  #total?: number;
  #isCounting = false;

  constructor(sources: readonly Source[], options: ReaderOptions, toStdout: boolean) {
    this.#count = () => estimatedTotal(sources, options, this.#stopped.signal);
    this.#pause = process.stderr.isTTY ? PAUSE_MS.terminal : PAUSE_MS.file;
    // Results on the same terminal, or in a pager, would run into the line.
    const isInTheWay = toStdout && process.stderr.isTTY && !fstatSync(1).isFile();
    this.#nextAt = isInTheWay ? Infinity : performance.now() + Math.max(this.#pause, QUIET_MS);
  }

  /** A document that an earlier run mined says nothing of the rate. */
  add(isRecalled = false): void {
    const now = performance.now();
    this.#done++;
    if (isRecalled || !this.#first) this.#first = { at: now, done: this.#done };
    if (!this.#isCounting && now > this.#nextAt - this.#pause / 2) {
      this.#isCounting = true;
      this.#count().then((total) => {
        this.#total = total;
      });
    }
    if (now < this.#nextAt) return;
    this.#nextAt = now + this.#pause;
    const rate = (1000 * (this.#done - this.#first.done)) / (now - this.#first.at);
    (process.stderr.isTTY ? progress : summarise)(progressLine(this.#done, this.#total, rate));
  }

  stop(): void {
    this.#stopped.abort();
    progress("");
  }
}

export function progressLine(done: number, total: number | undefined, rate: number): string {
  const isKnown = total !== undefined && total >= done;
  const parts = [isKnown ? `${done} of about ${total}` : `${done} done`];
  if (rate > 0) parts.push(`${rate.toFixed(rate < 1 ? 2 : 1)} a second`);
  if (rate > 0 && isKnown) parts.push(`${duration((total - done) / rate)} left`);
  return parts.join(", ");
}

/** Reads ahead to count, as the size of a file does not tell its records. A pipe cannot be read twice. */
export async function estimatedTotal(
  sources: readonly Source[],
  options: ReaderOptions,
  signal: AbortSignal,
): Promise<number | undefined> {
  if (!(await canReadTwice(sources))) return undefined;
  const sizes: number[] = [];
  for (const { files } of sources) {
    if (signal.aborted) return undefined;
    sizes.push(((await look(files[0]))?.size ?? 0) + 1);
  }
  const until = performance.now() + COUNTING_MS;
  let [records, bytes] = [0, 0];
  for (const [index, source] of sources.entries()) {
    try {
      for await (const outcome of source.read({ ...options, notices: new Notices() })) {
        if (signal.aborted) return undefined;
        if (!(outcome instanceof ArgmineError)) records++;
      }
    } catch {
      // The run itself reports a file that cannot be read.
    }
    bytes += sizes[index];
    if (performance.now() > until) break;
  }
  return Math.round((records * sizes.reduce((sum, size) => sum + size, 0)) / bytes);
}
