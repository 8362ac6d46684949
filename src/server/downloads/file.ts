import { buffer } from "node:stream/consumers";
import type { Document } from "../../document/document.ts";
import { writerFor } from "../../formats/writers.ts";
import { Ids } from "../../io/ids.ts";
import { Notices } from "../../io/notices.ts";
import { writeOneFile } from "../../io/one-file.ts";
import type { Writer } from "../../io/writer.ts";
import { PAGE_WIDTH } from "../../present/wording.ts";
import { Workspace } from "../workspace/workspace.ts";

export interface Order {
  /** The workspace's. */
  folder: string;
  ids: string[];
  format: string;
  /** A line for each document that is missing because its file cannot be read. */
  failures: string[];
}

export interface Made {
  bytes: Uint8Array;
  /** What the format could not hold. */
  warnings: string[];
}

export async function makeFile({ folder, ids, format, failures }: Order): Promise<Made> {
  const writer = writerFor(format);
  const notices = new Notices();
  const documents = documentsOf(new Workspace(folder), ids, writer);
  const bytes = await buffer(writeOneFile(writer, documents, { width: PAGE_WIDTH, notices, failures }));
  const warnings: string[] = [];
  notices.flush((line) => warnings.push(line));
  return { bytes, warnings };
}

async function* documentsOf(workspace: Workspace, ids: readonly string[], writer: Writer): AsyncGenerator<Document> {
  // Two ids that differ only in letter case are one file name on Windows and macOS.
  const names = new Ids();
  for (const id of ids) {
    const { document } = await workspace.get(id);
    // In a corpus, a text without annotations would say that there is no argument in it.
    if (writer.name === "brat" && document.flags?.includes("failed") && !document.corrected) continue;
    yield writer.file ? document : { ...document, id: names.claim(id) };
  }
}
