import { createHash, randomBytes } from "node:crypto";
import { constants, rmSync } from "node:fs";
import { access, mkdir, open, readdir, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { dirname, join, resolve } from "node:path";
import { ArgmineError, reason } from "../errors.ts";

export type Chunks = Iterable<Uint8Array | string> | AsyncIterable<Uint8Array | string>;

/** Puts a finished file in its place. */
type Move = (finished: string, path: string) => Promise<void>;

/** A temporary file is named for its machine and process, so that a later run can tell whether its writer lives. */
const TEMPORARY = /^\.argmine-([0-9a-f]{8})-(\d+)-[0-9a-f]{12}\.tmp$/;
const MACHINE = createHash("sha256").update(hostname()).digest("hex").slice(0, 8);
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

/** A folder is listed once, not once for each of the thousands of files that a run may write into it. */
const swept = new Set<string>();

const unfinished = new Set<string>();

/** Writes a file that is whole or absent, even after a crash: until the last chunk is on disk, the old one stays. */
export function writeAtomically(path: string, chunks: Chunks, move: Move = rename): Promise<void> {
  return writing(path, async () => {
    const existing = await stat(path).catch(() => undefined);
    if (!existing) await replace(resolve(path), chunks, move);
    else if (existing.isFile()) await replace(await realpath(path), chunks, move, existing.mode & 0o777);
    // A pipe or a device must not be replaced by a file.
    else await writeFile(path, chunks);
  });
}

/** Fails now as a later write would. It makes the folder and writes in it, as permissions alone do not tell. */
export function checkWritable(path: string, kind: "file" | "folder" = "file"): Promise<void> {
  return writing(path, async () => {
    const existing = await stat(path).catch(() => undefined);
    if (existing) await access(path, constants.W_OK);
    if (existing && !existing.isFile() && !existing.isDirectory()) return;
    const probe = await temporaryIn(kind === "folder" ? path : dirname(existing ? await realpath(path) : path));
    await writeFile(probe, "");
    await rm(probe);
  });
}

/** Removes the temporary files of writes under way, for a process that is about to end. */
export function discardUnfinished(): void {
  for (const path of unfinished) rmSync(path, { force: true });
}

/** Words a refusal by the system. Faults of the work that feeds the write pass through as they are. */
export async function writing<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    if (!(cause instanceof Error && "syscall" in cause)) throw cause;
    // The system's words go on to name the temporary file.
    const problem = `${path}: cannot be written (${reason(cause).split(",")[0]})`;
    const fix = "Check that the path names a file, in a folder that you may write to and that has room.";
    throw new ArgmineError("write-failed", { problem, fix, value: path, cause });
  }
}

async function replace(path: string, chunks: Chunks, move: Move, mode?: number): Promise<void> {
  const temporary = await temporaryIn(dirname(path));
  unfinished.add(temporary);
  try {
    const file = await open(temporary, "wx", mode);
    try {
      await writeFile(file, chunks);
      await file.sync();
    } finally {
      await file.close();
    }
    await move(temporary, path);
  } finally {
    await rm(temporary, { force: true });
    unfinished.delete(temporary);
  }
}

async function temporaryIn(folder: string): Promise<string> {
  await mkdir(folder, { recursive: true });
  await sweep(folder);
  return join(folder, `.argmine-${MACHINE}-${process.pid}-${randomBytes(6).toString("hex")}.tmp`);
}

/** Removes the temporary files of killed runs. One that cannot be removed is no reason to fail this write. */
async function sweep(folder: string): Promise<void> {
  if (swept.has(folder)) return;
  swept.add(folder);
  const names = await readdir(folder).catch(() => []);
  await Promise.allSettled(
    names.map(async (name) => {
      const owner = TEMPORARY.exec(name);
      if (!owner) return;
      const path = join(folder, name);
      const killed = owner[1] === MACHINE && !isRunning(Number(owner[2]));
      if (killed || Date.now() - (await stat(path)).mtimeMs > ABANDONED_AFTER_MS) await rm(path);
    }),
  );
}

export function isRunning(pid: number): boolean {
  try {
    // Signal 0 sends nothing: it only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
