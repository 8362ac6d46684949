import { parse } from "node:path";
import { createDocument, type Document, type Sentence } from "../document/document.ts";
import type { Annotator, Ballot } from "./ballot.ts";
import { cast, type Decision, decide, type Item, speller } from "./votes.ts";

/** A document of the merged corpus, which gathers the sentences that any annotator has of it. */
interface Home {
  document: Document;
  items: Item[];
}

/** Lines up labelled sentences by their words, so that files may differ in order, columns and what they leave out. */
export function sentenceBallot(annotators: readonly Annotator[], gold: readonly Document[]): Ballot {
  const corpora = [...annotators.map(({ documents }) => documents), gold];
  const repeated = repeatedWordings(corpora);
  const spell = speller();
  const items = new Map<string, Item>();
  const homes = new Map<Item, Home>();
  const namedHomes = new Map<string, Home>();

  for (const [annotator, documents] of corpora.entries()) {
    const isGold = annotator === annotators.length;
    const seen = new Map<string, number>();
    for (const document of documents) {
      const name = nameOf(document);
      const keys = document.sentences.map((sentence) => {
        const wording = wordingOf(document, sentence);
        const key = repeated.has(wording) ? `${name}\n${wording}` : wording;
        seen.set(key, (seen.get(key) ?? 0) + 1);
        return `${key}\n${seen.get(key)}`;
      });
      const [known] = keys.flatMap((key) => items.get(key) ?? []);
      const home = homes.get(known) ?? namedHomes.get(name) ?? { document, items: [] };
      if (name !== "" && !namedHomes.has(name)) namedHomes.set(name, home);

      let previous: Item | undefined;
      for (const [index, { start, end, role }] of document.sentences.entries()) {
        let item = items.get(keys[index]);
        if (!item && !isGold) {
          const votes = annotators.map(() => undefined);
          item = { kind: "sentence", document: home.document.id, text: document.text.slice(start, end), votes };
          items.set(keys[index], item);
          homes.set(item, home);
          home.items.splice(previous ? home.items.lastIndexOf(previous) + 1 : 0, 0, item);
        }
        previous = item;
        if (item && role !== undefined && isGold) item.gold = spell(role);
        else if (item && role !== undefined) item.votes[annotator] = spell(role);
      }
    }
  }

  const inOrder = [...new Set(homes.values())];
  const all = inOrder.flatMap((home) => home.items);
  return {
    items: all,
    ratings: all.map(({ votes }) => cast(votes)),
    merge(ranking) {
      const decisions = new Map<Item, Decision>();
      for (const item of all) {
        const decision = decide(item.votes, ranking);
        if (decision) decisions.set(item, decision);
      }
      return { documents: inOrder.map((home) => merged(home, decisions)), decisions };
    },
  };
}

function merged({ document, items }: Home, decisions: ReadonlyMap<Item, Decision>): Document {
  let start = 0;
  const sentences = items.map((item): Sentence => {
    const role = decisions.get(item)?.label;
    const sentence = { start, end: start + item.text.length, ...(role && { role }) };
    start = sentence.end + 1;
    return sentence;
  });
  // The other cells of one annotator's row hold that annotator's label.
  const { columns: _columns, source: _source, ...meta } = document.meta;
  return { ...createDocument(document.id, items.map(({ text }) => text).join(" "), meta), sentences };
}

/** The sentences that their words alone do not identify: they stand twice in a file, or in two documents. */
function repeatedWordings(corpora: readonly (readonly Document[])[]): Set<string> {
  const repeated = new Set<string>();
  const names = new Map<string, string>();
  for (const documents of corpora) {
    const seen = new Set<string>();
    for (const document of documents) {
      // The id of a lone sentence may be its row's number.
      const name = document.sentences.length > 1 ? nameOf(document) : "";
      for (const wording of document.sentences.map((sentence) => wordingOf(document, sentence))) {
        if (seen.has(wording) || (name !== "" && (names.get(wording) ?? name) !== name)) repeated.add(wording);
        if (name !== "") names.set(wording, name);
        seen.add(wording);
      }
    }
  }
  return repeated;
}

/** A word processor or a spreadsheet may have changed the case, the spacing or the shape of quotes and dashes. */
function wordingOf({ text }: Document, { start, end }: Sentence): string {
  return text
    .slice(start, end)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s"'\p{Pi}\p{Pf}]/gu, "")
    .replace(/\p{Pd}/gu, "-");
}

/** The id that the file gave a document. One that was made of the file's name and a number means nothing in another. */
function nameOf({ id, meta: { source = "" } }: Document): string {
  const stem = parse(source.replace(/\.gz$/i, "")).name;
  return id.replace(/-\d+$/, "") === stem ? "" : id.toLowerCase();
}
