import { rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Document } from "../document/document.ts";
import { ArgmineError, type Warn } from "../errors.ts";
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

type Inputs = AsyncIterable<Document | ArgmineError>;
type Attempts = AsyncIterable<Attempt | ArgmineError>;

/** Leaves room in the 255 bytes that file systems allow a name. */
const LONGEST_NAME = 200;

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

  /** Hidden, so that neither a folder nor a `*` takes it for an input. */
  constructor(out: { path: string; place: string; isFolder: boolean }, identity: Identity) {
    const name = basename(out.place);
    const own = `.${Buffer.byteLength(name) > LONGEST_NAME ? digestOf(name) : name}.journal`;
    this.#out = out.path;
    this.#path = out.isFolder ? join(out.place, ".argmine.journal") : join(dirname(out.place), own);
    this.#aside = `${this.#path}.old`;
    this.#identity = identity;
  }

  /** Takes up the unfinished run, or refuses to if it was another. */
  async resume(warn: Warn): Promise<void> {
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
  }

  /** The results that it holds, then those of `mine` on the rest of the inputs, which it keeps as they come. */
  async *through(inputs: Inputs, mine: (rest: Inputs) => Attempts, warn: Warn): Attempts {
    const source = inputs[Symbol.asyncIterator]();
    this.isRecalling = this.#isResumed;
    if (this.#isResumed) yield* this.#recall(source);
    this.isRecalling = false;
    const writer = new JournalWriter(this.#path, this.#isResumed ? undefined : this.#identity);
    try {
      for await (const attempt of mine(resumed([], source))) {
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

  async *#recall(source: AsyncIterator<Document | ArgmineError>): Attempts {
    for await (const entry of entriesOf(this.#path)) {
      let next = await source.next();
      for (; next.value instanceof ArgmineError; next = await source.next()) yield next.value;
      if (next.done) throw this.#refusal("had a longer input");
      const input: Document = next.value;
      if (entry.of !== inputDigest(input)) throw this.#refusal(`had another input in the place of ${placeOf(input)}`);
      this.count++;
      yield "mined" in entry
        ? { input, mined: { ...entry.mined, meta: input.meta, text: input.text } }
        : { input, error: new ArgmineError(entry.failure.code, entry.failure) };
    }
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

/** Without the path, which may be spelled otherwise from another folder, or the genre, which follows from the files. */
function inputDigest(document: Document): string {
  return digestOf({ ...document, genre: undefined, meta: { ...document.meta, source: undefined } });
}

async function sizeOf(path: string): Promise<number> {
  return (await stat(path).catch(() => undefined))?.size ?? 0;
}
