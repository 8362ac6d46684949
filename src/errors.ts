/** Stable names for what went wrong. A code is never renamed or reused. */
export type ErrorCode =
  /** A wrong call: an unknown flag, format, recipe or setting, or a value out of range. */
  | "usage"
  | "not-found"
  | "bad-input"
  | "too-large"
  | "bad-model"
  | "download-failed"
  | "write-failed"
  | "training-failed"
  /** More documents are waiting to be mined than a pool takes. */
  | "busy"
  | "worker-failed"
  | "queue-failed"
  /** A document of a workspace has changed since it was read. */
  | "conflict"
  | "bad-workspace"
  /** The server's refusals, with 401, 403 and 405. */
  | "unauthorized"
  | "forbidden"
  | "wrong-method"
  | "runtime-missing"
  | "out-of-memory";

export interface Fault {
  /** What is wrong and where, without a full stop: `notes.ann:4: R1 points at T9, which is not a component`. */
  problem: string;
  /** The next step, as a sentence. */
  fix: string;
  /** The path, label or setting at fault. */
  value?: unknown;
  cause?: unknown;
}

/** The one error that argmine throws. Its message is a single line: the problem, then the fix. */
export class ArgmineError extends Error {
  override readonly name = "ArgmineError";
  readonly code: ErrorCode;
  readonly problem: string;
  readonly fix: string;
  readonly value: unknown;

  constructor(code: ErrorCode, { problem, fix, value, cause }: Fault) {
    super(`${problem}. ${fix}`.replace(/\s*[\r\n]\s*/g, " "), { cause });
    this.code = code;
    this.problem = problem;
    this.fix = fix;
    this.value = value;
  }
}

export function badInput(place: string, problem: string, fix: string): ArgmineError {
  return new ArgmineError("bad-input", { problem: `${place}: ${problem}`, fix, value: place });
}

/** Receives one line about something that did not stop the work. The library itself never prints. */
export type Warn = (message: string) => void;

/** The words of a caught value, for the `problem` of the error that wraps it. */
export function reason(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/[.\s]+$/, "");
}

/** A caught value, then its cause, that one's cause and so on. */
export function causesOf(error: unknown): unknown[] {
  const causes = new Set([error]);
  for (const one of causes) if (one instanceof Error && one.cause !== undefined) causes.add(one.cause);
  return [...causes];
}
