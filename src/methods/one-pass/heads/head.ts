// A one-pass model is an encoder and a list of heads. This is all that the trainer, the miner and the scorer know of one.
import type { Document, Span } from "../../../document/document.ts";
import type { Warn } from "../../../errors.ts";
import type { Scope } from "../../../nn/scope.ts";
import type { Random } from "../../../random.ts";
import type { Measures } from "../../../scoring/measure.ts";
import type { Feeds, Tensors } from "../../../tensor/program.ts";
import type { Sizes } from "../../../tensor/shape.ts";
import type { Tensor } from "../../../tensor/tensor.ts";
import type { LabelSets } from "../../labels.ts";
import type { Model, Part } from "../../method.ts";
import type { Passage } from "../../passages.ts";
import type { Definition } from "../definition.ts";

/** A model has at most one head of some kinds, and of others one for each layer or label: `spans:drugs`. */
export interface HeadKind {
  /** A head's name up to its colon. */
  kind: string;
  /** The heads of this kind that the documents are annotated for. */
  namesIn(documents: readonly Document[]): string[];
  named(name: string): Head;
  /** How the answers of such heads are scored. */
  measures: Measures;
}

export interface Head {
  name: string;
  /** What it finds. By default one part, which has its name. */
  parts?: readonly Part[];
  /** How the names of its weights start. By default, with its own. */
  weights?: readonly string[];
  /** Likewise, those with a row or a column for each label. They start afresh when a corpus brings new labels. */
  labelWeights: readonly string[];
  /** The settings that say which layers it has. They can change only in a run that teaches it. */
  switches?: readonly string[];
  teaches(document: Document): boolean;
  /** Its classes in these documents. They become the model's `labels`. */
  labelsOf(documents: readonly Document[]): LabelSets;
  /** Notes in the model what it learns of the documents by counting. `earlier` is a model with the same labels. */
  count?(model: Model, documents: readonly Document[], earlier?: Model): Promise<Model>;
  /** The weights that `count` makes, and no gradient moves. */
  counted?: readonly string[];
  learner(definition: Definition, model: Model): HeadLearner;
  /** Compiles its part of the network, which reads the encoder's vectors. */
  predictor(scope: Scope, definition: Definition, model: Model): Promise<HeadPredictor>;
  /** It needs no paragraphs, and so can read a text by the sentences that a corpus gives. */
  readsGivenSentences?: boolean;
}

/** The numbers for one run of a program. Heads may share a run, so each names its dimensions after itself. */
export interface Fed {
  sizes: Sizes;
  feeds: Feeds<Tensors<string>>;
}

/** One training example. It is drawn anew each time that it is learned. */
export type Draw = (random: Random) => Promise<Fed & { passage: Passage }>;

export type HeadLearner = {
  inputs: Tensors<string>;
  /** `tokens` is [tokens, hidden]. */
  loss(scope: Scope, tokens: Tensor): Tensor;
} & (
  | {
      /** For a passage of a document that teaches it, if that holds anything to learn. Such heads share one encoding. */
      feeds(document: Document, passage: Passage): Fed | undefined;
      /** How many times an epoch has the document, if not once. */
      repeats?(document: Document): number;
    }
  | {
      /** For a head that varies its texts or reads them in its own way. */
      draws(documents: readonly Document[], warn: Warn): Promise<Draw[]>;
    }
);

/** Starts on a document, which holds what is given and what earlier heads have found. The head writes into it. */
export type HeadPredictor = (document: Document, wanted: readonly Part[]) => HeadRun;

export interface HeadRun {
  /** Spans that must each land whole in one passage, as its `given`. */
  given?: readonly Span[];
  /** Is called for each passage in turn, with its vectors [tokens, hidden]. */
  read(passage: Passage, tokens: Float32Array): Promise<void>;
  finish?(): void;
}

export function partsOf({ name, parts = [name] }: Head): readonly Part[] {
  return parts;
}

export function isUnder(prefixes: readonly string[], weight: string): boolean {
  return prefixes.some((prefix) => weight === prefix || weight.startsWith(`${prefix}.`));
}

export function owns({ name, weights = [name] }: Head, weight: string): boolean {
  return isUnder(weights, weight);
}

/** What follows the colon in a head's name. */
export function subjectOf(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}
