// A report's documents lie in its page in batches, as gzipped JSON in base64. That is a third of the size of the
// JSON, and has no character that could end an element, whatever the text.
import { gunzipSync, gzipSync, strFromU8, strToU8 } from "fflate";
import type { Document } from "../../document/document.ts";
import type { Summary } from "../../present/summary.ts";

export interface Item {
  document: Document;
  /** Its row of the list, which would take the page seconds to work out for thousands of documents. */
  summary: Summary;
  /** The start and end of each run of topic words. The other words are framing. */
  topics: [number, number][];
}

export interface Batch {
  items: Item[];
  /** The run's inputs that could not be read or mined. */
  failures: readonly string[];
  /** What an unfinished upload had yet to bring. */
  unread?: readonly string[];
}

export const BATCH_TYPE = "application/x-argmine-batch";
const BATCH_SIZE = 100;

/** `opening` is the page up to and with `<body>`. No items give no pieces. */
export async function* packReport(
  opening: string,
  items: AsyncIterable<Item>,
  { failures = [], unread }: Partial<Omit<Batch, "items">>,
): AsyncGenerator<string> {
  let batch: Item[] | undefined;
  for await (const item of items) {
    if (!batch) yield opening;
    batch ??= [];
    batch.push(item);
    if (batch.length === BATCH_SIZE) yield packed({ items: batch.splice(0), failures: [] });
  }
  if (batch) yield `${packed({ items: batch, failures, unread })}</body></html>\n`;
}

function packed(batch: Batch): string {
  const bytes = gzipSync(strToU8(JSON.stringify(batch)), { mtime: 0 });
  return `<script type="${BATCH_TYPE}">${btoa(strFromU8(bytes, true))}</script>\n`;
}

export function unpacked(base64: string): Batch {
  return JSON.parse(strFromU8(gunzipSync(strToU8(atob(base64), true))));
}
