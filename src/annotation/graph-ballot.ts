import {
  byPosition,
  type Component,
  createDocument,
  type Document,
  type Relation,
  type Span,
} from "../document/document.ts";
import { AcyclicGraph } from "../document/graph.ts";
import { countBelow } from "../document/offsets.ts";
import { ArgmineError } from "../errors.ts";
import { grouped } from "../scoring/items.ts";
import type { Annotator, Ballot } from "./ballot.ts";
import { cast, type Decision, decide, type Item, speller, UNMARKED, type Votes } from "./votes.ts";

interface ComponentItem extends Item, Span {
  /** Each annotator's own component at this span. */
  marks: (Component | undefined)[];
}

interface RelationItem extends Item {
  from: ComponentItem;
  to: ComponentItem;
}

/** One text, with the offsets of the first annotator who has it. */
interface Sheet {
  document: Document;
  /** Whether each annotator has it. */
  present: boolean[];
  components: ComponentItem[];
  relations: RelationItem[];
}

/** Lines up argument graphs: documents by their ids, components by their exact spans, and relations by their ends. */
export function graphBallot(
  annotators: readonly Annotator[],
  gold: readonly Document[],
  fail: (error: ArgmineError) => void,
): Ballot {
  const corpora = [...annotators.map(({ documents }) => documents), gold];
  const byId = grouped(
    corpora.flatMap((documents, who) => documents.map((one) => [one.id.toLowerCase(), { who, one }] as const)),
  );
  const spell = speller();
  const sheets = [...byId.values()].flatMap((copies) => {
    const [{ who: first, one: document }] = copies;
    const versions: (Document | undefined)[] = corpora.map(() => undefined);
    for (const { who, one } of copies) {
      if (one.text.replace(/\s/g, "") === document.text.replace(/\s/g, "")) versions[who] = one;
      else fail(differentText(one, document));
    }
    return first < annotators.length ? sheetOf(document, versions, spell) : [];
  });
  return {
    items: sheets.flatMap(({ components, relations }) => [...components, ...relations]),
    ratings: sheets.flatMap(({ components }) => components.map(({ votes }) => cast(marked(votes)))),
    wordRatings: sheets.flatMap(wordRatings),
    merge(ranking) {
      const decisions = new Map<Item, Decision>();
      return { documents: sheets.map((sheet) => merged(sheet, ranking, decisions)), decisions };
    },
  };
}

/** `versions` has each annotator's copy of the document, and then the gold's. */
function sheetOf(
  document: Document,
  versions: readonly (Document | undefined)[],
  spell: (label: string) => string,
): Sheet {
  const present = versions.slice(0, -1).map(Boolean);
  const blank = (): Pick<Item, "document" | "votes" | "gold"> => ({
    document: document.id,
    votes: present.map((has) => (has ? UNMARKED : undefined)),
    gold: versions.at(-1) && UNMARKED,
  });
  const vote = (item: Item, who: number, type: string): void => {
    if (who < present.length) item.votes[who] = spell(type);
    else item.gold = spell(type);
  };
  const ink = inkOf(document.text);
  const components = new Map<string, ComponentItem>();
  const relations = new Map<string, RelationItem>();
  for (const [who, version] of versions.entries()) {
    const ownInk = inkOf(version?.text ?? "");
    const byId = new Map<string, ComponentItem>();
    for (const component of version?.components ?? []) {
      const [first, past] = [countBelow(ownInk, component.start), countBelow(ownInk, component.end)];
      if (first === past) continue;
      const [start, end] = [ink[first], ink[past - 1] + 1];
      const text = document.text.slice(start, end);
      const item = components.get(`${start}-${end}`) ?? { kind: "component", ...blank(), text, start, end, marks: [] };
      components.set(`${start}-${end}`, item);
      byId.set(component.id, item);
      item.marks[who] = component;
      vote(item, who, component.type);
    }
    for (const relation of version?.relations ?? []) {
      const [from, to] = [byId.get(relation.from), byId.get(relation.to)];
      if (!from || !to) continue;
      const key = `${from.start}-${from.end}>${to.start}-${to.end}`;
      const item = relations.get(key) ?? { kind: "relation", ...blank(), text: `${from.text} -> ${to.text}`, from, to };
      relations.set(key, item);
      vote(item, who, relation.type);
    }
  }
  return {
    document,
    present,
    components: [...components.values()].sort(byPosition),
    relations: [...relations.values()].sort((a, b) => byPosition(a.from, b.from) || byPosition(a.to, b.to)),
  };
}

