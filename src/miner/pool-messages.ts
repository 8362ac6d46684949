// What a pool and its workers say to each other. A worker has one request at a time.
import type { Document } from "../document/document.ts";
import { ArgmineError, type ErrorCode, reason } from "../errors.ts";
import type { Given } from "../methods/stages.ts";
import type { MinerOptions } from "./miner.ts";

export type Download = Parameters<NonNullable<MinerOptions["onProgress"]>>[0];

/** Without a document, it asks only that the models be loaded. */
export interface Request {
  models: readonly string[];
  document?: Document;
  givenSpans?: boolean;
  /** Asks for the answer of these models alone, as it is scored, from this much of the document. */
  given?: Given;
}

/** An error as plain data. One that is not ours has no `code`. */
export interface Failure {
  code?: ErrorCode;
  problem: string;
  fix?: string;
  value?: unknown;
}

export type Reply =
  | { kind: "loaded"; bytes: number }
  | { kind: "mined"; document: Document }
  | { kind: "failed"; failure: Failure }
  | { kind: "warning"; message: string }
  | Download;

export function failureOf(error: unknown): Failure {
  if (!(error instanceof ArgmineError)) return { problem: reason(error) };
  const { code, problem, fix, value } = error;
  return { code, problem, fix, value };
}

export function errorOf({ code, problem, fix = "", value }: Failure): Error {
  return code ? new ArgmineError(code, { problem, fix, value }) : new Error(problem);
}
