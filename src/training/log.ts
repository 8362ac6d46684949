import { appendFile, readFile } from "node:fs/promises";
import { join } from "node:path";
import { ArgmineError, reason } from "../errors.ts";
import { writeAtomically } from "../io/atomic-file.ts";
import type { Progress } from "./progress.ts";

export const LOG_FILE = "log.jsonl";

/**
 * Opens the log: a line for each step with its loss, and one for each epoch with its dev scores. Lines after `step`,
 * which a killed run wrote after its last checkpoint, are dropped, and the clock goes on from the last line kept.
 */
export async function openLog(folder: string, step: number): Promise<(progress: Progress) => Promise<void>> {
  const path = join(folder, LOG_FILE);
  const field = (line: string, name: string): number => Number(new RegExp(`"${name}":([\\d.]+)`).exec(line)?.[1]);
  // Only whole lines count: the last may have been cut off.
  const lines = (await readFile(path, "utf8").catch(() => "")).match(/.*\n/g) ?? [];
  const kept = lines.filter((line) => field(line, "step") <= step);
  await writeAtomically(path, kept);
  const zero = performance.now() / 1000 - (field(kept.at(-1) ?? "", "seconds") || 0);

  return async (progress) => {
    if (progress.kind !== "step" && progress.kind !== "epoch") return;
    const { kind, epoch, step, loss } = progress;
    const seconds = Math.round(performance.now() / 1000 - zero);
    const scores = kind === "epoch" && { dev: progress.dev, best: progress.best };
    const line = JSON.stringify({
      format: 1,
      kind,
      epoch,
      step,
      seconds,
      loss: Number(loss.toPrecision(5)),
      ...scores,
    });
    await appendFile(path, `${line}\n`).catch((cause: unknown) => {
      const problem = `${path}: cannot be written (${reason(cause)})`;
      throw new ArgmineError("write-failed", { problem, fix: "Make room, then add --resume.", value: path, cause });
    });
  };
}
