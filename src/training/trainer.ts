import { ArgmineError } from "../errors.ts";
import type { Example, Learner } from "../methods/method.ts";
import { Random } from "../random.ts";
import { type AdamW, schedule } from "./adamw.ts";
import type { Average } from "./average.ts";
import { batchesOf } from "./batches.ts";
import type { RunState } from "./checkpoint.ts";
import type { DevScores, Progress } from "./progress.ts";
import type { TrainerSettings } from "./settings.ts";

export interface Training {
  examples: readonly Example[];
  join?: Learner["join"];
  optimiser: AdamW;
  /** What is scored and kept, if not the parameters themselves. */
  average?: Average;
  settings: TrainerSettings;
  seed: number;
  /** Scores the parameters as they now are. */
  scoreDev(): Promise<DevScores>;
  save(state: RunState): Promise<void>;
  report(progress: Progress): Promise<void>;
}

export function stepsOf(examples: readonly Example[], { epochs, epochSize, batchSize }: TrainerSettings): number {
  return epochs * Math.ceil((epochSize || examples.length) / batchSize);
}

/**
 * The training loop of every method. It takes `state` on to the last step. Each random stream is named by the seed and
 * its place in the run, so a resumed run draws just what an unbroken one would.
 */
export async function runSteps(training: Training, state: RunState): Promise<void> {
  const { examples, optimiser, average, settings, seed, report } = training;
  const { epochs } = settings;
  const steps = stepsOf(examples, settings);
  const perEpoch = steps / epochs;
  const started = { step: state.step, time: performance.now() };
  let savedAt = started.time;
  let batches: Example[][] = [];

  while (state.step < steps) {
    const step = state.step + 1;
    const epoch = Math.ceil(step / perEpoch);
    if (batches.length === 0 || state.step % perEpoch === 0) batches = batchesOf(examples, settings, seed, epoch);
    const batch = batches[state.step % perEpoch];

    let loss = 0;
    for (const [index, example] of (training.join?.(batch) ?? batch).entries()) {
      const result = await example.learn(new Random(seed, "example", step, index));
      loss += result.loss / batch.length;
      optimiser.accumulate(result.gradients);
    }
    if (!Number.isFinite(loss) || !optimiser.step(step, batch.length, schedule(step, steps, settings.warmup))) {
      throw diverged(step);
    }
    average?.update(step);
    state.step = step;
    state.epochLoss += loss;

    const position = { epoch, epochs, step, steps };
    const secondsLeft = ((performance.now() - started.time) / 1000 / (step - started.step)) * (steps - step);
    await report({ kind: "step", ...position, loss, secondsLeft });
    if (step % (perEpoch * settings.devEvery) === 0 || step === steps) {
      const judging = (): ReturnType<typeof judge> => judge(training, state, epoch);
      const { dev, best } = await (average ? average.inPlace(judging) : judging());
      await report({ kind: "epoch", ...position, loss: state.epochLoss / perEpoch, dev, best });
    }
    if (step % perEpoch === 0) state.epochLoss = 0;
    if (step < steps && performance.now() - savedAt >= 1000 * settings.checkpointSeconds) {
      await training.save(state);
      savedAt = performance.now();
    }
  }
}

/** Scores the parameters as they now are, and keeps them if they are the best so far. */
async function judge(
  { scoreDev, optimiser }: Training,
  state: RunState,
  epoch: number,
): Promise<{ dev: DevScores; best: boolean }> {
  const dev = await scoreDev().catch((error: unknown) => {
    throw error instanceof ArgmineError && error.code === "bad-model" ? diverged(state.step) : error;
  });
  // Of equals the later is kept: it has learned more of what the scores do not show.
  const best = !state.best || mean(dev) >= mean(state.best.scores);
  if (best) {
    const weights = new Map([...optimiser.slots].map(([name, { data }]) => [name, data.slice()]));
    state.best = { epoch, scores: dev, weights };
  }
  return { dev, best };
}

function mean(scores: DevScores): number {
  const values = Object.values(scores);
  return values.reduce((all, value) => all + value, 0) / Math.max(1, values.length);
}

function diverged(step: number): ArgmineError {
  return new ArgmineError("training-failed", {
    problem: `the loss turned NaN at step ${step}, so training stopped; the last good checkpoint is kept`,
    fix: "Train into another folder with a lower learningRate and headLearningRate.",
    value: step,
  });
}
