import type { Document } from "../document/document.ts";
import { DiskMap } from "../io/disk-map.ts";
import { Spool } from "../io/spool.ts";
import { COMPARED_LENGTH, isSameStudy, type Study, studyKeys } from "./same-study.ts";

/** A supplement's DOI may be that of thousands of abstracts. Those after this many are found by their titles. */
const STUDIES_PER_KEY = 20;

/** For how many records a study waits for a copy that adds an abstract or a retraction. After that, both stay unflagged. */
const LOOK_AHEAD = 50_000;

/** What the copies of a study have said of it so far, and the id of the original: the first copy with an abstract. */
type Known = Study & { text: string; original: string; isRetracted: boolean; batch: number };

/**
 * Flags the copies of each study but its original, so that whoever removes them loses no abstract and no retraction. The
 * order is kept, so from the first study on, all wait on disk until it is known what their later copies add. A pipe's
 * sender may be waiting for results, so where `isLive`, only a record without an abstract holds up the rest.
 */
export async function* withDuplicatesFlagged<Failure extends Error>(
  outcomes: AsyncIterable<Document | Failure>,
  isLive = false,
): AsyncGenerator<Document | Failure> {
  const duplicates = new Duplicates();
  /** A number stands for a failure, by its index. */
  let waiting: Spool<Document | number> | undefined;
  let failures: Failure[] = [];
  function* released(): Generator<Document | Failure> {
    for (const item of waiting ?? []) yield typeof item === "number" ? failures[item] : duplicates.revised(item);
    [waiting, failures] = [undefined, []];
    duplicates.endBatch();
  }
  for await (const outcome of outcomes) {
    const checked = outcome instanceof Error ? outcome : duplicates.check(outcome);
    if (!waiting && !(checked instanceof Error) && mayBeBettered(checked, isLive)) waiting = new Spool();
    if (!waiting) yield checked;
    else waiting.push(checked instanceof Error ? failures.push(checked) - 1 : checked);
    if (!waiting || waiting.length === LOOK_AHEAD) yield* released();
  }
  yield* released();
}

function mayBeBettered(document: Document, isLive: boolean): boolean {
  return (!isLive || document.text === "") && !document.flags?.includes("duplicate") && studyKeys(document).length > 0;
}

/** Remembers the studies of a run, in memory that does not grow. */
export class Duplicates {
  /** The numbers of the studies that have a key, with spaces between them. */
  readonly #byKey = new DiskMap<string>();
  /** Each `Known` as JSON, by its number. */
  readonly #studies = new DiskMap<string>();
  /** For an original without an abstract, the id of the later copy that has one. */
  readonly #successors = new DiskMap<string>();
  /** The ids of the originals whose study some copy reports as retracted. */
  readonly #retracted = new DiskMap<string>();
  #count = 0;
  #batch = 0;

  /** The document, flagged if an earlier one is the same study and lacks nothing that `revised` cannot give it. */
  check(document: Document): Document {
    const lists = new Map(studyKeys(document).map((key) => [key, this.#byKey.get(key)?.split(" ") ?? []]));
    const candidates = [...new Set([...lists.values()].flat())];
    const found = candidates.find((number) => isSameStudy(this.#study(number), document));
    // One that an earlier run flagged is no original, or its own original would be flagged in turn.
    if (lists.size === 0 || (found === undefined && document.flags?.includes("duplicate"))) return document;

    const number = found ?? String(this.#count++);
    for (const [key, numbers] of lists) {
      if (numbers.length < STUDIES_PER_KEY && !numbers.includes(number))
        this.#byKey.set(key, [...numbers, number].join(" "));
    }
    const own = knownFrom(document, this.#batch);
    const earlier = found === undefined ? own : this.#study(found);
    const addsAbstract = earlier.text === "" && own.text !== "";
    const known: Known = {
      ...(addsAbstract ? own : earlier),
      // What `earlier` lacks is not in its JSON, so it hides nothing.
      meta: { ...own.meta, ...earlier.meta },
      isRetracted: earlier.isRetracted || own.isRetracted,
    };
    this.#studies.set(number, JSON.stringify(known));
    if (found === undefined) return document;

    if (addsAbstract) this.#successors.set(earlier.original, document.id);
    if (known.isRetracted) this.#retracted.set(known.original, "retracted");
    const isNews = addsAbstract || (known.isRetracted !== earlier.isRetracted && known.batch < this.#batch);
    return marked(document, isNews ? undefined : known.original, known.isRetracted);
  }

  /** A document that `check` gave, in the light of those that were checked since. */
  revised(document: Document): Document {
    const { id, text, meta } = document;
    const successor = text === "" ? this.#successors.get(meta.duplicateOf ?? id) : undefined;
    const original = successor ?? meta.duplicateOf;
    const isRetracted = this.#retracted.get(original ?? id) !== undefined;
    return successor || isRetracted ? marked(document, original, isRetracted) : document;
  }

  /** The documents so far have been passed on, so they can no longer be revised. */
  endBatch(): void {
    this.#batch++;
  }

  #study(number: string): Known {
    return JSON.parse(this.#studies.get(number) ?? "");
  }
}

/** It is cut to fit a DiskMap. */
function knownFrom({ id, meta, genre, text, flags = [] }: Document, batch: number): Known {
  const [title, doi, pmid] = [meta.title, meta.doi, meta.pmid].map((field) => field?.slice(0, 2000));
  return {
    meta: { title, doi, pmid, year: meta.year, authors: meta.authors?.slice(0, 1).map((name) => name.slice(0, 200)) },
    genre,
    text: text.slice(0, COMPARED_LENGTH),
    original: id,
    isRetracted: flags.includes("retracted"),
    batch,
  };
}

/** The document as a duplicate of `original`, or as none. */
function marked(document: Document, original: string | undefined, isRetracted = false): Document {
  const { flags: earlier = [], ...rest } = document;
  const { duplicateOf: _, ...meta } = document.meta;
  const flags = new Set(earlier.filter((flag) => flag !== "duplicate"));
  if (isRetracted) flags.add("retracted");
  if (original !== undefined)
    return { ...rest, meta: { ...meta, duplicateOf: original }, flags: [...flags, "duplicate"] };
  return { ...rest, meta, ...(flags.size > 0 && { flags: [...flags] }) };
}
