import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { ArgmineError, badInput, reason } from "../errors.ts";
import { decodePieces } from "./decoding.ts";
import { FILE_LIMIT, type Limit, readStream, tooLarge, unreadable } from "./files.ts";
import type { Notices } from "./notices.ts";

/** How much of an input is looked at to tell its format. */
export const HEAD_BYTES = 65_536;

/** Ten times the largest file of PubMed's yearly baseline. */
const UNPACKED_LIMIT: Limit = { bytes: 4e9, name: "4 GB unpacked from a .gz file" };

/** The start of an input. `text` has no byte order mark, and may stop in the middle of anything. */
export interface Head {
  bytes: Buffer;
  text: string;
}

/** Whether the whole input is nothing but white space. */
export function isBlank({ bytes, text }: Head): boolean {
  return bytes.length < HEAD_BYTES && text.trim() === "";
}

/** An open file or pipe, unpacked if it is gzip. Call one of its methods, once. Each throws only our own error. */
export interface InputFile {
  path: string;
  head: Head;
  /** All of it at once. */
  bytes(limit?: Limit): Promise<Uint8Array>;
  /** Its text piece by piece, for a format that is streamed. */
  text(notices: Notices): AsyncIterable<string>;
}

type Chunks = AsyncIterable<Uint8Array>;

export async function openInputFile(path: string, stream: Chunks): Promise<InputFile> {
  const packed = await peek(readable(path, stream));
  const isGzip = packed.start[0] === 0x1f && packed.start[1] === 0x8b;
  const { start, chunks } = isGzip ? await peek(unpacked(path, packed.chunks)) : packed;
  const head = { bytes: start, text: legacyHookDecode(start) };
  return {
    path,
    head,
    bytes: (limit = FILE_LIMIT) => readStream(path, chunks, limit),
    text: (notices) => decodePieces(path, head.text, chunks, notices),
  };
}

/** The first bytes of a stream, and the whole stream again. A failure waits its turn, behind the bytes before it. */
async function peek(stream: AsyncGenerator<Uint8Array>): Promise<{ start: Buffer; chunks: Chunks }> {
  const first: Uint8Array[] = [];
  let failure: unknown;
  try {
    for (let size = 0; size < HEAD_BYTES; ) {
      const { done, value } = await stream.next();
      if (done) break;
      first.push(value);
      size += value.length;
    }
  } catch (error) {
    if (first.length === 0) throw error;
    failure = error;
  }
  async function* chunks(): Chunks {
    yield* first;
    if (failure) throw failure;
    yield* stream;
  }
  return { start: Buffer.concat(first).subarray(0, HEAD_BYTES), chunks: chunks() };
}

async function* readable(path: string, stream: Chunks): AsyncGenerator<Uint8Array> {
  try {
    yield* stream;
  } catch (cause) {
    throw unreadable(path, cause);
  }
}

async function* unpacked(path: string, packed: Chunks): AsyncGenerator<Uint8Array> {
  let size = 0;
  try {
    // A failure anywhere in the pipeline reaches this loop through its last stream.
    for await (const chunk of pipeline(Readable.from(packed), createGunzip(), () => {})) {
      size += chunk.length;
      if (size > UNPACKED_LIMIT.bytes) throw tooLarge(path, UNPACKED_LIMIT);
      yield chunk;
    }
  } catch (cause) {
    if (cause instanceof ArgmineError) throw cause;
    throw badInput(path, `the gzip file is cut short or damaged (${reason(cause)})`, "Download it again.");
  }
}
