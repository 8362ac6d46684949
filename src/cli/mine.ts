import type { Command } from "commander";
import type { Start } from "../run/mine-in-order.ts";
import { type OutputFlags, withDocumentOptions } from "./document-options.ts";
import { jobsOption } from "./jobs-option.ts";
import { progressDisplay } from "./progress-display.ts";
import { repeated } from "./repeated.ts";
import { warn } from "./report.ts";

interface MineFlags extends OutputFlags {
  model?: string[];
  givenSpans?: boolean;
  jobs?: number;
  resume?: boolean;
  queue?: string;
}

export function declareMine(program: Command): void {
  withDocumentOptions(program.command("mine"))
    .description("find the argument graph of each document")
    .option(
      "-m, --model <model>",
      "a shipped model's name, or a model folder (default: the model of each text's genre); repeat it to join the answers of several subtasks",
      repeated,
    )
    .option("--given-spans", "take the spans from annotated input, and find their types and relations, or roles")
    .addOption(jobsOption().conflicts("queue"))
    .option("--resume", "go on with an unfinished run into the same --out")
    .option("--queue <url>", 'have the documents mined by "argmine worker"s, through this Redis: redis://HOST:PORT')
    .action(async (inputs: string[], flags: MineFlags) => {
      const { model, givenSpans, resume, queue } = flags;
      const [{ runDocuments }, start] = await Promise.all([
        import("./run-documents.ts"),
        queue === undefined ? here(flags) : elsewhere(queue, flags),
      ]);
      await runDocuments(inputs, flags, {
        annotations: givenSpans ? "spans" : "none",
        mining: { start, model, resume },
      });
    });
}

async function here({ model, givenSpans, jobs }: MineFlags): Promise<Start> {
  if (jobs) (await import("../tensor/runtime.ts")).limitThreads(jobs);
  const { locally } = await import("../run/mine-in-order.ts");
  return locally({ model, givenSpans, jobs, onWarning: warn, onProgress: progressDisplay() });
}

async function elsewhere(url: string, { model, givenSpans }: MineFlags): Promise<Start> {
  const { throughQueue } = await import("../queue/submitter.ts");
  return throughQueue(url, { model, givenSpans, onWarning: warn });
}
