import { basename, join, resolve } from "node:path";
import { ArgmineError } from "../errors.ts";
import { withCurves } from "../methods/calibration.ts";
import { methodNamed, requireFramingUse } from "../methods/methods.ts";
import { PROTOCOLS } from "../scoring/protocol.ts";
import { protocolOf } from "../scoring/score.ts";
import { writeModel } from "../store/model-folder.ts";
import { type Device, onDevice } from "../tensor/device.ts";
import { warnIfSlow } from "../tensor/runtime.ts";
import type { FramingRule } from "../text/framing.ts";
import { isEnglish } from "../text/language.ts";
import { AdamW } from "./adamw.ts";
import { Average } from "./average.ts";
import { CHECKPOINT_FILE, type RunState, restoreCheckpoint, saveCheckpoint } from "./checkpoint.ts";
import { type DevResults, tryOnDev } from "./dev.ts";
import { fingerprint, type GivenDocuments, splitDocuments, warnOfUnknownLabels } from "./documents.ts";
import { openLog } from "./log.ts";
import type { Progress } from "./progress.ts";
import type { Recipe } from "./recipe.ts";
import { openRunFolder } from "./run-folder.ts";
import { FREE_ON_RESUME, TrainerSettings } from "./settings.ts";
import { keptBy, startModel } from "./start.ts";
import { type StoredWeights, storedWeights } from "./stored-weights.ts";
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

type Best = NonNullable<RunState["best"]>;

/** One training run, from documents to a model folder that holds its best epoch. */
export async function train(options: TrainOptions): Promise<void> {
  const { recipe, out, warn, onProgress } = options;
  const { seed } = recipe;
  const checkpoint = join(out, CHECKPOINT_FILE);
  const resuming = await openRunFolder(out, options.resume ?? false, warn);
  const isScarce = recipe.adapts && !options.dev && options.train.length < FEWEST_TO_HOLD_OUT;
  const { train, dev } = splitDocuments(isScarce ? { ...options, dev: options.train } : options, seed);
  const settings = TrainerSettings.parse(recipe.settings);
  const method = methodNamed(recipe.method);
  if (options.framing) requireFramingUse([recipe]);

  await warnIfSlow(warn);
  const { model, start } = await startModel(recipe, options.from, train, onProgress);
  model.framing = options.framing;
  warnOfUnknownLabels(model.labels, dev, warn);
  const kept = keptBy(start, train);
  const inherited = (recipe.adapts && start.earlier?.calibration) || kept;
  // A few corrected documents may not show their genre, and an essay model must stay one.
  const adapted = PROTOCOLS.find((one) => recipe.adapts && one === start.earlier?.dev.protocol);
  const protocol = adapted ?? kept.protocol ?? protocolOf(train);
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
    "starting weights": start.hash.slice(0, 12),
    "training documents": fingerprint(train),
    "dev documents": fingerprint(dev),
  };
  const state: RunState = resuming
    ? await restoreCheckpoint(checkpoint, run, { optimiser, average }, steps)
    : { step: 0, epochLoss: 0 };

  const english = 2 * train.filter(({ text }) => isEnglish(text)).length > train.length;
  const corpora = [...new Map([...start.corpora, ...recipe.about.corpora].map((one) => [one.name, one])).values()];
  const isAdapter = method.adapter?.isUsed(recipe.settings) ?? false;
  const trainedIn = [...model.weights.values()].some(({ data }) => data instanceof Int8Array) ? "int8" : "fp32";
  const stored = ({ weights }: Best): StoredWeights => storedWeights(model, weights, { ...settings, isAdapter });
  const write = (best: Best, { learned, frozen, rounded }: StoredWeights, results?: DevResults): Promise<void> =>
    writeModel(out, {
      info: {
        name: recipe.name ?? basename(resolve(out)),
        version: recipe.version,
        method: recipe.method,
        labels: model.labels,
        profile: model.profile,
        english,
        ownFraming: options.framing && true,
        backbone: start.backbone,
        recipe: recipe.recipe,
        seed,
        settings: recipe.settings,
        training: { from: start.from, documents: train.length, devDocuments: dev.length, epoch: best.epoch },
        dev: { protocol, [trainedIn]: best.scores, ...(rounded && results && { int8: results.scores }) },
        // Documents that were learned from would make every confidence too high.
        calibration: withCurves(inherited, isScarce ? undefined : results?.calibration),
        about: { ...recipe.about, corpora },
      },
      tokenizer: model.tokenizer,
      learned,
      // A backbone that came from a folder could not be found again on another machine.
      frozen: isAdapter && start.backbone.source === "hub" ? undefined : frozen,
    });
  // The checkpoint is the first file, so that whatever a killed run leaves can be resumed.
  if (!resuming) await saveCheckpoint(checkpoint, run, state, { optimiser, average });
  const log = await openLog(out, state.step);
  let written: RunState["best"];
  const training: Training = {
    examples,
    join: learner.join,
    optimiser,
    average,
    settings,
    seed,
    scoreDev: async () => (await tryOnDev(predictor, dev, protocol)).scores,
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
  const results = await tryOnDev(await method.predictor({ ...model, weights }), dev, protocol);
  await write(state.best, final, results);
  onProgress({
    kind: "done",
    epoch: state.best.epoch,
    precision: final.rounded ? "int8" : trainedIn,
    dev: results.scores,
  });
}
