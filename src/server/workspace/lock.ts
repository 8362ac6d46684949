import { readFile, rm, stat, writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { isRunning } from "../../io/atomic-file.ts";

const POLL_MS = 10;

/** A lock is held for one write. An older one is a dead server's, even if another process has its id by now. */
const STALE_AFTER_MS = 30_000;

/** Does `work` while no other process holds the lock file at `path`. A killed holder's lock is taken over. */
export async function whileLocked<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  while (!(await take(path))) {
    if (await isAbandoned(path)) await rm(path, { force: true });
    else await sleep(POLL_MS);
  }
  try {
    return await work();
  } finally {
    await rm(path, { force: true });
  }
}

function take(path: string): Promise<boolean> {
  return writeFile(path, `${process.pid}\n`, { flag: "wx" }).then(
    () => true,
    (error: NodeJS.ErrnoException) => (error.code === "EEXIST" ? false : Promise.reject(error)),
  );
}

async function isAbandoned(path: string): Promise<boolean> {
  try {
    const holder = Number(await readFile(path, "utf8"));
    return (holder > 0 && !isRunning(holder)) || Math.abs(Date.now() - (await stat(path)).mtimeMs) > STALE_AFTER_MS;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return false;
    throw error;
  }
}
