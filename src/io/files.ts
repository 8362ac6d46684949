import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { ArgmineError, badInput, reason } from "../errors.ts";

/** The largest file of annotations or of many documents that is read. */
const MAX_FILE_BYTES = 250_000_000;

export interface Limit {
  bytes: number;
  /** The limit as a user is told it. */
  name: string;
}

export const FILE_LIMIT: Limit = { bytes: MAX_FILE_BYTES, name: `${MAX_FILE_BYTES / 1e6} MB a file` };

export function tooLarge(path: string, limit: Pick<Limit, "name">): ArgmineError {
  return new ArgmineError("too-large", {
    problem: `${path}: over the limit of ${limit.name}`,
    fix: "Split it into smaller files.",
    value: path,
  });
}

export function emptyFile(path: string): ArgmineError {
  return badInput(path, "the file is empty", "Write or export it again.");
}

/** Says why the system would not give a file or folder. */
export function unreadable(path: string, cause: unknown): ArgmineError {
  const { code } = cause as NodeJS.ErrnoException;
  if (code === "ENOENT" || code === "ENOTDIR" || code === "ENAMETOOLONG") {
    const fix = "Check the path.";
    return new ArgmineError("not-found", { problem: `${path}: no such file or folder`, fix, value: path, cause });
  }
  const problem = `${path}: cannot be read (${reason(cause)})`;
  return new ArgmineError("bad-input", { problem, fix: "Check that you may read it.", value: path, cause });
}

/** A file's bytes. One that is over the limit is refused unread. */
export async function readBytes(path: string, limit: Limit = FILE_LIMIT): Promise<Uint8Array> {
  const { size } = await stat(path).catch((cause) => Promise.reject(unreadable(path, cause)));
  if (size > limit.bytes) throw tooLarge(path, limit);
  return readStream(path, createReadStream(path), limit);
}

/** A pipe has no size to ask for, so its bytes are counted as they come. */
export async function readStream(path: string, stream: AsyncIterable<Uint8Array>, limit: Limit): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of stream) {
      size += chunk.length;
      if (size > limit.bytes) break;
      chunks.push(chunk);
    }
  } catch (cause) {
    throw cause instanceof ArgmineError ? cause : unreadable(path, cause);
  }
  if (size > limit.bytes) throw tooLarge(path, limit);
  return Buffer.concat(chunks);
}
