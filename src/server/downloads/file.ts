import { buffer } from "node:stream/consumers";
import type { Document } from "../../document/document.ts";
import { writerFor } from "../../formats/writers.ts";
import { Ids } from "../../io/ids.ts";
import { Notices } from "../../io/notices.ts";
import { forSeveral, writeOneFile } from "../../io/one-file.ts";
import type { Writer } from "../../io/writer.ts";
import { withoutFlags } from "../../present/advice.ts";
import { PAGE_WIDTH } from "../../present/wording.ts";
import { type Standing, withStanding } from "../workspace/rows.ts";
import { originalPathOf } from "../workspace/stored.ts";
import { Workspace } from "../workspace/workspace.ts";

export interface Order {
  /** The workspace's. */
  folder: string;
  ids: string[];
  format: string;
  standings: Map<string, Standing>;
  /** A line for each input that could not be read or mined. */
  failures: string[];
  /** What unfinished uploads have yet to bring. */
  unread: string[];
}

export interface Made {
  bytes: Uint8Array;
  /** What the format could not hold. */
  warnings: string[];
}

export async function makeFile(order: Order): Promise<Made> {
  const { folder, ids, format, failures, unread } = order;
  const writer = ids.length > 1 ? forSeveral(writerFor(format)) : writerFor(format);
  const notices = new Notices();
  const storedIds = new WeakMap<Document, string>();
  const documents = documentsOf(order, writer, storedIds);
  const originalOf = (document: Document): string => originalPathOf(folder, storedIds.get(document) ?? document.id);
  const bytes = await buffer(
    writeOneFile(writer, documents, { width: PAGE_WIDTH, notices, failures, unread, originalOf }),
  );
  const warnings: string[] = [];
  notices.flush((line) => warnings.push(withoutFlags(line)));
  return { bytes, warnings };
}

/** `storedIds` is told the workspace's id of each document that is named anew. */
async function* documentsOf(
  { folder, ids, standings }: Order,
  writer: Writer,
  storedIds: WeakMap<Document, string>,
): AsyncGenerator<Document> {
  const workspace = new Workspace(folder);
  // Two ids that differ only in letter case are one file name on Windows and macOS.
  const names = new Ids();
  for (const id of ids) {
    const document = withStanding((await workspace.get(id)).document, standings.get(id));
    // In a corpus, a text without annotations would say that there is no argument in it.
    if (writer.name === "brat" && document.flags?.includes("failed") && !document.corrected) continue;
    const named = writer.file ? document : { ...document, id: names.claim(id) };
    storedIds.set(named, id);
    yield named;
  }
}
