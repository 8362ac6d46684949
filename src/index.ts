export type { Component, Document, Feedback, Flag, Meta, Relation, Sentence, Span } from "./document/document.ts";
export { ArgmineError, type ErrorCode } from "./errors.ts";
export { loadMiner, type MineOptions, type Miner, type MinerOptions } from "./miner/miner.ts";
export { type ReadOptions, readDocuments, type WriteOptions, writeDocuments } from "./run/documents.ts";
export { type MineDocumentsOptions, mineDocuments } from "./run/mine-documents.ts";
export { type FramingRule, type FramingWord, framingWords } from "./text/framing.ts";
export { type TrainModelOptions, trainModel } from "./training/train-model.ts";
