import { createHash } from "node:crypto";
import { realpath } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";

/** Leaves room in the 255 bytes that file systems allow a name. */
const LONGEST_NAME = 200;

/** A file or a folder that a run writes. It need not be there yet. */
export interface Place {
  /** As the user gave it. */
  path: string;
  /** Where it truly lies, behind any link. */
  real: string;
  isFolder: boolean;
}

export async function placeAt(path: string, kind: "file" | "folder"): Promise<Place> {
  return { path, real: await realpath(path).catch(() => resolve(path)), isFolder: kind === "folder" };
}

/** A file that goes with a place. It is hidden, so that neither a folder nor a `*` takes it for an input. */
export function companionOf({ real, isFolder }: Place, ending: "lock" | "journal"): string {
  if (isFolder) return join(real, `.argmine.${ending}`);
  const name = basename(real);
  const digest = createHash("sha256").update(JSON.stringify(name)).digest("hex").slice(0, 32);
  return join(dirname(real), `.${Buffer.byteLength(name) > LONGEST_NAME ? digest : name}.${ending}`);
}
