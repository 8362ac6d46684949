import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ArgmineError, reason } from "../../errors.ts";
import { isRunning } from "../../io/atomic-file.ts";

/** Does `work` as the only grid in `out`: two would train into the same folders. A killed grid's lock is taken over. */
export async function withLock<Result>(out: string, work: () => Promise<Result>): Promise<Result> {
  const path = join(out, "lock");
  const holder = Number(await readFile(path, "utf8").catch(() => 0));
  if (holder > 0 && holder !== process.pid && isRunning(holder)) {
    throw new ArgmineError("usage", {
      problem: `${out}: another grid is at work in it (process ${holder})`,
      fix: `Wait for it or, if that process is not argmine, delete ${path}.`,
      value: out,
    });
  }
  try {
    await mkdir(out, { recursive: true });
    if (holder > 0) await rm(path);
    await writeFile(path, `${process.pid}\n`, { flag: "wx" });
  } catch (cause) {
    const fix = `Give --out a folder that you may write to, and that has no file named lock.`;
    throw new ArgmineError("write-failed", { problem: `${path}: cannot be written (${reason(cause)})`, fix, cause });
  }
  try {
    return await work();
  } finally {
    await rm(path, { force: true });
  }
}