/** Where each character but white space stands. Counted in these, a span is the same whatever ends the lines. */
function inkOf(text: string): number[] {
  return Array.from(text.matchAll(/\S/g), ({ index }) => index);
}

function marked(votes: Votes): Votes {
  return votes.map((vote) => (vote === UNMARKED ? undefined : vote));
}

/** First whether the item is there at all, and then its type among those who marked it. */
function decideMarked(votes: Votes, ranking: readonly number[]): Decision | undefined {
  const presence = decide(
    votes.map((vote) => vote && (vote === UNMARKED ? vote : "marked")),
    ranking,
  );
  if (presence?.label !== "marked") return presence;
  const type = decide(marked(votes), ranking);
  return type && presence.by === "confidence" ? { ...type, by: "confidence" } : type;
}

function merged(
  { document, components, relations }: Sheet,
  ranking: readonly number[],
  decisions: Map<Item, Decision>,
): Document {
  const kept = new Map<ComponentItem, Component>();
  for (const item of components) {
    const decision = decideMarked(item.votes, ranking);
    if (decision) decisions.set(item, decision);
    if (!decision || decision.label === UNMARKED) continue;
    // Those who gave the winning type also vote on what else is said of it, such as a claim's stance.
    const extras = item.votes.map((vote, who) =>
      vote === decision.label ? JSON.stringify(item.marks[who]?.attributes ?? {}) : undefined,
    );
    const { label, attributes } = item.marks[extras.indexOf(decide(extras, ranking)?.label)] ?? {};
    const { start, end, text } = item;
    kept.set(item, { id: `T${kept.size + 1}`, start, end, text, type: decision.label, label, attributes });
  }

  const graph = new AcyclicGraph<string>();
  const links = new Map<RelationItem, Relation>();
  const support = ({ votes }: Item): number => cast(marked(votes)).length;
  // Majorities can form a cycle that no annotator has, and then the link with the fewest votes gives way.
  for (const item of relations.toSorted((a, b) => support(b) - support(a))) {
    const [from, to] = [kept.get(item.from)?.id, kept.get(item.to)?.id];
    const votes = item.votes.map((vote, who) => (item.from.marks[who] && item.to.marks[who] ? vote : undefined));
    const decision = decideMarked(votes, ranking) ?? { label: UNMARKED, by: "majority" };
    const isKept = from && to && decision.label !== UNMARKED && graph.tryLink(from, to);
    if (isKept) links.set(item, { from, to, type: decision.label });
    decisions.set(item, isKept ? decision : { ...decision, label: UNMARKED });
  }
  const { source: _source, ...meta } = document.meta;
  return {
    ...createDocument(document.id, document.text, meta),
    components: [...kept.values()],
    relations: relations.flatMap((item) => links.get(item) ?? []),
  };
}

function wordRatings({ document, present, components }: Sheet): string[][] {
  const starts = Array.from(document.text.matchAll(/[\p{L}\p{N}]+/gu), ({ index }) => index);
  const words = starts.map((): Votes => present.map((has) => (has ? UNMARKED : undefined)));
  for (const { start, end, votes } of components) {
    for (const word of words.slice(countBelow(starts, start), countBelow(starts, end))) {
      for (const [who, type] of marked(votes).entries()) word[who] = type ?? word[who];
    }
  }
  return words.map(cast);
}

function differentText(one: Document, first: Document): ArgmineError {
  const place = one.meta.source ?? one.id;
  return new ArgmineError("bad-input", {
    problem: `${place}: the text of ${one.id} is not that in ${first.meta.source}, so this copy is left out`,
    fix: "Give every annotator the same text.",
    value: place,
  });
}
