// What could not be read is kept beside the documents, so that the list and every download count it, also after a restart.
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { reason } from "../../errors.ts";
import { writeAtomically } from "../../io/atomic-file.ts";

export const FAILURES_FILE = ".argmine-failures.json";

/** `file` is the path that it was uploaded under. */
export const Failure = z.object({ file: z.string(), message: z.string() });
export type Failure = z.infer<typeof Failure>;

const Failures = z.object({ format: z.literal(1), failures: z.array(Failure) });

export async function readFailures(folder: string): Promise<Failure[]> {
  const path = join(folder, FAILURES_FILE);
  try {
    return Failures.parse(JSON.parse(await readFile(path, "utf8"))).failures;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return [];
    const why = error instanceof z.ZodError ? "it is not of format 1" : reason(error);
    return [
      { file: FAILURES_FILE, message: `${path}: earlier failures cannot be read (${why}). Add their files again.` },
    ];
  }
}

export function writeFailures(folder: string, failures: readonly Failure[]): Promise<void> {
  const path = join(folder, FAILURES_FILE);
  if (failures.length === 0) return rm(path, { force: true });
  return writeAtomically(path, [`${JSON.stringify({ format: 1, failures })}\n`]);
}

/** Finds the one of `paths` that is a file sent again: under the same path, or now without its folder, or now with one. */
export function sentAgainIn(paths: readonly string[]): (earlier: string) => string | undefined {
  const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
  const [all, byName] = [new Set(paths), new Map(paths.map((path) => [nameOf(path), path]))];
  return (earlier) => [earlier, nameOf(earlier)].find((path) => all.has(path)) ?? byName.get(earlier);
}
