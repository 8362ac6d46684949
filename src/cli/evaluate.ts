import { type Command, Option } from "commander";
import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import { RESAMPLES } from "../scoring/bootstrap.ts";
import { haveSameSpans, type Pairing, pairById, warnOfMisfits } from "../scoring/pairing.ts";
import { PROTOCOLS } from "../scoring/protocol.ts";
import { type Protocol, protocolOf, score } from "../scoring/score.ts";
import { fail, warn } from "./report.ts";
import { type Evaluation, scoreTable } from "./score-table.ts";

interface Options {
  model?: string;
  predictions?: string;
  givenSpans?: boolean;
  protocol?: Protocol;
  json?: boolean;
}

export function declareEvaluate(program: Command): void {
  program
    .command("evaluate")
    .description("score a model, or any system's predictions, against an annotated corpus")
    .argument("<gold>", "the annotated corpus: a brat folder, JSON or JSON lines; PATH#test picks a split")
    .addOption(new Option("--model <name|dir>", "mine the gold's texts with this model").conflicts("predictions"))
    .option("--predictions <path>", "score these graphs, paired with the gold by id")
    .option("--given-spans", "score types and links on the gold's component spans, not from raw text")
    .addOption(new Option("--protocol <name>", "how to count (default: detected from the gold)").choices(PROTOCOLS))
    .option("--json", "print JSON in place of the table")
    .action(evaluate);
}

async function evaluate(path: string, options: Options): Promise<void> {
  const { model, predictions, givenSpans = false } = options;
  if (!model && !predictions) {
    throw new ArgmineError("usage", {
      problem: "There is nothing to score",
      fix: "Add --model with a model's name or folder, or --predictions with a path.",
    });
  }
  const { readCorpus } = await import("../formats/corpus.ts");
  const read = (corpus: string): Promise<Document[]> => readCorpus(corpus, { warn, fail, purpose: "score" });
  const gold = await read(path);
  if (!gold.some(({ components, sentences }) => components.length > 0 || sentences.some(({ role }) => role))) {
    throw new ArgmineError("bad-input", {
      problem: `${path}: the gold has no components and no sentence roles`,
      fix: "Give the annotated corpus first, and the system's output after --predictions.",
      value: path,
    });
  }

  const { predicted, unanswered } = predictions
    ? pairById(gold, await read(predictions), { source: predictions, warn, fail })
    : await mineAll(gold, model, givenSpans);
  const protocol = options.protocol ?? protocolOf(gold);
  warnOfMisfits(gold, predicted, { protocol, givenSpans, warn });
  if (predictions && !givenSpans && haveSameSpans(gold, predicted)) {
    warn(
      "The predicted spans are exactly the gold's. If the system was given them, add --given-spans for those scores.",
    );
  }

  const evaluation: Evaluation = {
    schema: 1,
    protocol,
    givenSpans,
    documents: gold.length,
    unanswered,
    bootstrap: { resamples: RESAMPLES, level: 95 },
    scores: score(gold, predicted, { protocol, givenSpans, intervals: true }),
  };
  process.stdout.write(options.json ? `${JSON.stringify(evaluation, null, 2)}\n` : scoreTable(evaluation));
}

async function mineAll(gold: readonly Document[], model: string | undefined, givenSpans: boolean): Promise<Pairing> {
  const { loadMiner } = await import("../miner/miner.ts");
  const miner = await loadMiner({ model, onWarning: warn });
  const predicted: Document[] = [];
  for (const document of gold) predicted.push(await miner.mine(withoutAnswers(document, givenSpans), { givenSpans }));
  return { predicted, unanswered: 0 };
}

/** What a model may see of a gold document: the text, the bounds of its sentences and, if given, of its components. */
function withoutAnswers(gold: Document, givenSpans: boolean): Document {
  return {
    ...gold,
    sentences: gold.sentences.map(({ start, end }) => ({ start, end })),
    components: givenSpans
      ? gold.components.map(({ id, start, end, text }) => ({ id, start, end, text, type: "" }))
      : [],
    relations: [],
  };
}
