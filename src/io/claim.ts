import { mkdir, rmdir } from "node:fs/promises";
import { dirname } from "node:path";
import { ArgmineError } from "../errors.ts";
import { checkWritable, writing } from "./atomic-file.ts";
import { tryLock, type Unlock } from "./lock.ts";
import { companionOf, type Place } from "./place.ts";

/**
 * Makes this the only run that writes to a place, or refuses at once. The function that it gives ends the claim, and
 * removes the folders that were made for it if they are still empty.
 */
export async function claim(place: Place): Promise<() => Promise<void>> {
  const { path, real, isFolder } = place;
  const folder = isFolder ? real : dirname(real);
  const firstMade = await writing(path, () => mkdir(folder, { recursive: true }));
  let unlock: Unlock | undefined;
  const release = async (): Promise<void> => {
    unlock?.();
    if (firstMade) await removeEmpty(folder, dirname(firstMade)).catch(() => {});
  };
  try {
    await checkWritable(path, isFolder ? "folder" : "file");
    unlock = await writing(path, () => tryLock(companionOf(place, "lock")));
  } finally {
    if (!unlock) await release();
  }
  if (unlock) return release;
  const problem = `${path}: another run of argmine is writing to it`;
  throw new ArgmineError("usage", { problem, fix: "Wait for it to end, or write elsewhere.", value: path });
}

export async function whileClaimed<Result>(place: Place, work: () => Promise<Result>): Promise<Result> {
  const release = await claim(place);
  try {
    return await work();
  } finally {
    await release();
  }
}

async function removeEmpty(folder: string, above: string): Promise<void> {
  for (let path = folder; path.length > above.length; path = dirname(path)) await rmdir(path);
}
