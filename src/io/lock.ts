// The kernel holds these locks. So one ends with its process, however that ends, and lasts however long the process is
// busy. The lock's file is empty, and means nothing by itself: one that a killed run left behind does no harm.
import { closeSync, fstatSync, openSync, rmSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 10;

/** How Windows and some network drives say that another holds the lock. */
const TAKEN = ["EBUSY", "EACCES"];

export type Unlock = () => void;

const held = new Set<Unlock>();

/** Takes the lock at `path`, in a folder that exists, unless another holds it: even another caller in this process. */
export async function tryLock(path: string): Promise<Unlock | undefined> {
  const library = await import("fs-native-extensions").catch(() => undefined);
  for (;;) {
    const descriptor = openSync(path, "a");
    let isGranted: boolean;
    // Work goes on unguarded where there are no locks: on a platform that the library lacks, or a cluster's drive.
    try {
      isGranted = library?.tryLock(descriptor) ?? true;
    } catch (error) {
      isGranted = !TAKEN.includes((error as NodeJS.ErrnoException).code ?? "");
    }
    // The last holder may have removed the file since it was opened here.
    if (isGranted && fstatSync(descriptor).ino === statSync(path, { throwIfNoEntry: false })?.ino)
      return holding(path, descriptor);
    closeSync(descriptor);
    if (!isGranted) return undefined;
  }
}

/** Waits for the lock at `path`, and does `work` under it. */
export async function whileLocked<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  for (;;) {
    const unlock = await tryLock(path);
    if (!unlock) {
      await sleep(POLL_MS);
      continue;
    }
    try {
      return await work();
    } finally {
      unlock();
    }
  }
}

/** Removes the files of this process's locks, for when it is about to end. */
export function unlockAll(): void {
  for (const unlock of held) unlock();
}

function holding(path: string, descriptor: number): Unlock {
  const unlock = (): void => {
    if (!held.delete(unlock)) return;
    try {
      rmSync(path, { force: true });
    } catch {
      // The file may stay, as only its descriptor holds the lock.
    }
    closeSync(descriptor);
  };
  held.add(unlock);
  return unlock;
}
