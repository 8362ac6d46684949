import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { ArgmineError } from "../../errors.ts";
import { FORMAT_NAMES, WRITERS } from "../../formats/writers.ts";
import { downloadOf, extensionOf, forSeveral } from "../../io/one-file.ts";
import { errorOf } from "../../miner/pool-messages.ts";
import type { DownloadRequest, Formats } from "../api.ts";
import type { Imports } from "../imports/imports.ts";
import { wrongField } from "../refusal.ts";
import { warningsHeader } from "../warnings-header.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Made, makeFile, type Order } from "./file.ts";

/** By way of the package's root, since Node runs only the built file, whether this one is built or not. */
const PROGRAM = new URL("../../../dist/server/downloads/thread.js", import.meta.url);

/** A workbook of thousands of studies holds a thread for seconds. Under this much text, a new thread takes longer. */
const WORTH_A_THREAD = 100_000;
const MAX_THREADS = 4;

/** A zip file counts its files in 16 bits, and brat has two for each document. */
const MAX_ZIPPED = 32_000;

export class Downloads {
  readonly #workspace: Workspace;
  readonly #imports: Imports;
  #threads = 0;

  constructor(workspace: Workspace, imports: Imports) {
    this.#imports = imports;
    this.#workspace = workspace;
  }

  formats(): Formats {
    return { formats: WRITERS.map(downloadOf) };
  }

  /** The file is made whole before it is sent, so that a fault is a refusal and never a cut download. */
  async respond(request: DownloadRequest, signal: AbortSignal): Promise<Response> {
    const named = WRITERS.find(({ name }) => name === request.format.toLowerCase());
    if (!named) throw wrongField("format", { problem: "no such format", fix: `Name one of ${FORMAT_NAMES}.` });
    const { length, ...chosen } = await this.#chosenBy(request);
    const { ids, failures, unread } = chosen;
    const writer = ids.length > 1 ? forSeveral(named) : named;
    if (!writer.file && ids.length > MAX_ZIPPED) {
      const problem = `over the limit of ${MAX_ZIPPED.toLocaleString("en")} documents in a zip file`;
      throw wrongField("ids", { problem, fix: 'Download jsonl, and run "argmine convert" on it.' }, "too-large");
    }
    const order: Order = { folder: this.#workspace.folder, format: writer.name, ...chosen };
    // Pictures make an original large, however short its text.
    const isLarge = length > WORTH_A_THREAD || (writer.marksOriginals && ids.length > 1);
    const { bytes, warnings } = await (isLarge ? this.#inThread(order, signal) : makeFile(order));
    const headers = {
      "Content-Type": "application/octet-stream",
      "Content-Disposition": attachment((ids.length === 1 ? ids[0] : "argmine") + extensionOf(writer)),
      ...warningsHeader([...unread, ...warnings, ...failed(failures)]),
    };
    return new Response(bytes, { headers });
  }

  async #chosenBy(request: DownloadRequest): Promise<Omit<Order, "folder" | "format"> & { length: number }> {
    // Asked first, so that a document which is saved meanwhile is not missing from both.
    const unread = (await this.#imports.list()).flatMap((upload) => upload.unread);
    const listing = await this.#workspace.list();
    const byId = new Map(listing.cards.map((card) => [card.summary.id, card]));
    const all = listing.rows.map(({ card }) => card.summary.id);
    // An id that is not listed stays in, so that reading it tells what is wrong.
    const ids = [...new Set(request.ids ?? all)].filter(
      (id) => !request.corrected || byId.get(id)?.summary.corrected !== false,
    );
    if (ids.length === 0) {
      const fix = request.corrected ? "Correct a document first." : "Add a document first.";
      throw new ArgmineError("not-found", { problem: "There is no document to download", fix });
    }
    const length = ids.reduce((sum, id) => sum + (byId.get(id)?.searchable.length ?? 0), 0);
    const chosen = { ids, standings: listing.standings, length };
    // One document of many may go to its writer, who has no business with the others' files.
    if (ids.length === 1 && all.length > 1) return { ...chosen, failures: [], unread: [] };
    if (unread.length > 0 && ids.length < all.length)
      unread.push(`This download has ${ids.length} of the ${all.length} documents in the workspace.`);
    return { ...chosen, failures: (await this.#workspace.accountOf(listing)).failures, unread };
  }

  async #inThread(order: Order, signal: AbortSignal): Promise<Made> {
    if (this.#threads >= MAX_THREADS) {
      const problem = `${MAX_THREADS} large downloads are already being made`;
      throw new ArgmineError("busy", { problem, fix: "Try again when one has ended." });
    }
    const thread = new Worker(PROGRAM, { workerData: order, execArgv: [] });
    this.#threads++;
    try {
      const [reply] = await once(thread, "message", { signal });
      if (reply.failure) throw errorOf(reply.failure);
      return reply;
    } finally {
      await thread.terminate();
      this.#threads--;
    }
  }
}

/** A header has room for few lines, so their count comes first. */
function failed(failures: string[]): string[] {
  return failures.length > 1
    ? [`${failures.length} inputs could not be read or mined.`, ...failures.slice(0, 20)]
    : failures;
}

/** RFC 6266: a plain name for old clients, and the true one in UTF-8. */
function attachment(name: string): string {
  const encoded = encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `attachment; filename="${name.replace(/[^\w.-]/g, "_")}"; filename*=UTF-8''${encoded}`;
}
