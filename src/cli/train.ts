import { type Command, Option } from "commander";
import { fittedForTraining, parseLabelMap, relabelled } from "../corpus/label-map.ts";
import type { Document } from "../document/document.ts";
import { DEVICES, type Device } from "../tensor/device.ts";
import { progressDisplay } from "./progress-display.ts";
import { repeated } from "./repeated.ts";
import { fail, warn } from "./report.ts";
import { wholeNumber } from "./whole-number.ts";

interface Options {
  train: string[];
  dev?: string[];
  exclude?: string[];
  map?: string[];
  out: string;
  backbone?: string;
  from?: string;
  seed?: number;
  set?: string[];
  resume?: boolean;
  device?: Device;
}

export function declareTrain(program: Command): void {
  program
    .command("train")
    .description("train a model on an annotated corpus, with that corpus's own labels")
    .argument("<recipe>", "one-pass, another shipped recipe, or a recipe file")
    .requiredOption(
      "--train <path>",
      "an annotated corpus; PATH#train picks a split, and LAYER=PATH takes its spans as a layer; may be repeated",
      repeated,
    )
    .option(
      "--dev <path>",
      "the documents that choose the best epoch (default: a seeded tenth of --train); may be repeated",
      repeated,
    )
    .option("--exclude <path>", "leave out training documents that are also in this corpus; may be repeated", repeated)
    .option("--map <from=to>", "learn one label as another, as in objective=background; may be repeated", repeated)
    .requiredOption("--out <dir>", "the model folder to write")
    .option("--backbone <id|dir>", "a pretrained checkpoint in place of the recipe's: a hub id or a folder")
    .addOption(new Option("--from <model>", "go on from a trained model").conflicts("backbone"))
    .option("--seed <n>", "in place of the recipe's seed", wholeNumber(0))
    .option("--set <key=value>", "override one setting; may be repeated", repeated)
    .option("--resume", "go on from the checkpoint in --out")
    .addOption(new Option("--device <device>", "where to compute the gradients (default: cpu)").choices(DEVICES))
    .action(run);
}

async function run(name: string, options: Options): Promise<void> {
  const [{ loadRecipe }, { train }, { readLayerOrCorpus }, { asCorpus }, { without }] = await Promise.all([
    import("../training/recipe.ts"),
    import("../training/train.ts"),
    import("../corpus/layers.ts"),
    import("../methods/one-pass/heads/heads.ts"),
    import("./exclude.ts"),
  ]);
  const recipe = await loadRecipe(name, options.set, options.from);
  const { backbone = recipe.backbone, seed = recipe.seed, out, from, resume } = options;
  const read = async (paths: string[]): Promise<Document[][]> => {
    const corpora: Document[][] = [];
    for (const path of paths) corpora.push(await readLayerOrCorpus(path, { warn, fail, purpose: "train" }));
    return corpora;
  };
  const pairs = parseLabelMap(options.map ?? []);
  const corpora = await read(options.train);
  const map = fittedForTraining(pairs, corpora.flat());
  const joined = (corpora: Document[][]): Document[] => corpora.flatMap((corpus) => asCorpus(relabelled(corpus, map)));
  await train({
    recipe: { ...recipe, backbone, seed },
    train: await without(joined(corpora), options.exclude ?? []),
    dev: options.dev === undefined ? undefined : joined(await read(options.dev)),
    out,
    from,
    resume,
    device: options.device,
    onProgress: progressDisplay(out),
    warn,
    fail,
  });
}
