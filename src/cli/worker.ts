import type { Command } from "commander";
import { jobsOption } from "./jobs-option.ts";
import { progressDisplay } from "./progress-display.ts";
import { repeated } from "./repeated.ts";
import { summarise, warn } from "./report.ts";

interface WorkerFlags {
  queue: string;
  model?: string[];
  jobs?: number;
}

export function declareWorker(program: Command): void {
  program
    .command("worker")
    .description('mine the documents that "argmine mine --queue" submits, until stopped')
    .requiredOption("--queue <url>", "the Redis to take them from: redis://HOST:PORT")
    .option(
      "-m, --model <model>",
      "the model to mine with, as the submitter names it (default: the model of each text's genre)",
      repeated,
    )
    .addOption(jobsOption())
    .action(async ({ queue, model, jobs }: WorkerFlags) => {
      const { serveQueue } = await import("../queue/worker.ts");
      const stopping = new AbortController();
      const onReady = (line: string): void => {
        // The first signal lets the documents in hand finish. A second ends the process as it otherwise would.
        for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stopping.abort());
        summarise(line);
      };
      const listeners = { onReady, onWarning: warn, onProgress: progressDisplay() };
      const count = await serveQueue(queue, { model, jobs, signal: stopping.signal, ...listeners });
      summarise(`Stopped, with ${count} mined.`);
    });
}
