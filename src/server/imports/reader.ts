import { fork } from "node:child_process";
import { once } from "node:events";
import { open, writeFile } from "node:fs/promises";
import type { Document } from "../../document/document.ts";
import type { Warn } from "../../errors.ts";
import type { ReaderOptions } from "../../io/reader.ts";

/** By way of the package's root, since Node runs only the built file, whether this one is built or not. */
const PROGRAM = new URL("../../../dist/server/imports/reader-child.js", import.meta.url);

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
  | { kind: "failure" | "warning"; message: string };

interface Listeners {
  fail: (message: string) => void;
  warn: Warn;
  signal: AbortSignal;
}

/**
 * Reads the inputs in `folder` into the spool, and gives the number of documents. A large PDF or workbook holds a
 * thread for seconds, so it is done in a process of its own. If a file kills that, a new one goes on with the next.
 */
export async function readUpload(folder: string, order: Omit<Order, "skip">, listeners: Listeners): Promise<number> {
  const { fail, warn, signal } = listeners;
  let total = 0;
  let isDone = order.inputs.length === 0;
  await writeFile(order.spool, "");
  for (let skip = 0; !isDone; ) {
    signal.throwIfAborted();
    let options: string | undefined;
    const child = fork(PROGRAM, { cwd: folder, execArgv: [], stdio: ["ignore", "ignore", "ignore", "ipc"] });
    const stop = (): boolean => child.kill("SIGKILL");
    signal.addEventListener("abort", stop);
    child.on("message", (note: Note) => {
      if (note.kind === "source") [skip, options] = [note.index + 1, note.path];
      else if (note.kind === "failure") fail(note.message);
      else if (note.kind === "warning") warn(note.message);
      else if (note.kind === "document") total++;
      else isDone = true;
    });
    if (child.connected) child.send({ ...order, skip } satisfies Order, () => {});
    const [code, killer] = await once(child, "close").finally(() => signal.removeEventListener("abort", stop));
    signal.throwIfAborted();
    if (isDone) break;
    const death = `the reader ended by ${killer ?? `exit code ${code}`}`;
    if (options === undefined) throw new Error(death);
    fail(`${options}: could not be read (${death}). Split it, or save it in another format.`);
  }
  return total;
}

export async function* spooled(spool: string): AsyncGenerator<Document> {
  const file = await open(spool);
  let begun = "";
  // Node's own line reader would run ahead of the miner, and may end a line at a character that JSON leaves bare.
  for await (const chunk of file.createReadStream({ encoding: "utf8" })) {
    const lines = (chunk as string).split("\n");
    lines[0] = begun + lines[0];
    begun = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}
