import type { ArgmineError } from "../errors.ts";
import { printable } from "../present/terminal.ts";

export { printable };

let inProgress = false;

/** One line on stderr about something that did not stop the work. */
export function warn(message: string): void {
  writeLine(`warning: ${message}`);
}

/** One line on stderr about an input that failed. The run goes on, and ends with exit code 1. */
export function fail(error: ArgmineError): void {
  writeLine(`error: ${error.message}`);
  process.exitCode = 1;
}

export function hasFailed(): boolean {
  return Boolean(process.exitCode);
}

/** One line on stderr about what ended the run. A wrong call has exit code 2. */
export function abort(error: ArgmineError): void {
  fail(error);
  if (error.code === "usage") process.exitCode = 2;
}

/** The line on stderr that accounts for a whole run. */
export function summarise(message: string): void {
  writeLine(message);
}

/** A passing line on a terminal, which the next line replaces. An empty message clears it. */
export function progress(message: string): void {
  if (process.stderr.isTTY && (message !== "" || inProgress)) process.stderr.write(`\r\x1b[K${message}`);
  inProgress = message !== "";
}

function writeLine(message: string): void {
  progress("");
  // A mistyped flag or a missing --queue gets a Redis address quoted, and that may hold a password.
  process.stderr.write(`${printable(message).replace(/(rediss?:\/\/)\S{1,999}@/gi, "$1***@")}\n`);
}
