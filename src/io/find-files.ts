// From what a user names to files.
import type { Stats } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import { ArgmineError } from "../errors.ts";
import { unreadable } from "./files.ts";

/** What is at a path, with links followed; undefined if nothing is, or if it cannot be seen. */
export function look(path: string): Promise<Stats | undefined> {
  return stat(path).catch(() => undefined);
}

/** What a shell would have named for a pattern that none has expanded. Any other path stands for itself. */
export async function pathsOf(pattern: string): Promise<string[]> {
  if (await look(pattern)) return [pattern];
  const { glob, isDynamicPattern } = await import("tinyglobby");
  if (!isDynamicPattern(pattern)) return [pattern];
  const options = { absolute: isAbsolute(pattern), expandDirectories: false };
  const slashed = process.platform === "win32" ? pattern.replaceAll("\\", "/") : pattern;
  const files = await glob(slashed, options);
  const paths = files.length > 0 ? files : await glob(slashed, { ...options, onlyDirectories: true });
  if (paths.length > 0) return paths.sort();
  const problem = `${pattern}: no file has this name or matches it`;
  throw new ArgmineError("not-found", { problem, fix: "Check the path or the pattern.", value: pattern });
}

/** The file at a path, or all the files under the folder there. */
export async function filesAt(
  path: string,
  fail: (error: ArgmineError) => void,
): Promise<{ files: string[]; isFolder: boolean }> {
  const isFolder = (await stat(path).catch((cause) => Promise.reject(unreadable(path, cause)))).isDirectory();
  return { files: isFolder ? await filesUnder(path, fail) : [path], isFolder };
}

/** Hidden files, and what Word and macOS leave beside a user's own. */
export const LITTER = /^(?:\.|~\$|__MACOSX$)/;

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
