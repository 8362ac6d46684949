import type { Document } from "../../../document/document.ts";
import { type Item, packReport } from "../../../formats/report/packing.ts";
import type { WriterOptions } from "../../../io/writer.ts";
import { ITEMS, OPENING } from "./contents.ts";

/** Within a report this takes the place of the `html` writer, which needs files and a tagger: it copies the report. */
export function writeReport(documents: AsyncIterable<Document>, options: WriterOptions): AsyncGenerator<string> {
  async function* items(): AsyncGenerator<Item> {
    for await (const { id } of documents) yield* [ITEMS.get(id) ?? []].flat();
  }
  return packReport(OPENING, items(), options);
}
