import { type Command, InvalidArgumentError, Option } from "commander";
import type { Document } from "../document/document.ts";
import { DEVICES, type Device } from "../tensor/device.ts";
import { progressDisplay } from "./progress-display.ts";
import { repeated } from "./repeated.ts";
import { fail, warn } from "./report.ts";

interface Options {
  train: string;
  dev?: string;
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
    .requiredOption("--train <path>", "a brat folder, JSON or JSON lines; PATH#train picks a split")
    .option("--dev <path>", "the documents that choose the best epoch (default: a seeded tenth of --train)")
    .requiredOption("--out <dir>", "the model folder to write")
    .option("--backbone <id|dir>", "a pretrained checkpoint in place of the recipe's: a hub id or a folder")
    .addOption(new Option("--from <model>", "go on from a trained model").conflicts("backbone"))
    .option("--seed <n>", "in place of the recipe's seed", wholeNumber)
    .option("--set <key=value>", "override one setting; may be repeated", repeated)
    .option("--resume", "go on from the checkpoint in --out")
    .addOption(new Option("--device <device>", "where to compute the gradients (default: cpu)").choices(DEVICES))
    .action(run);
}

async function run(name: string, options: Options): Promise<void> {
  const [{ loadRecipe }, { train }, { readCorpus }] = await Promise.all([
    import("../training/recipe.ts"),
    import("../training/train.ts"),
    import("../formats/corpus.ts"),
  ]);
  const recipe = await loadRecipe(name, options.set);
  const { backbone = recipe.backbone, seed = recipe.seed, out, from, resume } = options;
  const read = (path: string): Promise<Document[]> => readCorpus(path, { warn, fail, purpose: "train" });
  await train({
    recipe: { ...recipe, backbone, seed },
    train: await read(options.train),
    dev: options.dev === undefined ? undefined : await read(options.dev),
    out,
    from,
    resume,
    device: options.device,
    onProgress: progressDisplay(out),
    warn,
    fail,
  });
}

function wholeNumber(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It takes a whole number");
}
