import { createWriteStream } from "node:fs";
import { mkdir } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { dirname, join, parse } from "node:path";
import type { Readable } from "node:stream";
import { finished, pipeline } from "node:stream/promises";
import { Busboy, type BusboyHeaders, type BusboyInstance } from "@fastify/busboy";
import { reason } from "../../errors.ts";
import { FieldError, wrongField } from "../refusal.ts";
import { limitedBody, notAForm } from "../request.ts";

const MAX_UPLOAD_BYTES = 500_000_000;
const MAX_FILES = 50_000;
const FIELD_LIMITS = { fields: 20, fieldSize: 1000 };

export interface Upload {
  /** The paths of the files that were saved, within the folder and with forward slashes. */
  files: string[];
  fields: Record<string, string>;
  /** A line for each file that could not be saved. */
  failures: string[];
}

/** Streams the files of a multipart form into a folder. Readers need them on disk, as a brat text needs its `.ann`. */
export async function receiveUpload(incoming: IncomingMessage, folder: string): Promise<Upload> {
  const body = limitedBody(incoming, MAX_UPLOAD_BYTES);
  const parser = parserFor(incoming);
  const upload: Upload = { files: [], fields: {}, failures: [] };
  const paths = new Paths();
  const stop = new AbortController();
  let count = 0;
  let allButLast = Promise.resolve();
  let all = Promise.resolve();

  async function save(stream: Readable, path: string): Promise<void> {
    const { signal } = stop;
    try {
      signal.throwIfAborted();
      await mkdir(dirname(join(folder, path)), { recursive: true });
      const file = createWriteStream(join(folder, path), { flags: "wx", signal });
      await finished(stream.pipe(file));
      upload.files.push(path);
    } catch (error) {
      upload.failures.push(`${path}: could not be saved (${reason(error).split(",")[0]}). Rename it, or make room.`);
      stream.resume();
    }
  }

  parser.on("field", (name, value) => {
    upload.fields[name] = value;
  });
  parser.on("file", (field, stream, name = "") => {
    // The parser reports the same fault.
    stream.on("error", () => {});
    if (field !== "file") parser.destroy(wrongField(field, { problem: "no such field", fix: "Call each file." }));
    if (++count > MAX_FILES) parser.destroy(tooMany());
    allButLast = all;
    all = all.then(() => save(stream, paths.claim(name)));
  });
  async function* paced(): AsyncGenerator<Buffer> {
    for await (const chunk of body) {
      // The parser does not wait for small files to be written, and would gather thousands in memory.
      await allButLast;
      yield chunk;
    }
  }
  try {
    await pipeline(paced, parser);
    return upload;
  } catch (error) {
    stop.abort();
    throw error instanceof FieldError ? error : notAForm(error);
  } finally {
    await all;
  }
}

function parserFor({ headers }: IncomingMessage): BusboyInstance {
  try {
    return new Busboy({ headers: headers as BusboyHeaders, preservePath: true, limits: FIELD_LIMITS });
  } catch (error) {
    throw notAForm(error);
  }
}

function tooMany(): FieldError {
  const problem = `over the limit of ${MAX_FILES.toLocaleString("en")} files in one upload`;
  return wrongField("file", { problem, fix: "Send them in parts." }, "too-large");
}

/** Makes a client's file names into distinct paths that stay inside a folder, on any system. */
class Paths {
  /** For each path taken, how often it was wanted. */
  readonly #taken = new Map<string, number>();

  claim(wanted: string): string {
    const steps = wanted.split(/[/\\]/).filter((step) => !/^[. ]*$/.test(step));
    // To a reader, a lone hyphen is standard input.
    const safe = steps.map((step) => step.replace(/[<>:"|?*\p{Cc}]|^-$/gu, "_")).join("/") || "upload";
    const times = (this.#taken.get(safe.toLowerCase()) ?? 0) + 1;
    this.#taken.set(safe.toLowerCase(), times);
    if (times === 1) return safe;
    const { dir, name, ext } = parse(safe);
    return this.claim(`${dir}/${name}-${times}${ext}`);
  }
}
