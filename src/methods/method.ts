import type { z } from "zod";
import type { Document } from "../document/document.ts";
import type { Warn } from "../errors.ts";
import type { Weights } from "../nn/scope.ts";
import type { Random } from "../random.ts";
import type { Labels } from "./labels.ts";

export type Settings = Record<string, string | number | boolean>;

/** A pretrained checkpoint, with the weights under its own names. */
export interface Pretrained {
  config: unknown;
  /** The text of its `tokenizer.json`. */
  tokenizer: string;
  tensors: Weights;
}

/** All that a method needs in order to run. A model folder stores it. */
export interface Model {
  method: string;
  settings: Settings;
  labels: Labels;
  /** What else the method noted about its training corpus. */
  profile: unknown;
  /** The backbone's architecture. */
  config: unknown;
  tokenizer: string;
  weights: Weights;
}

/** A way to mine, as the trainer and the miner see it. */
export interface Method {
  /** The method's own `--set` keys. The trainer adds those that every method has. */
  settings: z.ZodObject;
  /** A model that is ready to learn these documents' labels. */
  create(start: Pretrained | Model, settings: Settings, documents: readonly Document[]): Promise<Model>;
  /** Adds the weights that the model lacks, drawn from the seed. */
  learner(model: Model, seed: number): Promise<Learner>;
  /** Weights named in `learning` are read afresh at each run, so one predictor serves a whole training run. */
  predictor(model: Model, learning?: ReadonlySet<string>): Promise<Predictor>;
}

export interface Learner {
  /** The weights that learn, by name. Those that came from the backbone learn at a rate of their own. */
  parameters: Map<string, { data: Float32Array; pretrained: boolean }>;
  examples(documents: readonly Document[], warn: Warn): Promise<Example[]>;
}

export interface Example {
  /** The loss at the weights as they now are, and its gradient for each parameter. All chance comes from `random`. */
  learn(random: Random): Promise<{ loss: number; gradients: Record<string, Float32Array> }>;
}

export interface Predictor {
  /** With `givenSpans` it reads the places of the document's components, and nothing else of its graph. */
  predict(document: Document, options: { givenSpans: boolean }): Promise<Prediction>;
}

export type Prediction = Pick<Document, "sentences" | "headings" | "components" | "relations">;
