// What becomes of a document that comes to a workspace which may hold it already.
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Document, type Genre, isEssay, type Meta } from "../../document/document.ts";
import { type Card, digestOf } from "./card.ts";
import { inGenre, revised, type Stored, unedited } from "./stored.ts";

/**
 * `known`: it was there already, without corrections. `kept`: the one there has corrections, which stay. `taken`: it
 * came with corrections. `offered`: both have corrections, so a person must choose.
 */
export const FATES = ["new", "known", "kept", "taken", "offered"] as const;
export type Fate = (typeof FATES)[number];

export interface Arrival {
  stored: Stored;
  fate: Fate;
}

/** Finds what an upload brings among the documents that were there when it began, whatever ids they have. */
export class Earlier {
  readonly #byText = new Map<string, Card[]>();
  /** The ids that this upload's records have been matched with. A corrected download may come beside its record. */
  readonly #matched = new Set<string>();

  constructor(cards: readonly Card[]) {
    for (const card of cards) {
      const same = this.#byText.get(card.digest);
      if (same) same.push(card);
      else this.#byText.set(card.digest, [card]);
    }
  }

  /** A text keeps the genre that it has here, which a person may have chosen. */
  genreOf(document: Document): Genre | undefined {
    const cards = document.text === "" ? [] : (this.#byText.get(digestOf(document.text)) ?? []);
    const own = cards.filter(({ study }) => isSameOrigin(study.meta, document.meta));
    const best = own.find(({ summary }) => summary.id === document.id) ?? own.at(0);
    return best?.study.genre ?? document.genre ?? cards.findLast(({ study }) => study.genre)?.study.genre;
  }

  /** The id of an earlier one that the document may be. A file may hold one record twice, so none is matched twice. */
  idOf(document: Document): string | undefined {
    const isIt = ({ summary, study }: Card): boolean =>
      (document.corrected || !this.#matched.has(summary.id)) && isFrom(study.meta, document);
    return this.#byText.get(digestOf(document.text))?.find(isIt)?.summary.id;
  }

  match(id: string): void {
    this.#matched.add(id);
  }
}

/** A record that came without text is the same when it comes with it, as it does once its table's column is named. */
export function isSame(there: Document, added: Document): boolean {
  if (added.corrected && there.id === added.id && there.text === added.text) return true;
  return [added.text, ""].includes(there.text) && isFrom(there.meta, added);
}

/** A corrected document is a download, and not every format remembers the file that it was first read from. */
function isFrom(there: Meta, { meta, corrected, text }: Document): boolean {
  return isSameOrigin(there, meta) || (corrected === true && text !== "" && !!meta.title && meta.title === there.title);
}

/** A file's folder makes no difference. */
function isSameOrigin(a: Meta, b: Meta): boolean {
  return a.title === b.title && basename(a.source ?? "") === basename(b.source ?? "");
}

/** What is stored once a document has come again. It is `there` itself if nothing changes. */
export function arrivalAt(there: Stored, added: Document): Arrival {
  const own = there.document;
  if (added.corrected) {
    const offered = graphFor(own, added);
    if (!own.corrected) return { stored: unedited(offered, there.added), fate: "taken" };
    if (hasSameGraph(own, offered)) return { stored: there, fate: "known" };
    return { stored: revised({ ...there, offered }), fate: "offered" };
  }
  if (own.corrected) return { stored: there, fate: "kept" };
  // A download's list of sources is worked out from the copies, and is no part of this one.
  const document = { ...added, id: own.id, meta: added.meta.sources ? own.meta : added.meta };
  const isNews = !added.flags?.includes("failed") && !isDeepStrictEqual(JSON.parse(JSON.stringify(document)), own);
  return { stored: isNews ? { ...unedited(document, there.added), offered: there.offered } : there, fate: "known" };
}

/** The corrected graph, with what the workspace knows of the document and a format such as brat does not hold. */
function graphFor(own: Document, added: Document): Document {
  const sentences = added.sentences.length > 0 ? added.sentences : own.sentences;
  const document = { model: own.model, ...added, id: own.id, meta: own.meta, flags: own.flags, sentences };
  const genre = added.genre ?? (isEssay(own) ? "essay" : own.genre);
  return genre ? inGenre(document, genre) : document;
}

/** Formats differ in the ids that they give, so components are told by their places. */
function hasSameGraph(a: Document, b: Document): boolean {
  const [first, second] = [a, b].map(({ sentences, components, relations }) => {
    const starts = new Map(components.map(({ id, start }) => [id, start]));
    return new Set([
      ...sentences.map(({ start, role }) => `sentence ${start} ${role}`),
      ...components.map(({ start, end, type }) => `component ${start} ${end} ${type}`),
      ...relations.map(({ from, to, type }) => `relation ${starts.get(from)} ${starts.get(to)} ${type}`),
    ]);
  });
  return isDeepStrictEqual(first, second);
}
