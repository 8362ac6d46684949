import { mkdir, rmdir } from "node:fs/promises";
import { dirname } from "node:path";
import { ArgmineError } from "../errors.ts";
import { checkWritable, writing } from "./atomic-file.ts";
import { tryLock } from "./lock.ts";
import { companionOf, type Place } from "./place.ts";

/**
 * Does `work` as the only run that writes to this place, or refuses at once. Folders are made for it, and are removed
 * again if the work leaves them empty.
 */
export async function whileClaimed<Result>(place: Place, work: () => Promise<Result>): Promise<Result> {
  const { path, real, isFolder } = place;
  const folder = isFolder ? real : dirname(real);
  const firstMade = await writing(path, () => mkdir(folder, { recursive: true }));
  try {
    await checkWritable(path, isFolder ? "folder" : "file");
    const unlock = await writing(path, () => tryLock(companionOf(place, "lock")));
    if (!unlock) {
      const problem = `${path}: another run of argmine is writing to it`;
      throw new ArgmineError("usage", { problem, fix: "Wait for it to end, or choose another --out.", value: path });
    }
    try {
      return await work();
    } finally {
      unlock();
    }
  } finally {
    if (firstMade) await removeEmpty(folder, dirname(firstMade)).catch(() => {});
  }
}

async function removeEmpty(folder: string, above: string): Promise<void> {
  for (let path = folder; path.length > above.length; path = dirname(path)) await rmdir(path);
}
