import { fork } from "node:child_process";
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { sep } from "node:path";
import type { Document } from "../../document/document.ts";
import { linesOf } from "../../io/lines.ts";
import type { ReaderOptions } from "../../io/reader.ts";
import type { Failure } from "../workspace/failures.ts";

/** By way of the package's root, since Node runs only the built file, whether this one is built or not. */
const PROGRAM = new URL("../../../dist/command/reader-child.js", import.meta.url);

export interface Order extends Pick<ReaderOptions, "wholeText" | "textColumn" | "genre"> {
  /** Files and folders, as `argmine mine` would be given them. */
  inputs: string[];
  /** The file that takes the documents, one a line. */
  spool: string;
  /** How many sources are done with. */
  skip: number;
}

export type Note =
  | { kind: "source"; index: number; path: string }
  | { kind: "document" | "end" }
  | { kind: "warning"; message: string }
  | { kind: "failure"; message: string; input?: string };

export interface Read {
  /** How many each file holds, in order. */
  documents: [file: string, count: number][];
  failures: Failure[];
  warnings: string[];
}

/**
 * Reads the inputs in `folder` into the spool. A large PDF or workbook holds a thread for seconds, so it is done in a
 * process of its own. If a file kills that, a new one goes on with the next.
 */
export async function readUpload(folder: string, order: Omit<Order, "skip">, signal: AbortSignal): Promise<Read> {
  const read: Read = { documents: [], failures: [], warnings: [] };
  let isDone = order.inputs.length === 0;
  await writeFile(order.spool, "");
  for (let skip = 0; !isDone; ) {
    signal.throwIfAborted();
    let reading: string | undefined;
    const child = fork(PROGRAM, { cwd: folder, execArgv: [], stdio: ["ignore", "ignore", "ignore", "ipc"] });
    const stop = (): boolean => child.kill("SIGKILL");
    signal.addEventListener("abort", stop);
    child.on("message", (note: Note) => {
      const file = reading ?? "";
      const last = read.documents.at(-1);
      if (note.kind === "source") [skip, reading] = [note.index + 1, note.path.replaceAll(sep, "/")];
      else if (note.kind === "failure") read.failures.push({ file: note.input ?? file, message: note.message });
      else if (note.kind === "warning") read.warnings.push(note.message);
      else if (note.kind === "document" && last?.[0] === file) last[1]++;
      else if (note.kind === "document") read.documents.push([file, 1]);
      else isDone = true;
    });
    if (child.connected) child.send({ ...order, skip } satisfies Order, () => {});
    const [code, killer] = await once(child, "close").finally(() => signal.removeEventListener("abort", stop));
    signal.throwIfAborted();
    if (isDone) break;
    const death = `the reader ended by ${killer ?? `exit code ${code}`}`;
    if (reading === undefined) throw new Error(death);
    const message = `${reading}: could not be read (${death}). Split it, or save it in another format.`;
    read.failures.push({ file: reading, message });
  }
  return read;
}

/** The documents in a spool, but for the first `skip`. */
export async function* spooled(spool: string, skip = 0): AsyncGenerator<Document> {
  let count = 0;
  for await (const line of linesOf(createReadStream(spool, "utf8"))) if (++count > skip) yield JSON.parse(line);
}
