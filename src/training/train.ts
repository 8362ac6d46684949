import { join } from "node:path";
import { ArgmineError } from "../errors.ts";
import { methodNamed, requireFramingUse } from "../methods/methods.ts";
import { type Device, onDevice } from "../tensor/device.ts";
import { warnIfSlow } from "../tensor/runtime.ts";
import type { FramingRule } from "../text/framing.ts";
import { AdamW } from "./adamw.ts";
import { Average } from "./average.ts";
import {
  CHECKPOINT_FILE,
  type RunState,
  readCheckpoint,
  restoreCheckpoint,
  STARTING_WEIGHTS,
  saveCheckpoint,
  withSettingsOf,
} from "./checkpoint.ts";
import { type DevResults, tryOnDev } from "./dev.ts";
import { fingerprint, type GivenDocuments, splitDocuments, warnOfUnknownLabels } from "./documents.ts";
import { openLog } from "./log.ts";
import { modelWriter } from "./model-writer.ts";
import type { Progress } from "./progress.ts";
import type { Recipe } from "./recipe.ts";
import { inRunFolder } from "./run-folder.ts";
import { FREE_ON_RESUME, TrainerSettings } from "./settings.ts";
import { startModel } from "./start.ts";
import { runSteps, stepsOf, type Training } from "./trainer.ts";

export interface TrainOptions extends GivenDocuments {
  recipe: Recipe;
  /** The model folder. The checkpoint and the log are kept in it too. */
  out: string;
  /** A trained model to go on from, in place of the recipe's backbone. */
  from?: string;
  resume?: boolean;
  framing?: FramingRule;
  /** Where the gradients are computed. Dev is always scored on the processor, as the model will run. */
  device?: Device;
  onProgress(progress: Progress): void;
}

/** With fewer corrected documents, none is set aside: each is worth more to learn from than to score on. */
const FEWEST_TO_HOLD_OUT = 10;

/** One training run, from documents to a model folder that holds its best epoch. */
export function train(options: TrainOptions): Promise<void> {
  return inRunFolder(options, (resuming) => trainInFolder(options, resuming));
}

async function trainInFolder(options: TrainOptions, resuming: boolean): Promise<void> {
  const { out, warn, onProgress } = options;
  const checkpoint = join(out, CHECKPOINT_FILE);
  // The checkpoint is read again below, as it is too large to be held for the whole run.
  const recipe = resuming ? withSettingsOf(await readCheckpoint(checkpoint), options.recipe) : options.recipe;
  const { seed } = recipe;
  const isScarce = recipe.adapts && !options.dev && options.train.length < FEWEST_TO_HOLD_OUT;
  const { train, dev } = splitDocuments(isScarce ? { ...options, dev: options.train } : options, seed);
  const settings = TrainerSettings.parse(recipe.settings);
  const method = methodNamed(recipe.method);
  if (options.framing) requireFramingUse([recipe]);

  const { model, start } = await startModel(recipe, train, options);
  await warnIfSlow(warn);
  model.framing = options.framing;
  warnOfUnknownLabels(model.labels, dev, warn);
  const learner = await onDevice(options.device ?? "cpu", () => method.learner(model, seed, train));
  const examples = await learner.examples(train, warn);
  if (examples.length === 0) {
    const fix = "Check that the settings suit the corpus: with unit=paragraph, a link must stay in its paragraph.";
    throw new ArgmineError("usage", { problem: "the training documents give nothing to learn from", fix });
  }
  const predictor = await method.predictor(model, new Set(learner.parameters.keys()));
  const optimiser = new AdamW(learner.parameters, settings);
  const steps = stepsOf(examples, settings);
  const average = settings.averaging > 0 ? new Average(learner.parameters, settings.averaging * steps) : undefined;

  const run = {
    method: recipe.method,
    seed,
    ...Object.fromEntries(Object.entries(recipe.settings).filter(([key]) => !FREE_ON_RESUME.includes(key))),
    [STARTING_WEIGHTS]: start.hash.slice(0, 12),
    "training documents": fingerprint(train),
    "dev documents": fingerprint(dev),
  };
  const state: RunState = resuming
    ? restoreCheckpoint(await readCheckpoint(checkpoint), run, { optimiser, average }, steps)
    : { step: 0, epochLoss: 0 };

  const { protocol, trainedIn, stored, write } = modelWriter(out, {
    recipe,
    model,
    start,
    train,
    dev,
    devIsLearned: isScarce,
  });
  // The checkpoint is the first file, so that whatever a killed run leaves can be resumed.
  if (!resuming) await saveCheckpoint(checkpoint, run, state, { optimiser, average });
  const log = await openLog(out, state.step);
  let written: RunState["best"];
  let latest: DevResults | undefined;
  const training: Training = {
    examples,
    join: learner.join,
    optimiser,
    average,
    settings,
    seed,
    async scoreDev() {
      latest = await tryOnDev(predictor, dev, protocol);
      return latest.scores;
    },
    async save(state) {
      await saveCheckpoint(checkpoint, run, state, { optimiser, average });
      if (state.best && state.best !== written) await write(state.best, stored(state.best));
      written = state.best;
    },
    async report(progress) {
      await log(progress);
      onProgress(progress);
    },
  };

  const parameters = [...learner.parameters.values()].reduce((all, { data }) => all + data.length, 0);
  onProgress({ kind: "start", documents: train.length, devDocuments: dev.length, parameters, step: state.step, steps });
  await runSteps(training, state);
  await saveCheckpoint(checkpoint, run, state);

  if (!state.best) throw new RangeError("A run that has ended has a best epoch");
  const final = stored(state.best);
  const weights = new Map([...final.frozen, ...final.learned]);
  // The last epoch has just been scored. If storing leaves it as it was, MRC-GEN is spared minutes of beam search.
  const known = state.best.epoch === settings.epochs && !final.rounded ? latest : undefined;
  const results = known ?? (await tryOnDev(await method.predictor({ ...model, weights }), dev, protocol));
  await write(state.best, final, results);
  onProgress({
    kind: "done",
    epoch: state.best.epoch,
    precision: final.rounded ? "int8" : trainedIn,
    dev: results.scores,
  });
}
