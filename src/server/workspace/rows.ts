// The list has one row a study. Every copy keeps its own file, and the rows are worked out from those files, so merging
// loses nothing and no mark outlives its cause.
import type { Document, Flag, Meta } from "../../document/document.ts";
import { isSameStudy, type Study } from "../../review/same-study.ts";
import type { Card } from "./card.ts";

/** A supplement's DOI may be that of thousands of abstracts. Those after this many are found by their titles. */
const STUDIES_PER_KEY = 20;

/** What the other copies of its study change in a document. */
export interface Standing {
  duplicateOf?: string;
  /** The original's, with what it lacks taken from the others. */
  meta?: Meta;
  isRetracted?: boolean;
}

export interface Row {
  card: Card;
  /** The copies that have no row of their own. */
  merged: Card[];
}

export interface Rows {
  /** In the order in which the studies came. */
  rows: Row[];
  /** By id, for the documents whose study came more than once. */
  standings: Map<string, Standing>;
}

/** A second copy with corrections keeps a row, marked as a duplicate, since hiding it would hide a person's work. */
export function rowsOf(cards: readonly Card[]): Rows {
  const result: Rows = { rows: [], standings: new Map() };
  for (const copies of copiesOf(cards)) {
    const [original, ...others] = copies.toSorted((a, b) => rankOf(a) - rankOf(b));
    const merged = others.filter(({ summary }) => !summary.corrected);
    const apart = others.filter(({ summary }) => summary.corrected);
    result.rows.push({ card: original, merged }, ...apart.map((card) => ({ card, merged: [] })));
    if (others.length === 0) continue;
    const isRetracted = copies.some(({ summary }) => summary.flags.includes("retracted"));
    const { id } = original.summary;
    result.standings.set(id, { meta: mergedMeta(original.study.meta, merged), isRetracted });
    for (const { summary } of others) result.standings.set(summary.id, { duplicateOf: id, isRetracted });
  }
  return result;
}

/** A mark that was stored with the document is dropped: it spoke of another run, or of a twin that may be gone. */
export function withStanding<Marked extends Pick<Document, "meta" | "flags">>(
  document: Marked,
  { duplicateOf, meta: merged, isRetracted }: Standing = {},
): Marked {
  const { duplicateOf: _stored, ...meta } = merged ?? document.meta;
  const flags = new Set<Flag>(document.flags?.filter((flag) => flag !== "duplicate"));
  if (isRetracted) flags.add("retracted");
  if (duplicateOf !== undefined) flags.add("duplicate");
  return {
    ...document,
    meta: duplicateOf === undefined ? meta : { ...meta, duplicateOf },
    flags: flags.size > 0 ? [...flags] : undefined,
  };
}

function copiesOf(cards: readonly Card[]): Card[][] {
  /** `known` is what its copies have said of the study so far. */
  type Group = { known: Study; copies: Card[] };
  const groups: Group[] = [];
  const byKey = new Map<string, Group[]>();
  for (const card of cards) {
    const { study, keys } = card;
    const isCopy = ({ known, copies }: Group): boolean => isReprint(copies[0], card) || isSameStudy(known, study);
    const group = keys.flatMap((key) => byKey.get(key) ?? []).find(isCopy) ?? { known: study, copies: [] };
    if (group.copies.push(card) === 1) groups.push(group);
    else group.known = { ...study, text: group.known.text || study.text, meta: filled(group.known.meta, study.meta) };
    for (const key of keys) {
      const sharing = byKey.get(key) ?? [];
      if (sharing.length < STUDIES_PER_KEY && !sharing.includes(group)) byKey.set(key, [...sharing, group]);
    }
  }
  return groups.map(({ copies }) => copies);
}

/** A record with no DOI, PMID or year is still the same when its export comes again under another name. */
function isReprint(a: Card, b: Card): boolean {
  const [first, second] = [a, b].map(({ digest, study: { meta } }) => [
    digest,
    meta.title,
    meta.doi,
    meta.pmid,
    meta.year,
  ]);
  return first.every((field, index) => field === second[index]) && Boolean(a.study.text);
}

/** The original is the copy with corrections, else the first with a graph, else the first with an abstract. */
function rankOf({ summary: { corrected, flags }, study }: Card): number {
  if (corrected) return 0;
  if (!study.text) return 3;
  return flags.includes("failed") || flags.includes("not-english") ? 2 : 1;
}

function mergedMeta(own: Meta, merged: readonly Card[]): Meta {
  if (merged.length === 0) return own;
  const others = merged.map(({ study }) => study.meta);
  const sources = new Set([own, ...others].flatMap((meta) => meta.sources ?? meta.source ?? []));
  // A download that was added again has counted the copies from its sources already.
  const uncounted = others.filter(({ source = "" }) => !own.sources?.includes(source));
  const mergedCopies = (own.mergedCopies ?? 0) + uncounted.length;
  return { ...others.reduce(filled, own), source: own.source, sources: [...sources], mergedCopies };
}

function filled(own: Meta, other: Meta): Meta {
  const columns = own.columns && other.columns && { columns: { ...other.columns, ...own.columns } };
  return { ...other, ...own, ...columns };
}
