import { isAscii } from "node:buffer";
import { createRequire } from "node:module";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { type ArgmineError, badInput } from "../errors.ts";
import type { Notices } from "./notices.ts";

/** How many bytes tell the encoding, from the first that is not ASCII. Those before it read the same in each. */
const SAMPLE_BYTES = 1024;

/** No text holds so many NULs together. A download that failed may go on in them. */
const ZEROS = "\0".repeat(64);

/** A file's text. brat's is never Windows-1252, and keeps its byte order mark, which its offsets count. */
export function decode(path: string, bytes: Uint8Array, notices: Notices, { keepBom = false } = {}): string {
  const encoding = keepBom ? (getBOMEncoding(bytes) ?? "utf-8") : encodingOf(bytes.subarray(asciiLength(bytes)));
  const text = new TextDecoder(encoding, { ignoreBOM: keepBom }).decode(bytes);
  if (isBinary(text) || text.includes(ZEROS)) throw binaryFile(path);
  const doubt = doubtAbout(text, encoding);
  if (doubt) notices.add(path, doubt);
  return text;
}

/** A file's text piece by piece, without any stray NUL. `start` is how it begins. */
export async function* decodePieces(
  path: string,
  start: string,
  chunks: AsyncIterable<Uint8Array>,
  notices: Notices,
): AsyncGenerator<string> {
  if (isBinary(start.split(ZEROS, 1)[0])) throw binaryFile(path);
  let doubt: string | undefined;
  for await (const [text, encoding] of decoded(chunks)) {
    const [sound, rest] = text.split(ZEROS, 2);
    if (!doubt) {
      doubt = doubtAbout(sound, encoding);
      if (doubt) notices.add(path, doubt);
    }
    yield sound.replaceAll("\0", "");
    if (rest !== undefined) throw binaryFile(path);
  }
}

async function* decoded(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<[text: string, encoding: string]> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let held = Buffer.alloc(0);
  try {
    for await (const chunk of chunks) {
      held = Buffer.concat([held, chunk]);
      if (!decoder) {
        const plain = held.subarray(0, asciiLength(held));
        held = held.subarray(plain.length);
        yield [plain.toString("latin1"), "utf-8"];
        if (held.length < SAMPLE_BYTES) continue;
        decoder = new TextDecoder(encodingOf(held));
      }
      const text = decoder.decode(held, { stream: true });
      held = Buffer.alloc(0);
      yield [text, decoder.encoding];
    }
  } finally {
    // What came before a failure is still read.
    decoder ??= new TextDecoder(encodingOf(held));
    yield [decoder.decode(held), decoder.encoding];
  }
}

function asciiLength(bytes: Uint8Array): number {
  return isAscii(bytes) ? bytes.length : bytes.findIndex((byte) => byte > 0x7f);
}

/** The library is loaded only for a text that needs it, as that takes a tenth of a second. */
function encodingOf(bytes: Uint8Array): string {
  if (bytes.length === 0) return "utf-8";
  const library = (): typeof import("jschardet") => createRequire(import.meta.url)("jschardet");
  const options = { detectEncodings: ["utf-8", "windows-1252"] };
  return getBOMEncoding(bytes) ?? library().detect(bytes.subarray(0, SAMPLE_BYTES), options).encoding ?? "utf-8";
}

function doubtAbout(text: string, encoding: string): string | undefined {
  if (/1252/.test(encoding))
    return "not UTF-8, so read as Windows-1252. If accents look wrong, save the file as UTF-8.";
  return text.includes("\uFFFD") ? "some characters could not be decoded. Save the file as UTF-8." : undefined;
}

/** A stray NUL does not make a text binary. In packed data, one byte in ten is a control character. */
function isBinary(text: string): boolean {
  return text.includes("\0") && text.replace(/[^\p{Cc}]+|[\s\x7F-\x9F]/gu, "").length > text.length / 20;
}

function binaryFile(path: string): ArgmineError {
  return badInput(path, "a binary file, not text", "Save it as plain text in UTF-8.");
}
