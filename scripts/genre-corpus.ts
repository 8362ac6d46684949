// Writes the JSON lines that the genre classifier learns from. data/genre/README.md has the command.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { without } from "../src/cli/exclude.ts";
import { createDocument, type Document, GENRES, type Genre } from "../src/document/document.ts";
import { Random } from "../src/random.ts";
import { readDocuments } from "../src/run/documents.ts";
import { splitSentences } from "../src/text/sentences.ts";

const paths = { type: "string", multiple: true, default: [] as string[] } as const;
const { values: flags } = parseArgs({
  options: {
    research: paths,
    essay: paths,
    /** JSON lines whose documents have `labels.genre`. */
    labelled: paths,
    /** Files that list the ids of held-out documents, one a line. */
    "skip-ids": paths,
    /** Held-out abstracts. One that a training split repeats is left out here, as its copies could not be told later. */
    exclude: paths,
    /** For dev: each text once, as it is. */
    "no-copies": { type: "boolean" },
  },
});

/** A small corpus gives more copies of each text, so that the large ones do not drown it. */
const COPIES = { least: 2, most: 24, perCorpus: 3000 };
/** Each copy loses this share of its words, so that no rare word is enough to know a text by. */
const DROPPED_WORDS = 0.25;
/** The share of an essay's copies that quote another genre, and how long the quotation may be beside the essay. */
const QUOTING = { copies: 0.4, length: 0.5 };

const random = new Random("genre");
const skipped = new Set(flags["skip-ids"].flatMap((path) => readFileSync(path, "utf8").split(/\s+/)));

const corpora: { genre: Genre; texts: string[] }[] = [];
for (const path of flags.research)
  corpora.push({ genre: "research", texts: textsOf(await without(await read(path), flags.exclude)) });
for (const path of flags.essay) corpora.push({ genre: "essay", texts: textsOf(await read(path)) });
for (const documents of await Promise.all(flags.labelled.map(read))) {
  for (const genre of GENRES)
    corpora.push({ genre, texts: textsOf(documents.filter(({ labels }) => labels?.genre === genre)) });
}
const quotable = corpora.flatMap(({ genre, texts }) => (genre === "essay" ? [] : texts));

let written = 0;
for (const { genre, texts } of corpora) {
  const count = Math.min(Math.max(COPIES.least, Math.round(COPIES.perCorpus / texts.length)), COPIES.most);
  for (const text of texts) {
    for (const copy of [
      text,
      ...Array.from({ length: flags["no-copies"] ? 0 : count - 1 }, () => copyOf(text, genre, texts)),
    ])
      console.log(JSON.stringify({ ...createDocument(`${genre}-${++written}`, copy), labels: { genre } }));
  }
}

async function read(path: string): Promise<Document[]> {
  const documents: Document[] = [];
  for await (const document of readDocuments(path)) if (!skipped.has(document.id)) documents.push(document);
  return documents;
}

/**
 * A part of the text, or the text and others of its corpus, so that length does not tell the genre. The classifier sees
 * neither case nor line breaks. An essay stays one when it quotes a study or tells a story.
 */
function copyOf(text: string, genre: Genre, corpus: readonly string[]): string {
  const parts = random.below(2)
    ? [excerptOf(text)]
    : [text, ...Array.from({ length: random.below(3) }, () => anyOf(corpus))];
  if (genre === "essay" && random.next() < QUOTING.copies)
    parts.unshift(anyOf(quotable).slice(-Math.ceil(random.next() * QUOTING.length * parts.join().length)));
  return parts.join("\n\n").replace(/\p{L}+/gu, (word) => (random.next() < DROPPED_WORDS ? "" : word));
}

/** A run of its sentences, more often short than long. */
function excerptOf(text: string): string {
  const sentences = splitSentences(text);
  const count = 1 + Math.floor(random.next() ** 2 * sentences.length);
  const first = random.below(sentences.length - count + 1);
  return text.slice(sentences[first]?.start, sentences[first + count - 1]?.end);
}

function textsOf(documents: readonly Document[]): string[] {
  return documents.map(({ text }) => text);
}

function anyOf(texts: readonly string[]): string {
  return texts[random.below(texts.length)];
}
