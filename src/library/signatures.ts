import { z } from "zod";
import { GENRES } from "../document/document.ts";
import type { MineOptions, MinerOptions } from "../miner/miner.ts";
import type { ReadOptions, WriteOptions } from "../run/documents.ts";
import type { MineDocumentsOptions } from "../run/mine-documents.ts";
import type { TrainModelOptions } from "../training/train-model.ts";
import { isObject, optionsOf, type Signature } from "./arguments.ts";

const string = z.string().describe("a string");
const strings = z.union([z.string(), z.array(z.string())]).describe("a string or a list of strings");
const flag = z.boolean().describe("true or false").optional();
const callback = z.instanceof(Function).describe("a function").optional();
const document = z.object({ text: z.string(), genre: z.enum(GENRES).optional() });
const documents = z.array(document).describe("a list of documents");
const stream = z
  .custom(
    (value) => Array.isArray(value) || (isObject(value) && (Symbol.iterator in value || Symbol.asyncIterator in value)),
  )
  .describe("a list or a stream");

const loading = { model: strings.optional(), onWarning: callback, onProgress: callback };

export const LOAD_MINER: Signature = {
  name: "loadMiner",
  example: 'loadMiner() or loadMiner({ model: "essay" })',
  parameters: { argument: optionsOf<MinerOptions>({ ...loading, framing: callback }).optional() },
};

const minable = z
  .union([z.string(), document])
  .describe(`a string, or a document with a text and with no genre or one of ${GENRES.join(", ")},`);

export const MINE: Signature = {
  name: "mine",
  example: "miner.mine(text) or miner.mine(document, { givenSpans: true }), and name a model in loadMiner",
  parameters: { input: minable, options: optionsOf<MineOptions>({ givenSpans: flag }).optional() },
};

export const MINE_DOCUMENTS: Signature = {
  name: "mineDocuments",
  example: 'mineDocuments([first, second], { model: "essay" }), or use loadMiner for one text or for framing',
  parameters: {
    inputs: stream,
    options: optionsOf<MineDocumentsOptions>({
      ...loading,
      givenSpans: flag,
      jobs: z.number().describe("a number").optional(),
      signal: z.instanceof(AbortSignal).describe("an AbortSignal").optional(),
      onError: callback,
    }).optional(),
  },
};

/** The items of a stream can be checked only as they come. */
export const MINED_ITEM: Signature = { ...MINE_DOCUMENTS, parameters: { "next input": minable } };

export const READ_DOCUMENTS: Signature = {
  name: "readDocuments",
  example: 'readDocuments(["a.ris", "papers/"], { wholeText: true })',
  parameters: {
    inputs: strings,
    options: optionsOf<ReadOptions>({
      wholeText: flag,
      textColumn: string.optional(),
      genre: z
        .enum([...GENRES, "abstract"])
        .describe(`one of ${GENRES.join(", ")}`)
        .optional(),
      onError: callback,
      onWarning: callback,
    }).optional(),
  },
};

export const WRITE_DOCUMENTS: Signature = {
  name: "writeDocuments",
  example: 'writeDocuments([document], "out.csv", { format: "csv" })',
  parameters: {
    documents: stream,
    path: string,
    options: optionsOf<WriteOptions>({
      format: string.optional(),
      force: flag,
      onWarning: callback,
    }).optional(),
  },
};

const list = z.instanceof(Array);
export const WRITTEN_ITEM: Signature = {
  ...WRITE_DOCUMENTS,
  parameters: {
    "next document": document
      .extend({ id: z.string(), components: list, relations: list })
      .describe("a document with an id, a text, components and relations"),
  },
};

export const TRAIN_MODEL: Signature = {
  name: "trainModel",
  example: 'trainModel("sae", { train: documents, out: "my-model" })',
  parameters: {
    recipe: string,
    options: optionsOf<TrainModelOptions>({
      train: documents,
      dev: documents.optional(),
      out: string,
      backbone: string.optional(),
      settings: z
        .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
        .describe("an object of strings, numbers and booleans")
        .optional(),
      framing: callback,
      onWarning: callback,
    }),
  },
};

export const FRAMING_WORDS: Signature = {
  name: "framingWords",
  example: "framingWords(text, { start: 0, end: text.length })",
  parameters: { text: string, span: z.object({ start: z.int(), end: z.int() }).describe("a start and an end") },
};
