import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { ArgmineError, type ErrorCode, type Fault, reason, type Warn } from "../errors.ts";
import { withoutFlags } from "../present/advice.ts";
import type { Refusal } from "./api.ts";

const RETRY_AFTER_SECONDS = 1;

/** Any other code is a fault of the server's, and not of the request. */
const STATUS: Partial<Record<ErrorCode, ContentfulStatusCode>> = {
  "bad-input": 400,
  unauthorized: 401,
  forbidden: 403,
  "not-found": 404,
  "wrong-method": 405,
  conflict: 409,
  "too-large": 413,
  busy: 503,
};

/** An error in one part of a request. */
export class FieldError extends ArgmineError {
  readonly field: string;

  constructor(field: string, fault: Fault, code: ErrorCode = "bad-input") {
    super(code, fault);
    this.field = field;
  }
}

/** The same, with a message that starts with the field's name. */
export function wrongField(field: string, fault: Fault, code?: ErrorCode): FieldError {
  return new FieldError(field, { ...fault, problem: `${field}: ${fault.problem}` }, code);
}

/** The answer to a request that failed. What is not the request's fault also goes to `warn`. */
export function refuse(error: unknown, context: Context, warn: Warn): Response {
  const isKnown = error instanceof ArgmineError;
  const code = isKnown ? error.code : "internal";
  const message = isKnown ? withoutFlags(error.message) : `The server failed (${reason(error)}). Report the fault.`;
  const status = (isKnown && STATUS[error.code]) || 500;
  if (status === 500 && !context.req.raw.signal.aborted) warn(`${context.req.method} ${context.req.path}: ${message}`);
  if (status === 401) context.header("WWW-Authenticate", "Bearer");
  if (status === 503) context.header("Retry-After", String(RETRY_AFTER_SECONDS));
  const refusal: Refusal = { error: { code, message, ...(error instanceof FieldError && { field: error.field }) } };
  return context.json(refusal, status);
}
