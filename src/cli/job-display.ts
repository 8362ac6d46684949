import type { JobProgress } from "../training/grid/jobs.ts";
import { progressDisplay } from "./progress-display.ts";
import { printable } from "./report.ts";

/** Says on stderr how many of a series of runs are finished, and which one starts. */
export function jobDisplay(out: string): (progress: JobProgress) => void {
  const showDownload = progressDisplay(out);
  const say = (line: string): void => {
    process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${printable(line)}\n`);
  };
  return (progress) => {
    if (progress.kind === "plan") say(`${progress.finished} of ${progress.runs} runs are finished already in ${out}`);
    else if (progress.kind === "run")
      say(`run ${progress.number}/${progress.runs}: ${progress.label} (${progress.id})`);
    else showDownload(progress);
  };
}
