import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Command, Option } from "commander";
import { completed, fittedToGold, pairsUsed, parseLabelMap, relabelled } from "../corpus/label-map.ts";
import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import type { OutputFile } from "../io/output-file.ts";
import type { Extent } from "../io/replacing.ts";
import { analyse } from "../scoring/analyses.ts";
import { RESAMPLES } from "../scoring/bootstrap.ts";
import { reliabilities } from "../scoring/calibration.ts";
import { compare } from "../scoring/comparison.ts";
import { withLenient } from "../scoring/lenient-measures.ts";
import { nearMissNote } from "../scoring/near-misses.ts";
import { checkGold, haveSameSpans, type Pairing, pairById, warnOfMisfits } from "../scoring/pairing.ts";
import { PROTOCOLS } from "../scoring/protocol.ts";
import { reliabilityPlot } from "../scoring/reliability-plot.ts";
import { type Protocol, protocolOf, score } from "../scoring/score.ts";
import type { Answers } from "../scoring/system.ts";
import { forceOption } from "./force-option.ts";
import { jobsOption } from "./jobs-option.ts";
import { repeated } from "./repeated.ts";
import { fail, hasFailed, warn } from "./report.ts";
import { type Evaluation, scoreTable } from "./score-table.ts";

interface Options {
  model?: string[];
  predictions?: string;
  against?: string;
  save?: string;
  plot?: string;
  errors?: string;
  jobs?: number;
  force?: boolean;
  givenSpans?: boolean;
  map?: string[];
  protocol?: Protocol;
  json?: boolean;
}

export function declareEvaluate(program: Command): void {
  program
    .command("evaluate")
    .description("score a model, or any system's predictions, against an annotated corpus")
    .argument("<gold>", "an annotated corpus; PATH#test picks a split, and LAYER=PATH takes its spans as a layer")
    .addOption(
      new Option("--model <name|dir>", "mine the gold's texts with this model; repeat it for several subtasks")
        .argParser(repeated)
        .conflicts("predictions"),
    )
    .option("--predictions <path>", "score these graphs or labelled sentences, paired with the gold by id")
    .option("--given-spans", "score types and links on the gold's component spans, not from raw text")
    .option("--against <model|path>", "with --given-spans, compare with a second system, by whether the path is right")
    .addOption(new Option("--save <file>", "also write the model's graphs, as JSON lines").conflicts("predictions"))
    .addOption(new Option("--protocol <name>", "how to count (default: detected from the gold)").choices(PROTOCOLS))
    .option("--map <from=to>", "count one label as another, as in conclusion=claim; may be repeated", repeated)
    .option("--plot <file>", "also plot confidence against the share that is right, as SVG")
    .option("--errors <file>", "also write a page of the errors, with gold beside prediction, as HTML")
    .addOption(jobsOption("all cores work on one document at a time").conflicts("predictions"))
    .addOption(forceOption())
    .option("--json", "print JSON in place of the table")
    .action(async (path: string, options: Options) => {
      const opened: OutputFile[] = [];
      await evaluate(path, options, opened).finally(() => Promise.all(opened.map((file) => file.close())));
    });
}

