import { rename, rm, stat } from "node:fs/promises";
import type { Document } from "../document/document.ts";
import { ArgmineError, type Warn } from "../errors.ts";
import { companionOf, type Place } from "../io/place.ts";
import type { Outcome } from "../io/reader.ts";
import { digestOf, modelFingerprint } from "./fingerprint.ts";
import { resumed } from "./in-order.ts";
import {
  type Entry,
  entriesOf,
  type Header,
  headerOf,
  type Identity,
  JOURNAL_VERSION,
  JournalWriter,
} from "./journal-file.ts";
import { type Attempt, placeOf } from "./mine-in-order.ts";

type Inputs = AsyncIterable<Outcome>;
type Attempts = AsyncIterable<Attempt | ArgmineError>;

/**
 * The results of a run so far, kept beside its output. To resume is to read the whole input again and take each result
 * that is here, so ids, duplicates, counts and every format's bytes come out as in an unbroken run.
 */
export class Journal {
  /** How many documents it is known to hold. */
  count = 0;
  /** Whether the latest was mined by an earlier run. */
  isRecalling = false;
  readonly #out: string;
  readonly #path: string;
  /** Where a run that starts afresh keeps an unfinished one, in case --resume was only forgotten. */
  readonly #aside: string;
  readonly #identity: Identity;
  #isResumed = false;
  #isSameInput = false;

  constructor(out: Place, identity: Identity) {
    this.#out = out.path;
    this.#path = companionOf(out, "journal");
    this.#aside = `${this.#path}.old`;
    this.#identity = identity;
  }

  /** Takes up the unfinished run, or refuses to if it was another. Only inputs that are `allFiles` are known by its header. */
  async resume(allFiles: boolean, warn: Warn): Promise<void> {
    const found: { path: string; size: number; difference?: string }[] = [];
    for (const path of [this.#path, this.#aside]) {
      const header = await headerOf(path);
      if (header)
        found.push({ path, size: await sizeOf(path), difference: await differenceOf(header, this.#identity) });
    }
    if (found.length === 0) {
      warn(`${this.#out}: there is no unfinished run to resume, so this one starts from the beginning.`);
      return;
    }
    const [best] = found.filter(({ difference }) => !difference).sort((a, b) => b.size - a.size);
    if (!best) throw this.#refusal(found[0].difference);
    if (best.path !== this.#path) await rename(best.path, this.#path);
    this.#isResumed = true;
    this.#isSameInput = allFiles;
  }

  /** The results that it holds, then those of `mine` on the rest of the inputs, which it keeps as they come. */
  async *through(inputs: Inputs, mine: (rest: Inputs) => Attempts, warn: Warn): Attempts {
    const source = inputs[Symbol.asyncIterator]();
    this.isRecalling = this.#isResumed;
    const unrecalled = this.#isResumed ? yield* this.#recall(source, warn) : [];
    this.isRecalling = false;
    const writer = new JournalWriter(this.#path, this.#isResumed ? undefined : this.#identity);
    try {
      for await (const attempt of mine(resumed(unrecalled, source))) {
        if (!(attempt instanceof ArgmineError)) {
          if (this.count === 0 && !this.#isResumed) await this.#setAside(warn);
          await writer.add(entryOf(attempt, this.count));
          this.count++;
        }
        yield attempt;
      }
    } finally {
      await writer.close();
    }
  }

  /** For when the output is whole. */
  async discard(): Promise<void> {
    for (const path of [this.#path, this.#aside]) await rm(path, { force: true });
  }

  /** Returns what it took from the source and had no result for. */
  async *#recall(
    source: AsyncIterator<Outcome>,
    warn: Warn,
  ): AsyncGenerator<Attempt | ArgmineError, Promise<IteratorResult<Outcome>>[]> {
    for await (const entry of entriesOf(this.#path)) {
      let next = await source.next();
      for (; next.value instanceof ArgmineError; next = await source.next()) yield next.value;
      if (next.done || entry.of !== inputDigest(next.value)) {
        const place = next.done ? undefined : placeOf(next.value);
        if (!this.#isSameInput)
          throw this.#refusal(place ? `had another input in the place of ${place}` : "had a longer input");
        if (place) warn(`${place}: this version of argmine reads it differently, so the run mines again from here.`);
        return [Promise.resolve(next)];
      }
      const input: Document = next.value;
      this.count++;
      yield "mined" in entry
        ? { input, mined: recalled(entry.mined, input) }
        : { input, error: new ArgmineError(entry.failure.code, entry.failure) };
    }
    return [];
  }

  async #setAside(warn: Warn): Promise<void> {
    const size = await sizeOf(this.#path);
    if (size === 0) return;
    warn(`${this.#out}: starting afresh. To go on with the unfinished run instead, stop this one and add --resume.`);
    await (size > (await sizeOf(this.#aside)) ? rename(this.#path, this.#aside) : rm(this.#path));
  }

  #refusal(difference: string | undefined): ArgmineError {
    return new ArgmineError("usage", {
      problem: `${this.#out}: cannot be resumed, as the unfinished run ${difference}`,
      fix: "Resume it as it was started, or leave out --resume to start afresh.",
      value: this.#out,
    });
  }
}

async function differenceOf(earlier: Header, now: Identity): Promise<string | undefined> {
  if (earlier.argmineJournal > JOURNAL_VERSION) return "was made by a later version of argmine";
  if (earlier.model !== now.model) {
    // The first release used this model where none was named, so its user may not know the name.
    const isBiomed = earlier.model === (await modelFingerprint(["biomed"]));
    return isBiomed ? "mined every text as --model biomed does" : "used another model";
  }
  if (earlier.input !== now.input) return "had another input";
  const options = { ...earlier.options };
  const name = Object.keys({ ...options, ...now.options }).find((key) => options[key] !== now.options[key]);
  if (name === undefined) return undefined;
  const value = options[name];
  return value === undefined ? `had no --${name}` : `had --${name}${value === true ? "" : ` ${value}`}`;
}

function entryOf(attempt: Attempt, n: number): Entry {
  const of = inputDigest(attempt.input);
  if ("mined" in attempt) return { n, of, mined: { ...attempt.mined, meta: {}, text: "" } };
  const { code, problem, fix, value } = attempt.error;
  return { n, of, failure: { code, problem, fix, value } };
}

function recalled(mined: Document, { meta, text, flags }: Document): Document {
  const isNews = flags?.includes("retracted") && !mined.flags?.includes("retracted");
  return { ...mined, meta, text, ...(isNews && { flags: ["retracted", ...(mined.flags ?? [])] }) };
}

/**
 * Without the path, which may be spelled otherwise from another folder. Nor do the genre, a retraction and publication
 * types count, which follow from the files and which the first release did not read.
 */
function inputDigest(document: Document): string {
  const flags = document.flags?.filter((flag) => flag !== "retracted");
  const meta = { ...document.meta, source: undefined, publicationTypes: undefined };
  return digestOf({ ...document, genre: undefined, meta, flags: flags?.length ? flags : undefined });
}

async function sizeOf(path: string): Promise<number> {
  return (await stat(path).catch(() => undefined))?.size ?? 0;
}
