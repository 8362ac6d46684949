import type { Command } from "commander";
import { type OutputFlags, withDocumentOptions } from "./document-options.ts";
import { progressDisplay } from "./progress-display.ts";
import { repeated } from "./repeated.ts";
import { warn } from "./report.ts";

interface MineFlags extends OutputFlags {
  model?: string[];
  givenSpans?: boolean;
}

export function declareMine(program: Command): void {
  withDocumentOptions(program.command("mine"))
    .description("find the argument graph of each document")
    .option(
      "-m, --model <model>",
      "a shipped model's name, or a model folder (default: biomed); repeat it to join the answers of several subtasks",
      repeated,
    )
    .option("--given-spans", "take the component spans from brat or JSON input, and find their types and relations")
    .action(async (inputs: string[], { model, givenSpans, ...flags }: MineFlags) => {
      const { runDocuments } = await import("./run-documents.ts");
      await runDocuments(inputs, flags, {
        annotations: givenSpans ? "spans" : "none",
        async start() {
          const { loadMiner } = await import("../miner/miner.ts");
          const miner = await loadMiner({ model, onWarning: warn, onProgress: progressDisplay() });
          return (document) => miner.mine(document, { givenSpans });
        },
      });
    });
}
