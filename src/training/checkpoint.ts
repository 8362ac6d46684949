import { readFile } from "node:fs/promises";
import { z } from "zod";
import { ArgmineError, reason } from "../errors.ts";
import { writeAtomically } from "../io/atomic-file.ts";
import { methodNamed } from "../methods/methods.ts";
import type { Weights } from "../nn/scope.ts";
import { outOfMemory } from "../out-of-memory.ts";
import { Settings } from "../store/model-info.ts";
import { parseSafetensors, serializeSafetensors } from "../store/safetensors.ts";
import type { AdamW } from "./adamw.ts";
import type { Average } from "./average.ts";
import type { Recipe } from "./recipe.ts";
import { FREE_ON_RESUME, schemasOf } from "./settings.ts";

export const CHECKPOINT_FILE = "checkpoint.safetensors";
/** The key, in a checkpoint's `run`, of the hash of the backbone or the model that it began with. */
export const STARTING_WEIGHTS = "starting weights";

const Header = z.object({
  format: z.literal(1),
  /** All that decides the weights: the settings, the seed, and hashes of the documents and the starting point. */
  run: Settings,
  step: z.int(),
  /** The sum of the steps' losses in the epoch under way. */
  epochLoss: z.number(),
  best: z.object({ epoch: z.int(), scores: z.record(z.string(), z.number()) }).optional(),
});
type Header = z.infer<typeof Header>;

/** How far a run has come. With the parameters and the optimiser's moments, it is all that the next step depends on. */
export interface RunState extends Pick<Header, "step" | "epochLoss"> {
  best?: NonNullable<Header["best"]> & { weights: Map<string, Float32Array> };
}

/** The arrays that each step changes. */
interface Moving {
  optimiser: AdamW;
  average?: Average;
}

/** One file holds it all, so a checkpoint is never half old and half new. A finished run keeps only its best weights. */
export async function saveCheckpoint(
  path: string,
  run: Header["run"],
  state: RunState,
  moving?: Moving,
): Promise<void> {
  const { step, epochLoss, best } = state;
  const header: Header = { format: 1, run, step, epochLoss, best: best && { epoch: best.epoch, scores: best.scores } };
  const arrays = [
    ...(moving ? arraysOf(moving) : []),
    ...[...(best?.weights ?? [])].map(([name, data]) => [`best/${name}`, data] as const),
  ];
  const tensors = new Map(arrays.map(([name, data]) => [name, { shape: [data.length], data }]));
  await writeAtomically(path, serializeSafetensors(tensors, { argmine: JSON.stringify(header) }));
}

export interface Checkpoint {
  path: string;
  header: Header;
  tensors: Weights;
}

export async function readCheckpoint(path: string): Promise<Checkpoint> {
  try {
    const { tensors, metadata } = parseSafetensors(await readFile(path), path);
    return { path, header: Header.parse(JSON.parse(metadata.argmine)), tensors };
  } catch (error) {
    throw damaged(path, error instanceof ArgmineError ? "not whole" : reason(error), error);
  }
}

/**
 * A run goes on with the settings that it began with, whatever a shipped recipe says by now. Those that the user states
 * stay, so that a contradiction is refused.
 */
export function withSettingsOf({ header }: Checkpoint, recipe: Recipe): Recipe {
  const schemas = schemasOf(methodNamed(recipe.method));
  const settings = { ...recipe.settings };
  for (const [key, schema] of Object.entries(schemas)) {
    // A setting that the checkpoint lacks is newer than it, and defaults to what that run did.
    const { data } = schema.safeParse(header.run[key]);
    if (data !== undefined && !recipe.stated.includes(key) && !FREE_ON_RESUME.includes(key))
      settings[key] = data as Recipe["settings"][string];
  }
  return { ...recipe, settings };
}

/** Puts the parameters and the moments back as they were, unless the run had finished its `steps`. */
export function restoreCheckpoint(
  { path, header, tensors }: Checkpoint,
  run: Header["run"],
  moving: Moving,
  steps: number,
): RunState {
  const changed = Object.keys(header.run).find((key) => header.run[key] !== run[key]);
  if (changed) {
    throw new ArgmineError("usage", {
      problem: `${path}: this run was started with ${changed} ${header.run[changed]}, not ${run[changed]}`,
      fix:
        changed === STARTING_WEIGHTS
          ? "Give the model that it began with: for one that an upgrade replaced, --from that release's folder of it."
          : "Resume it with the same command, or train into another folder.",
      value: changed,
    });
  }
  const restore = (name: string, into: Float32Array): Float32Array => {
    const data = tensors.get(name)?.data;
    if (data?.length !== into.length) throw damaged(path, `${name} is missing`);
    into.set(data);
    return into;
  };
  if (header.step < steps) for (const [name, data] of arraysOf(moving)) restore(name, data);
  const bestWeights = (): Map<string, Float32Array> =>
    new Map([...moving.optimiser.slots].map(([name, { data }]) => [name, restore(`best/${name}`, data.slice())]));
  return {
    step: header.step,
    epochLoss: header.epochLoss,
    best: header.best && { ...header.best, weights: bestWeights() },
  };
}

function damaged(path: string, why: string, cause?: unknown): ArgmineError {
  return (
    outOfMemory(cause) ??
    new ArgmineError("bad-model", {
      problem: `${path}: the checkpoint is damaged, or from a later argmine (${why})`,
      fix: "Train into another folder.",
      value: path,
      cause,
    })
  );
}

function arraysOf({ optimiser, average }: Moving): (readonly [string, Float32Array])[] {
  return [
    ...[...optimiser.slots].flatMap(([name, slot]) =>
      (["data", "mean", "square"] as const).map((part) => [`${part}/${name}`, slot[part]] as const),
    ),
    ...[...(average?.values ?? [])].map(([name, data]) => [`average/${name}`, data] as const),
  ];
}
