import { createWriteStream } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { dirname, join, parse } from "node:path";
import type { Readable } from "node:stream";
import { finished, pipeline } from "node:stream/promises";
import { Busboy, type BusboyHeaders, type BusboyInstance } from "@fastify/busboy";
import { z } from "zod";
import { reason } from "../../errors.ts";
import { FieldError, wrongField } from "../refusal.ts";
import { checked, limitedBody, notAForm } from "../request.ts";
import type { Failure } from "../workspace/failures.ts";
import type { Manifest, UploadFolder } from "./upload-folder.ts";

const MAX_UPLOAD_BYTES = 500_000_000;
const MAX_FILES = 50_000;
/** The list of a folder's files is the one long field. */
const FIELD_LIMITS = { fields: 20, fieldSize: 8_000_000 };
const Settings = z.record(z.string(), z.string().max(1000));

/**
 * Streams the files of a multipart form into a folder. Readers need them on disk, as a brat text needs its `.ann`.
 * `note` is told what to expect before the first file is saved, and at the end what came, even if the form was cut.
 */
export async function receiveUpload(
  incoming: IncomingMessage,
  folder: UploadFolder,
  note: (changes: Partial<Manifest>) => unknown,
): Promise<void> {
  const body = limitedBody(incoming, MAX_UPLOAD_BYTES);
  const parser = parserFor(incoming);
  const settings: Manifest["settings"] = {};
  const [begun, files, unsaved]: [string[], string[], Failure[]] = [[], [], []];
  const paths = new Paths();
  const stop = new AbortController();
  let announced: string[] = [];
  let allButLast: Promise<unknown> = Promise.resolve();
  let all: Promise<unknown> = Promise.resolve();
  // A note that fails here fails again at the end, where it is reported.
  const noteExpected = (): Promise<unknown> =>
    Promise.resolve(note({ settings, expected: [...new Set([...announced, ...begun])] })).catch(() => {});

  /** A file gets its name once it is whole, so that no crash leaves half of one to be mined. */
  async function save(stream: Readable, path: string): Promise<void> {
    const { signal } = stop;
    const [partial, whole] = [join(folder.path, "arriving"), join(folder.files, path)];
    try {
      signal.throwIfAborted();
      await mkdir(dirname(whole), { recursive: true });
      await finished(stream.pipe(createWriteStream(partial, { signal })));
      await rename(partial, whole);
      files.push(path);
    } catch (error) {
      const message = `${path}: could not be saved (${reason(error).split(",")[0]}). Rename it, or make room.`;
      unsaved.push({ file: path, message });
      stream.resume();
    }
  }

  parser.on("field", (name, value) => {
    if (name !== "expected") settings[name] = value;
    else {
      const names = new Paths();
      announced = value.split(/\r?\n/, MAX_FILES).flatMap((line) => (line === "" ? [] : names.claim(line)));
    }
  });
  parser.on("file", (field, stream, name = "") => {
    // The parser reports the same fault.
    stream.on("error", () => {});
    if (field !== "file") parser.destroy(wrongField(field, { problem: "no such field", fix: "Call each file." }));
    const path = paths.claim(name);
    if (begun.push(path) > MAX_FILES) parser.destroy(tooMany());
    if (begun.length === 1) all = noteExpected();
    allButLast = all;
    all = all.then(() => save(stream, path));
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
  } catch (error) {
    await allButLast;
    stop.abort();
    await all;
    await noteExpected();
    throw error instanceof FieldError ? error : notAForm(error);
  }
  await all;
  if ("file" in settings || begun.length === 0)
    throw wrongField("file", { problem: "no file was sent", fix: "Send each as curl -F file=@NAME does." });
  await note({ settings: checked(Settings, settings), expected: [], files, unsaved });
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
