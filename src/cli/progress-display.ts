import type { DevScores, Progress } from "../training/progress.ts";
import { printable } from "./report.ts";

/** How often a passing line is shown: a terminal rewrites it in place, and a log file keeps every one. */
export const PAUSE_MS = { terminal: 200, file: 30_000 };
const LEAST_BYTES_SHOWN = 5e6;

/** Shows the progress of a download or a training run on stderr, and on stdout the model that a run left in `out`. */
export function progressDisplay(out = ""): (progress: Progress) => void {
  const { stderr, stdout } = process;
  const clear = stderr.isTTY ? "\r\x1b[K" : "";
  let shownAt = -Infinity;
  const lasting = (line: string): void => {
    stderr.write(`${clear}${line}\n`);
  };
  const passing = (line: string): void => {
    if (performance.now() - shownAt < (stderr.isTTY ? PAUSE_MS.terminal : PAUSE_MS.file)) return;
    shownAt = performance.now();
    // The cursor goes back to the start, so that an error is written over the line and not after it.
    stderr.write(stderr.isTTY ? `${clear}${line.slice(0, stderr.columns - 1 || undefined)}\r` : `${line}\n`);
  };

  return (progress) => {
    switch (progress.kind) {
      case "download":
        if (progress.waitSeconds)
          return lasting(`the hub is busy, and asks for a pause of ${duration(progress.waitSeconds)}`);
        // A log would get the line of a tiny file, and then none for the large one that follows.
        if ((progress.total ?? progress.loaded) < LEAST_BYTES_SHOWN) return;
        return passing(`downloading ${progress.file} ${downloaded(progress)}`);
      case "start": {
        const { documents, devDocuments, parameters, step, steps } = progress;
        shownAt = -Infinity;
        const size = `${(parameters / 1e6).toFixed(1)}M parameters; documents: ${documents} to train on, ${devDocuments} for dev`;
        return lasting(`training ${size}; ${step > 0 ? `resuming at step ${step} of ${steps}` : `steps: ${steps}`}`);
      }
      case "step": {
        const { epoch, epochs, step, steps, loss, secondsLeft } = progress;
        return passing(
          `epoch ${epoch}/${epochs}  step ${step}/${steps}  loss ${loss.toFixed(3)}  ${duration(secondsLeft)} left`,
        );
      }
      case "epoch": {
        const { epoch, epochs, loss, dev, best } = progress;
        return lasting(
          `epoch ${epoch}/${epochs}  loss ${loss.toFixed(3)}  dev ${scoreList(dev)}${best ? "  (best)" : ""}`,
        );
      }
      case "done":
        stdout.write(
          `${printable(out)}: epoch ${progress.epoch}, ${progress.precision}, dev ${scoreList(progress.dev)}\n`,
        );
    }
  };
}

function downloaded({ loaded, total }: { loaded: number; total?: number }): string {
  const megabytes = `${(loaded / 1e6).toFixed(0)} MB`;
  if (!total) return megabytes;
  return `[${"#".repeat(Math.min(20, Math.floor((20 * loaded) / total))).padEnd(20)}] ${megabytes} of ${(total / 1e6).toFixed(0)}`;
}

function scoreList(scores: DevScores): string {
  return Object.entries(scores)
    .map(([name, f1]) => `${name} ${f1.toFixed(1)}`)
    .join("  ");
}

export function duration(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return `${Math.round(seconds)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
