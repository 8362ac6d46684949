import { ArgmineError } from "../../errors.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import { layoutOf, rowRecord } from "./columns.ts";
import { recordDocument } from "./record.ts";
import type { Batch } from "./table.ts";

/** Embase's CSV with "fields by row": each row is a field's name and its values, and each record starts at TITLE. */
export function hasFieldRows(text: string): boolean {
  return /^"?TITLE"?[,;].*\s{1,4}^"?(?:ORIGINAL \(NON-ENGLISH\) TITLE|AUTHOR NAMES|SOURCE|ABSTRACT)"?[,;]/m.test(text);
}

export async function* fieldRowDocuments(
  path: string,
  batches: AsyncIterable<Batch>,
  { textColumn }: ReaderOptions,
): AsyncGenerator<Outcome> {
  let fields: Map<string, string> | undefined;
  let count = 0;
  function documentOf(record: Map<string, string>): Outcome {
    const names = [...record.keys()];
    return recordDocument(rowRecord(names, layoutOf(names, textColumn), [...record.values()]), path, ++count);
  }
  for await (const batch of batches) {
    if (batch instanceof ArgmineError) {
      yield batch;
      continue;
    }
    for (const [name, ...values] of batch) {
      if (name === "TITLE") {
        if (fields) yield documentOf(fields);
        fields = new Map();
      }
      const separator = name === "ABSTRACT" ? "\n" : "; ";
      fields?.set(name, [fields.get(name), ...values].filter(Boolean).join(separator));
    }
  }
  if (fields) yield documentOf(fields);
}
