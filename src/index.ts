export type { Component, Document, Relation, Sentence, Span } from "./document/document.ts";
export { ArgmineError, type ErrorCode } from "./errors.ts";
export { loadMiner, type MineOptions, type Miner, type MinerOptions } from "./miner/miner.ts";
