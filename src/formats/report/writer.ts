import { readFile } from "node:fs/promises";
import type { Document } from "../../document/document.ts";
import { Ids } from "../../io/ids.ts";
import type { WriterOptions } from "../../io/writer.ts";
import { summaryOf } from "../../present/summary.ts";
import { framingWords } from "../../text/framing.ts";
import { layOut } from "../../text/layout.ts";
import { type Item, packReport } from "./packing.ts";

/** The viewer's page, which the build has made, with the documents inside it. */
export async function* writeReport(documents: AsyncIterable<Document>, options: WriterOptions): AsyncGenerator<string> {
  // The same path leads there from src/ and from dist/.
  const opening = await readFile(new URL("../../../dist/viewer/report.html", import.meta.url), "utf8");
  async function* items(): AsyncGenerator<Item> {
    // The page finds a document by its id, and those that a program has mined one by one may all have the same.
    const ids = new Ids();
    for await (const document of documents) {
      const named = { ...document, id: ids.claim(document.id) };
      yield { document: named, summary: summaryOf(named), topics: topicRuns(document) };
    }
  }
  yield* packReport(opening, items(), options);
}

function topicRuns({ text, sentences }: Document): Item["topics"] {
  const runs: Item["topics"] = [];
  for (const sentence of sentences.length > 0 ? sentences : layOut(text).sentences) {
    for (const { start, end, framing } of framingWords(text, sentence)) {
      if (framing) continue;
      const last = runs.at(-1);
      if (last && text.slice(last[1], start).trim() === "") last[1] = end;
      else runs.push([start, end]);
    }
  }
  return runs;
}
