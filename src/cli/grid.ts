import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import { checkGold } from "../scoring/pairing.ts";
import { forceOption } from "./force-option.ts";
import { gridTable } from "./grid-table.ts";
import { jobDisplay } from "./job-display.ts";
import { repeated } from "./repeated.ts";
import { fail, warn } from "./report.ts";

interface Options {
  train: string;
  dev?: string;
  test: string[];
  out: string;
  recipe?: string;
  backbone?: string;
  set?: string[];
  seeds?: number[];
  keepModels?: boolean;
  force?: boolean;
  json?: boolean;
}

export function declareGrid(program: Command): void {
  program
    .command("grid")
    .description("train and score a grid of settings over seeds, and print its table; run it again to resume")
    .argument("<grid>", "a shipped grid, such as mrc-gen-table-5, or a grid file")
    .requiredOption(
      "--train <path>",
      "the corpus that every run learns from; PATH#train picks a split, and LAYER=PATH a layer",
    )
    .option("--dev <path>", "the documents that choose each run's best epoch (default: a seeded tenth of --train)")
    .requiredOption("--test <[name=]path...>", "one or more corpora to score on")
    .requiredOption("--out <dir>", "the folder for runs and results; grids that share it share their runs")
    .option("--recipe <name|file>", "a recipe in place of every task's")
    .option("--backbone <id|dir>", "a pretrained checkpoint in place of every recipe's")
    .option("--set <key=value>", "override one setting in every run; may be repeated", repeated)
    .option("--seeds <list>", "in place of the grid's, such as 1,2,3", seedList)
    .option("--keep-models", "keep each run's weights once it is scored")
    .addOption(forceOption())
    .option("--json", "print JSON in place of the table")
    .action(run);
}

async function run(name: string, options: Options): Promise<void> {
  const [{ loadGrid }, { cellsOf }, { runGrid }, { learnable }, { asLayer, readLayerOrCorpus }, { runChild }] =
    await Promise.all([
      import("../training/grid/grid-file.ts"),
      import("../training/grid/cells.ts"),
      import("../training/grid/grid.ts"),
      import("../training/documents.ts"),
      import("../corpus/layers.ts"),
      import("./run-child.ts"),
    ]);
  const loaded = await loadGrid(name);
  const grid = { ...loaded, seeds: options.seeds ?? loaded.seeds };
  const cells = await cellsOf(grid, options);
  const read = (path: string): Promise<Document[]> => readLayerOrCorpus(path, { warn, fail, purpose: "train" });
  const train = learnable(await read(options.train), fail);
  const hasLayer = (documents: Document[], layer: string): boolean =>
    documents.some(({ layers = {} }) => Object.hasOwn(layers, layer));
  const tests = new Map<string, Document[]>();
  for (const [label, path] of namedTests(options.test)) {
    const gold = await readLayerOrCorpus(path, { warn, fail, purpose: "score" });
    checkGold(gold, path);
    // `--test drugs=PATH` means what `--train drugs=PATH` does.
    tests.set(label, hasLayer(train, label) && !hasLayer(gold, label) ? asLayer(gold, label) : gold);
  }
  const results = await runGrid({
    grid,
    cells,
    train,
    dev: options.dev === undefined ? undefined : await read(options.dev),
    tests,
    out: options.out,
    keepModels: options.keepModels ?? false,
    force: options.force,
    argmine: runChild,
    onProgress: jobDisplay(options.out),
    warn,
    fail,
  });
  process.stdout.write(options.json ? `${JSON.stringify(results, null, 2)}\n` : gridTable(results));
}

/** Paths by name. One that is given none is named for its last part. */
function namedTests(tests: readonly string[]): Map<string, string> {
  const paths = new Map<string, string>();
  for (const test of tests) {
    const named = existsSync(test) ? null : /^([^=/\\]+)=(.+)$/s.exec(test);
    const [name, path] = named ? named.slice(1) : [basename(resolve(test)), test];
    if (paths.has(name)) {
      const fix = "Name each one, as in --test glaucoma=PATH.";
      throw new ArgmineError("usage", { problem: `two test sets are named ${name}`, fix, value: name });
    }
    paths.set(name, path);
  }
  return paths;
}

function seedList(text: string): number[] {
  const words = text.split(/[\s,;]+/).filter((word) => word !== "");
  const seeds = words.map(Number);
  if (words.length > 0 && words.every((word) => /^\d{1,15}$/.test(word)) && new Set(seeds).size === seeds.length)
    return seeds;
  throw new InvalidArgumentError("It takes different whole numbers, with commas between them");
}
