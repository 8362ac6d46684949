import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../bin/argmine.js", import.meta.url));

/** Runs the built command to its end. `input` is its standard input. */
export function argmine(args: string[], options: Pick<SpawnSyncOptions, "cwd" | "env" | "input"> = {}) {
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [BIN, ...args], {
    ...options,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (error) throw error;
  return { status, stdout, stderr };
}
