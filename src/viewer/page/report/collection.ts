import type { Document } from "../../../document/document.ts";
import type { Item } from "../../../formats/report/packing.ts";
import { WRITERS, writerFor } from "../../../formats/writers.ts";
import { Notices } from "../../../io/notices.ts";
import { downloadOf, forSeveral, writeOneFile } from "../../../io/one-file.ts";
import type { WriterOptions } from "../../../io/writer.ts";
import { searchableOf, searchFor } from "../../../present/search.ts";
import { PAGE_WIDTH } from "../../../present/wording.ts";
import type { Collection } from "../collection.ts";

export function reportCollection(
  items: Map<string, Item>,
  missing: Pick<WriterOptions, "failures" | "unread">,
): Collection {
  const docs = Array.from(items.values(), (item) => item.document);
  const summaries = Array.from(items.values(), (item) => item.summary);
  let searchables: string[] | undefined;
  const itemOf = (id: string): Item => {
    const item = items.get(id);
    if (!item) throw new Error("This report has no such document");
    return item;
  };
  async function* documents(ids: string[]): AsyncGenerator<Document> {
    for (const id of ids) yield itemOf(id).document;
  }
  return {
    async list(query) {
      if (query === "") return summaries;
      searchables ??= docs.map(searchableOf);
      const matches = searchables.map(searchFor(query));
      return summaries.filter((_, index) => matches[index]);
    },
    document: async (id) => itemOf(id).document,
    topics: async (id) => itemOf(id).topics.map(([start, end]) => ({ start, end })),
    formats: async () => WRITERS.map(downloadOf),
    async download(format, ids) {
      const notices = new Notices();
      const writing = { width: PAGE_WIDTH, notices, ...((ids.length > 1 || items.size === 1) && missing) };
      const pieces: BlobPart[] = [];
      const writer = ids.length > 1 ? forSeveral(writerFor(format)) : writerFor(format);
      for await (const piece of writeOneFile(writer, documents(ids), writing)) pieces.push(piece.slice());
      const warnings: string[] = [];
      notices.flush((line) => warnings.push(line));
      return { file: new Blob(pieces, { type: "application/octet-stream" }), warnings };
    },
  };
}
