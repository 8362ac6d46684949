import { buffer } from "node:stream/consumers";
import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import { Ids } from "../formats/ids.ts";
import { Notices } from "../formats/notices.ts";
import { extensionOf, writeOneFile } from "../formats/one-file.ts";
import { PAGE_WIDTH } from "../formats/wording.ts";
import { FORMAT_NAMES, WRITERS, type Writer } from "../formats/writers.ts";
import type { DownloadRequest, Formats } from "./api.ts";
import { wrongField } from "./refusal.ts";
import type { Workspace } from "./workspace/workspace.ts";

/** A zip file counts its files in 16 bits, and brat has two for each document. */
const MAX_ZIPPED = 32_000;

/** Clients refuse long headers. */
const MAX_WARNINGS_LENGTH = 4000;

export function formats(): Formats {
  return { formats: WRITERS.map((writer) => ({ name: writer.name, extension: extensionOf(writer) })) };
}

/** The file is made whole before it is sent, so that a fault is a refusal and never a cut download. */
export async function download(workspace: Workspace, request: DownloadRequest): Promise<Response> {
  const writer = WRITERS.find(({ name }) => name === request.format.toLowerCase());
  if (!writer) throw wrongField("format", { problem: "no such format", fix: `Name one of ${FORMAT_NAMES}.` });
  const ids = await chosenIds(workspace, request);
  if (!writer.file && ids.length > MAX_ZIPPED) {
    const problem = `over the limit of ${MAX_ZIPPED.toLocaleString("en")} documents in a zip file`;
    throw wrongField("ids", { problem, fix: 'Download jsonl, and run "argmine convert" on it.' }, "too-large");
  }
  const notices = new Notices();
  const failures = request.ids ? [] : (await workspace.list()).damaged;
  const writing = { width: PAGE_WIDTH, notices, failures };
  const bytes = await buffer(writeOneFile(writer, documentsOf(workspace, ids, writer), writing));

  const warnings: string[] = [];
  notices.flush((line) => warnings.push(line));
  const name = (ids.length === 1 ? ids[0] : "argmine") + extensionOf(writer);
  const encodedName = encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return new Response(bytes, {
    headers: {
      "Content-Type": "application/octet-stream",
      "Content-Disposition": `attachment; filename="${name.replace(/[^\w.-]/g, "_")}"; filename*=UTF-8''${encodedName}`,
      ...warningsHeader([...warnings, ...failures]),
    },
  });
}

/** Lines for a person, as a header beside a body that has no place for them. */
export function warningsHeader(lines: readonly string[]): Record<string, string> {
  const encoded = (list: readonly string[]): string => encodeURIComponent(JSON.stringify(list));
  const fitting: string[] = [];
  for (const line of lines) if (encoded([...fitting, line]).length <= MAX_WARNINGS_LENGTH) fitting.push(line);
  return fitting.length > 0 ? { "Argmine-Warnings": encoded(fitting) } : {};
}

async function chosenIds(workspace: Workspace, { ids, corrected }: DownloadRequest): Promise<string[]> {
  const summaries = (await workspace.list()).cards.map(({ summary }) => summary);
  const untouched = new Set(corrected ? summaries.flatMap(({ id, corrected }) => (corrected ? [] : id)) : []);
  const chosen = [...new Set(ids ?? summaries.map(({ id }) => id))].filter((id) => !untouched.has(id));
  if (chosen.length > 0) return chosen;
  const fix = corrected ? "Correct a document first." : "Add a document first.";
  throw new ArgmineError("not-found", { problem: "There is no document to download", fix });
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
