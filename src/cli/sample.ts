import type { Command } from "commander";
import { withDocumentOptions } from "./document-options.ts";
import type { SampleFlags } from "./run-sample.ts";
import { wholeNumber } from "./whole-number.ts";

const MOST_TOPICS = 200;

export function declareSample(program: Command): void {
  withDocumentOptions(program.command("sample"), "none, and their ids are printed")
    .description("choose documents to annotate, about as many from each LDA topic")
    .option("-n, --size <n>", "how many documents to choose", wholeNumber(1), 100)
    .option(
      "--topics <n>",
      "how many topics to find (default: 8, or one for every five documents)",
      wholeNumber(1, MOST_TOPICS),
    )
    .option("--only <numbers>", "choose only from these topics of an earlier run, as in 1,2,5", (list) =>
      list.split(",").map(wholeNumber(1)),
    )
    .option("--seed <n>", "the same seed gives the same topics and the same choice", wholeNumber(0), 1)
    .option("--json", "print the topics and the ids chosen as JSON")
    .action(async (inputs: string[], flags: SampleFlags) => (await import("./run-sample.ts")).runSample(inputs, flags));
}
