import { z } from "zod";
import { createDocument, type Document, MAX_TEXT_LENGTH } from "../document/document.ts";
import { reasoningPaths } from "../document/graph.ts";
import { ArgmineError, reason, type Warn } from "../errors.ts";
import type { Predictor } from "../methods/method.ts";
import { methodNamed } from "../methods/methods.ts";
import { damagedModel, readModel, type StoredModel } from "../store/model-folder.ts";
import { warnIfSlow } from "../tensor/runtime.ts";

export interface MinerOptions {
  /** A shipped model's name, or a folder that `argmine train` wrote. The default is `biomed`. */
  model?: string;
  /** Is told of what does not stop the work, such as having to run in WebAssembly. */
  onWarning?: Warn;
}

export interface MineOptions {
  /** Take the places of the components from the input document, and find only their types and relations. */
  givenSpans?: boolean;
}

export interface Miner {
  /** A new document with the input's argument graph. It keeps an input document's `id`, `meta` and `text`. */
  mine(input: string | Document, options?: MineOptions): Promise<Document>;
}

/** Loads a model, with no use of the network. Load once and mine many: loading takes far longer than mining a text. */
export async function loadMiner({ model = "biomed", onWarning = () => {} }: MinerOptions = {}): Promise<Miner> {
  const [stored] = await Promise.all([readModel(model), warnIfSlow(onWarning)]);
  const predictor = await predictorOf(stored);
  const { name, version } = stored.info;
  return {
    async mine(input, { givenSpans = false } = {}) {
      const document = checked(input, givenSpans);
      const prediction = await predictor.predict(document, { givenSpans });
      const paths = reasoningPaths(prediction);
      return {
        ...createDocument(document.id, document.text, document.meta),
        ...prediction,
        components: prediction.components.map((component) => ({
          ...rounded(component),
          path: paths.get(component.id),
        })),
        relations: prediction.relations.map(rounded),
        model: { name, version },
      };
    },
  };
}

async function predictorOf({ folder, info, tokenizer, weights }: StoredModel): Promise<Predictor> {
  try {
    return await methodNamed(info.method).predictor({ ...info, config: info.backbone.config, tokenizer, weights });
  } catch (error) {
    const why = error instanceof ArgmineError ? error.problem : error instanceof z.ZodError ? error : reason(error);
    throw damagedModel(folder, why, error);
  }
}

function checked(input: string | Document, givenSpans: boolean): Document {
  const document = typeof input === "string" ? createDocument("text", input) : input;
  if (typeof document?.text !== "string" || (givenSpans && (typeof input === "string" || !document.components))) {
    const fix = givenSpans ? "With givenSpans, pass a document that has components." : "Pass a string or a document.";
    throw new ArgmineError("usage", { problem: "mine cannot use this input", fix, value: input });
  }
  const { id, meta, text, components } = document;
  const place = meta?.source ?? id;
  if (text.length > MAX_TEXT_LENGTH) {
    const problem = `${place}: the text has ${text.length} characters, and the limit is ${MAX_TEXT_LENGTH}`;
    throw new ArgmineError("too-large", { problem, fix: "Split it into shorter texts.", value: id });
  }
  const stray = givenSpans && components.find(({ start, end }) => !(start >= 0 && start < end && end <= text.length));
  if (stray) {
    const problem = `${place}: the span ${stray.start}-${stray.end} is not within the text`;
    throw new ArgmineError("bad-input", { problem, fix: "Give offsets in UTF-16 units.", value: stray });
  }
  return document;
}

function rounded<T extends { confidence?: number }>(item: T): T {
  return item.confidence === undefined ? item : { ...item, confidence: Math.round(item.confidence * 1000) / 1000 };
}
