import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Document } from "../../document/document.ts";
import { ArgmineError, reason } from "../../errors.ts";
import { type Import, ImportForm, type MinedFiles } from "../api.ts";
import type { OfferedModels } from "../models.ts";
import { wrongField } from "../refusal.ts";
import { checked } from "../request.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { addLine, type Job, mineFiles, readFiles, savingIn } from "./run.ts";
import { receiveUpload } from "./upload.ts";

/** Each one that has not ended holds its files on disk. */
const MAX_UNFINISHED = 8;
const MAX_REMEMBERED = 50;
const MAX_IN_ONE_ANSWER = 500;

const Settings = ImportForm.omit({ file: true }).strict();

interface Started {
  progress: Import;
  stop: AbortController;
  ended: Promise<unknown>;
}

/** Uploads on their way into the workspace. They are mined one after another, and outlive the tab that sent them. */
export class Imports {
  readonly #workspace: Workspace;
  readonly #models: OfferedModels;
  readonly #started = new Map<string, Started>();
  #unfinished = 0;
  #last: Promise<unknown> = Promise.resolve();

  constructor(workspace: Workspace, models: OfferedModels) {
    this.#workspace = workspace;
    this.#models = models;
  }

  /** Resolves once the files are on disk. */
  async start(request: IncomingMessage): Promise<Import> {
    const { job, finish } = await this.#admit(request, () => this.#workspace.uploadFolder());
    const { progress } = job;
    const stop = new AbortController();
    this.#last = this.#last.then(async () => {
      try {
        stop.signal.throwIfAborted();
        progress.state = "running";
        await readFiles(job, stop.signal);
        await mineFiles(job, await savingIn(this.#workspace, job), stop.signal);
      } catch (error) {
        if (!stop.signal.aborted) progress.failures.push(`The upload was stopped: ${reason(error)}.`);
      }
      await finish();
      progress.state = stop.signal.aborted ? "cancelled" : "done";
    });
    this.#started.set(progress.id, { progress, stop, ended: this.#last });
    for (const id of [...this.#started.keys()].slice(0, -MAX_REMEMBERED)) this.#started.delete(id);
    return progress;
  }

  /** For a program that waits for its answer. It leaves the workspace alone. */
  async mineWithoutSaving(request: IncomingMessage, signal: AbortSignal): Promise<MinedFiles> {
    const { job, finish } = await this.#admit(request, () => mkdtemp(join(tmpdir(), "argmine-upload-")));
    try {
      if ((await readFiles(job, signal)) > MAX_IN_ONE_ANSWER) {
        const problem = `over the limit of ${MAX_IN_ONE_ANSWER} documents in one answer`;
        throw wrongField("file", { problem, fix: "Send the files to /api/imports." }, "too-large");
      }
      const documents: Document[] = [];
      await mineFiles(job, (document) => documents.push(document), signal);
      return { documents, failures: job.progress.failures, warnings: job.progress.warnings };
    } finally {
      await finish();
    }
  }

  list(): Import[] {
    return Array.from(this.#started.values(), ({ progress }) => progress);
  }

  get(id: string): Import {
    return this.#find(id).progress;
  }

  /** Resolves once it will save nothing more. */
  async cancel(id: string): Promise<Import> {
    const { progress, stop, ended } = this.#find(id);
    stop.abort();
    if (progress.state === "waiting") progress.state = "cancelled";
    else if (progress.state === "running") await ended;
    return progress;
  }

  /** Cancels all, and forgets them, since their messages name a person's files. */
  async clear(): Promise<void> {
    for (const { stop } of this.#started.values()) stop.abort();
    this.#started.clear();
    await this.#last;
  }

  /** `finish` deletes the files, and makes room for another upload. */
  async #admit(
    request: IncomingMessage,
    makeFolder: () => Promise<string>,
  ): Promise<{ job: Job; finish: () => Promise<void> }> {
    if (this.#unfinished >= MAX_UNFINISHED) {
      const problem = `${MAX_UNFINISHED} uploads are already waiting to be mined`;
      throw new ArgmineError("busy", { problem, fix: "Try again when one has ended." });
    }
    this.#unfinished++;
    const folder = makeFolder();
    const finish = async (): Promise<void> => {
      await folder.then((path) => rm(path, { recursive: true, force: true })).catch(() => {});
      this.#unfinished--;
    };
    try {
      return { job: await this.#receive(request, await folder), finish };
    } catch (error) {
      await finish();
      throw error;
    }
  }

  async #receive(request: IncomingMessage, folder: string): Promise<Job> {
    const filesFolder = join(folder, "files");
    const { files, fields, failures } = await receiveUpload(request, filesFolder);
    if ("file" in fields || files.length + failures.length === 0)
      throw wrongField("file", { problem: "no file was sent", fix: "Send each as curl -F file=@NAME does." });
    const { model, wholeText, textColumn } = checked(Settings, fields);
    const counts = { files: files.length + failures.length, done: 0, kept: 0 };
    const progress: Import = { id: randomUUID(), state: "waiting", ...counts, failures: [], warnings: [] };
    for (const line of failures) addLine(progress.failures, line);
    const genre = await this.#models.genreOf(model);
    const inputs = [...new Set(files.map((path) => path.split("/")[0]))];
    return {
      progress,
      folder: filesFolder,
      order: { inputs, spool: join(folder, "read.jsonl"), wholeText: wholeText === "true", textColumn, genre },
      mine: this.#models.minerNamed(model),
      window: () => this.#models.workers + 1,
    };
  }

  #find(id: string): Started {
    const started = this.#started.get(id);
    if (started) return started;
    const fix = "If the server was restarted, upload the files again: corrections are kept.";
    throw new ArgmineError("not-found", { problem: "No such import is known", fix, value: id });
  }
}