/** The files that it writes go into `opened`, to be closed however it ends. */
async function evaluate(path: string, options: Options, opened: OutputFile[]): Promise<void> {
  const { model, predictions, against, save, plot, errors, jobs, force, givenSpans = false } = options;
  if (!model && !predictions) {
    throw new ArgmineError("usage", {
      problem: "There is nothing to score",
      fix: "Add --model with a model's name or folder, or --predictions with a path.",
    });
  }
  if (against !== undefined && !givenSpans) {
    throw new ArgmineError("usage", {
      problem: "--against compares answers on the gold's spans",
      fix: "Add --given-spans.",
    });
  }
  const { readLayerOrCorpus } = await import("../corpus/layers.ts");
  const inputs: string[][] = [];
  const read = (corpus: string, purpose: "score" | "answers"): Promise<Document[]> =>
    readLayerOrCorpus(corpus, { warn, fail, purpose, onFiles: (files) => inputs.push(files) });
  const pairs = parseLabelMap(options.map ?? []);
  const corpus = await read(path, "score");
  checkGold(corpus, path);
  const givenMap = fittedToGold(pairs, corpus);
  const gold = relabelled(corpus, givenMap);

  const paired = async (source: string): Promise<Pairing> =>
    pairById(gold, await read(source, "answers"), { source, warn, fail });
  // The second system comes first, so that a slip in its name does not waste the work on the first.
  const isMined = against !== undefined && (await isModel(against));
  const stored = against === undefined || isMined ? undefined : await paired(against);
  const given = predictions ? await paired(predictions) : undefined;
  const open = async (file: string): Promise<OutputFile> => {
    const { openFile } = await import("../io/output-file.ts");
    opened.push(await openFile(file, { inputs: inputs.flat(), force, fail }));
    return opened[opened.length - 1];
  };
  const graphsFile = save === undefined ? undefined : await open(save);
  const plotFile = plot === undefined ? undefined : await open(plot);
  const errorsFile = errors === undefined ? undefined : await open(errors);
  const extent = (): Extent => ({ results: gold.length - unanswered, hasFailures: hasFailed() });
  const mined = async (names: string[]): Promise<Pairing & Answers> => {
    const { mineGold } = await import("./mine-gold.ts");
    return { ...(await mineGold(gold, names, { givenSpans, jobs })), unanswered: 0 };
  };
  const second = isMined ? await mined([against]) : stored;
  const {
    predicted: found,
    onGoldLinks,
    unanswered,
    ...answers
  }: Pairing & Answers = given ?? (await mined(model ?? []));
  await graphsFile?.write(
    found.map((document) => `${JSON.stringify(document)}\n`),
    extent,
  );
  const map = completed(givenMap, corpus, found, warn);
  const predicted = relabelled(found, map);
  const other = second && relabelled(second.predicted, map);
  const protocol = options.protocol ?? protocolOf(gold);
  warnOfMisfits(gold, predicted, { protocol, givenSpans, warn });
  if (other) warnOfMisfits(gold, other, { protocol, givenSpans, warn: (line) => warn(`${against}: ${line}`) });
  if (predictions && !givenSpans && haveSameSpans(gold, predicted)) {
    warn(
      "The predicted spans are exactly the gold's. If the system was given them, add --given-spans for those scores.",
    );
  }

  const scores = score(gold, predicted, {
    ...answers,
    measures: withLenient((await import("../methods/one-pass/heads/heads.ts")).allMeasures),
    onGoldLinks: onGoldLinks && relabelled(onGoldLinks, map),
    protocol,
    givenSpans,
    intervals: true,
  });
  const scored = Object.keys(scores);
  const counted = pairsUsed(map, [...corpus, ...found]);
  const evaluation: Evaluation = {
    schema: 1,
    protocol,
    givenSpans,
    documents: gold.length,
    unanswered,
    map: counted.size > 0 ? Object.fromEntries(counted) : undefined,
    bootstrap: { resamples: RESAMPLES, level: 95 },
    scores,
    calibration: reliabilities(gold, predicted, protocol),
    analyses: givenSpans ? analyse(gold, predicted, { protocol, scored }) : undefined,
    against: other && compare(gold, predicted, other, { protocol, scored }),
  };
  process.stdout.write(options.json ? `${JSON.stringify(evaluation, null, 2)}\n` : scoreTable(evaluation));
  const note = nearMissNote(gold, predicted, scores);
  if (note) warn(note);
  await errorsFile?.write(
    await pageOf(`Errors of ${model?.join(", ") ?? predictions} on ${path}`, gold, predicted, evaluation),
    extent,
  );
  if (plot !== undefined) await plotFile?.write([plotOf(evaluation, plot)], extent);
}

async function pageOf(
  title: string,
  gold: readonly Document[],
  predicted: readonly Document[],
  { protocol, givenSpans, scores }: Evaluation,
): Promise<Iterable<string>> {
  const [{ errorPage }, { mistakesOf }] = await Promise.all([
    import("../scoring/error-page.ts"),
    import("../scoring/mistakes.ts"),
  ]);
  return errorPage(title, gold, mistakesOf(gold, predicted, { protocol, givenSpans, scored: Object.keys(scores) }));
}

function plotOf({ calibration, givenSpans }: Evaluation, path: string): string {
  if (Object.keys(calibration).length === 0) {
    const problem = `${path}: no prediction has a confidence, so there is nothing to plot`;
    throw new ArgmineError("bad-input", { problem, fix: "Leave out --plot, or score a model.", value: path });
  }
  return reliabilityPlot(givenSpans ? "Confidence, spans given" : "Confidence", calibration);
}

async function isModel(nameOrPath: string): Promise<boolean> {
  const { INFO_FILE, isShipped } = await import("../store/model-folder.ts");
  return isShipped(nameOrPath) || existsSync(join(nameOrPath, INFO_FILE));
}
