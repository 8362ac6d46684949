import type { z } from "zod";
import type { Document, Relation } from "../document/document.ts";
import { ArgmineError, type Warn } from "../errors.ts";
import type { Weights } from "../nn/scope.ts";
import type { Random } from "../random.ts";
import type { FramingRule } from "../text/framing.ts";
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
  /** What it has learned to find, such as `graph`, `roles` or `spans:drugs`. */
  heads: string[];
  labels: Labels;
  /** What else the method noted about its training corpus. */
  profile: unknown;
  /** The backbone's architecture. */
  config: unknown;
  tokenizer: string;
  weights: Weights;
  /** A caller's own division into framing and topic words. It is code, so no folder stores it. */
  framing?: FramingRule;
}

/** A way to mine, as the trainer and the miner see it. */
export interface Method {
  /** The method's own `--set` keys. The trainer adds those that every method has. */
  settings: z.ZodObject;
  /** Settings that fix the shapes of its weights. A run that goes on from a model takes them from that model. */
  shapes: readonly string[];
  /** Further settings that such a run takes from the model, where its recipe does not state them. */
  inherited?: readonly string[];
  /** It starts from nothing, and is given an empty checkpoint. */
  hasNoBackbone?: boolean;
  /** A model that is ready to learn these documents' labels. */
  create(start: Pretrained | Model, settings: Settings, documents: readonly Document[], seed: number): Promise<Model>;
  /** For a method that can train an adapter: whether these settings do, and the backbone's weights as it uses them. */
  adapter?: {
    isUsed(settings: Settings): boolean;
    frozen(backbone: Pretrained, settings: Settings): Weights;
    /** Tells those weights by name, if the method has others that do not learn. */
    isBackbone?(name: string): boolean;
  };
  /** Whether these settings tell framing words from topic words. */
  usesFraming?(settings: Settings): boolean;
  /** Adds the weights that the model lacks, drawn from the seed. The documents tell which of its parts will learn. */
  learner(model: Model, seed: number, documents: readonly Document[]): Promise<Learner>;
  /** Weights named in `learning` are read afresh at each run, so one predictor serves a whole training run. */
  predictor(model: Model, learning?: ReadonlySet<string>): Promise<Predictor>;
}

export interface Learner {
  /** The weights that learn, by name. Those of the backbone, or of its adapter, learn at a rate of their own. */
  parameters: Map<string, { data: Float32Array; pretrained: boolean }>;
  examples(documents: readonly Document[], warn: Warn): Promise<Example[]>;
  /** A step's examples as fewer, greater ones, which run faster. Their losses and gradients have the same sum. */
  join?(batch: readonly Example[]): Example[];
}

export interface Example {
  /** Its tokens, if the method pads examples that it runs together. */
  length?: number;
  /** The loss at the weights as they now are, and its gradient for each parameter. All chance comes from `random`. */
  learn(random: Random): Promise<{ loss: number; gradients: Record<string, Float32Array> }>;
}

/** Something that a model can be asked for: a part of the graph, or what another head finds, by that head's name. */
export type Part = string;

/** Each builds on those before it, but for `links`, which do not need `types`. */
export const GRAPH_PARTS: readonly Part[] = ["spans", "types", "links", "linkTypes"];

export function isGraphPart(part: Part): boolean {
  return GRAPH_PARTS.includes(part);
}

/** The components' spans, or a layer's. */
export function isSpanPart(part: Part): boolean {
  return part.split(":")[0] === "spans";
}

export interface Predictor {
  /** What it can find. */
  parts: readonly Part[];
  /** It gives the links that it finds their types, though it may not be able to type those of another model. */
  typesItsLinks?: boolean;
  /** It reads one paragraph at a time, and so cannot tell a claim's stance on the thesis. */
  byParagraph?: boolean;
  /** The subtasks that it was trained for, if it is not meant for all that a protocol scores. */
  subtasks?: readonly string[];
  /**
   * Finds the `wanted` parts. It takes the spans from the document unless they are wanted, and the links too if only
   * their types are. Components are C1, C2 and so on in text order, both in the document and in the result. Whatever the
   * result holds of other parts means nothing.
   *
   * If the document has sentences, roles are given to just those, and one that is marked `other` may stay so.
   * If no part of the graph is wanted, the result needs no components.
   */
  predict(document: Document, wanted: readonly Part[]): Promise<Prediction>;
}

/** The fields of a document that a model fills in. */
export type Prediction = Omit<Document, "schema" | "id" | "meta" | "text">;

/** The document's links, without their confidences, if a predictor is asked for their types alone. */
export function givenLinks({ relations }: Document, wanted: readonly Part[]): Relation[] | undefined {
  return wanted.includes("linkTypes") && !wanted.includes("links")
    ? relations.map(({ from, to, type }) => ({ from, to, type }))
    : undefined;
}

/** What a predictor throws when its weights have diverged. */
export function notFinite(): ArgmineError {
  const fix = "Train it again with a lower learning rate.";
  return new ArgmineError("bad-model", { problem: "the model's scores are not finite numbers", fix });
}

/** Training can go on from a model only with the same values of the settings that fix its shape. */
export function requireSame(keys: readonly string[], earlier: Settings, settings: Settings): void {
  const key = keys.find((one) => earlier[one] !== settings[one]);
  if (key === undefined) return;
  const problem = `the model to go on from has ${key} ${earlier[key]}, not ${settings[key]}`;
  throw new ArgmineError("usage", { problem, fix: `Add --set ${key}=${earlier[key]}.`, value: key });
}
