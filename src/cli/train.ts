import { type Command, Option } from "commander";
import { checkForTraining, parseLabelMap, relabelled } from "../corpus/label-map.ts";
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
      "a corpus of graphs or of labelled sentences; PATH#train picks a split; may be repeated",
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
  const [{ loadRecipe }, { train }, { readCorpus }, { without }] = await Promise.all([
    import("../training/recipe.ts"),
    import("../training/train.ts"),
    import("../corpus/corpus.ts"),
    import("./exclude.ts"),
  ]);
  const recipe = await loadRecipe(name, options.set, options.from);
  const { backbone = recipe.backbone, seed = recipe.seed, out, from, resume } = options;
  const read = async (paths: string[]): Promise<Document[]> => {
    const corpora: Document[][] = [];
    for (const path of paths) corpora.push(await readCorpus(path, { warn, fail, purpose: "train" }));
    return corpora.flat();
  };
  const map = parseLabelMap(options.map ?? []);
  const documents = await without(await read(options.train), options.exclude ?? []);
  checkForTraining(map, documents);
  await train({
    recipe: { ...recipe, backbone, seed },
    train: relabelled(documents, map),
    dev: options.dev === undefined ? undefined : relabelled(await read(options.dev), map),
    out,
    from,
    resume,
    device: options.device,
    onProgress: progressDisplay(out),
    warn,
    fail,
  });
}
