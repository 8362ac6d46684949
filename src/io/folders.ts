import type { Stats } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import type { ArgmineError } from "../errors.ts";
import { unreadable } from "./files.ts";

/** What is at a path, with links followed; undefined if nothing is, or if it cannot be seen. */
export function look(path: string): Promise<Stats | undefined> {
  return stat(path).catch(() => undefined);
}

/** Hidden files, and what Word and macOS leave beside a user's own. */
const LITTER = /^(?:\.|~\$|__MACOSX$)/;

/** The files under a folder, at any depth, in order of name. A subfolder that cannot be listed goes to `fail`. */
export async function filesUnder(folder: string, fail: (error: ArgmineError) => void): Promise<string[]> {
  const files: string[] = [];
  const visited = new Set<string>();
  async function visit(path: string): Promise<void> {
    try {
      const real = await realpath(path);
      if (visited.has(real)) return;
      visited.add(real);
      const entries = await readdir(path, { withFileTypes: true });
      for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
        if (LITTER.test(entry.name)) continue;
        const child = join(path, entry.name);
        const kind = entry.isSymbolicLink() ? await look(child) : entry;
        if (kind?.isDirectory()) await visit(child);
        // A broken link is listed, so that it is reported when it is read.
        else if (!kind || kind.isFile()) files.push(child);
      }
    } catch (cause) {
      fail(unreadable(path, cause));
    }
  }
  await visit(folder);
  return files;
}
