import type { Document, Span } from "../../document/document.ts";
import type { Summary } from "../../present/summary.ts";

/** The documents that a page shows: those inside a report, or those of a server's workspace. */
export interface Collection {
  /** Those that hold every word of the query. */
  list(query: string): Promise<Summary[]>;
  document(id: string): Promise<Document>;
  /** Where its topic words stand. The other words are framing. */
  topics(id: string): Promise<Span[]>;
  formats(): Promise<{ name: string; extension: string; extensionForSeveral: string }[]>;
  download(format: string, ids: string[]): Promise<{ file: Blob; warnings: string[] }>;
}
