import type { Document } from "../../document/document.ts";
import { type Series, Spool } from "../../io/spool.ts";
import { type Study, studyOf } from "./study.ts";

/** A table's columns depend on every document, so the whole run is gathered first. */
export async function studiesOf(documents: AsyncIterable<Document>): Promise<Series<Study>> {
  const spool = new Spool<Document>();
  for await (const document of documents) spool.push(document);
  return spool.map(studyOf);
}
