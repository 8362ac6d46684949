import type { Command } from "commander";
import { fittedForTraining, parseLabelMap, relabelled } from "../corpus/label-map.ts";
import { foldTable } from "./fold-table.ts";
import { forceOption } from "./force-option.ts";
import { jobDisplay } from "./job-display.ts";
import { repeated } from "./repeated.ts";
import { fail, warn } from "./report.ts";
import { wholeNumber } from "./whole-number.ts";

const MAX_FOLDS = 1000;

interface Options {
  train: string;
  out: string;
  folds: number;
  map?: string[];
  backbone?: string;
  seed?: number;
  set?: string[];
  keepModels?: boolean;
  force?: boolean;
  json?: boolean;
}

export function declareCrossValidate(program: Command): void {
  program
    .command("cross-validate")
    .description("train and score a recipe on each fold of a small corpus; run it again to resume")
    .argument("<recipe>", "one-pass, another shipped recipe, or a recipe file")
    .requiredOption(
      "--train <path>",
      "the corpus to divide; PATH#train picks a split, and LAYER=PATH takes its spans as a layer",
    )
    .requiredOption("--out <dir>", "the folder for runs and results")
    .option("--folds <n>", "how many folds", wholeNumber(2, MAX_FOLDS), 5)
    .option("--map <from=to>", "learn and count one label as another; may be repeated", repeated)
    .option("--backbone <id|dir>", "a pretrained checkpoint in place of the recipe's")
    .option("--seed <n>", "in place of the recipe's seed; the folds stay the same", wholeNumber(0))
    .option("--set <key=value>", "override one setting; may be repeated", repeated)
    .option("--keep-models", "keep each fold's weights once it is scored")
    .addOption(forceOption())
    .option("--json", "print JSON in place of the table")
    .action(run);
}

async function run(name: string, options: Options): Promise<void> {
  const [{ loadRecipe }, { crossValidate }, { readLayerOrCorpus }, { runChild }] = await Promise.all([
    import("../training/recipe.ts"),
    import("../training/grid/cross-validation.ts"),
    import("../corpus/layers.ts"),
    import("./run-child.ts"),
  ]);
  const recipe = await loadRecipe(name, options.set);
  const { backbone = recipe.backbone, seed = recipe.seed, folds, out, keepModels = false, force } = options;
  const pairs = parseLabelMap(options.map ?? []);
  const files: string[][] = [];
  const onFiles = (own: string[]): number => files.push(own);
  const corpus = await readLayerOrCorpus(options.train, { warn, fail, purpose: "train", onFiles });
  const results = await crossValidate({
    recipe: { ...recipe, backbone, seed },
    corpus: relabelled(corpus, fittedForTraining(pairs, corpus)),
    files: files.flat(),
    folds,
    out,
    keepModels,
    force,
    argmine: runChild,
    onProgress: jobDisplay(out),
    warn,
    fail,
  });
  process.stdout.write(options.json ? `${JSON.stringify(results, null, 2)}\n` : foldTable(results));
}
