import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ArgmineError, reason } from "../../errors.ts";
import type { Import, MinedFiles } from "../api.ts";
import type { OfferedModels } from "../models.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { LeftUploads } from "./left-uploads.ts";
import { receiveUpload } from "./receive.ts";
import { mineInto, mineToAnswer, type Plan, planFor } from "./run.ts";
import { Upload } from "./upload.ts";
import { UploadFolder } from "./upload-folder.ts";

/** Each one that has not ended holds its files on disk. */
const MAX_UNFINISHED = 8;
const MAX_REMEMBERED = 50;

/** The file that an export is saved as when it is pasted. */
export const PASTED = "pasted.txt";

interface Started {
  upload: Upload;
  /** Its reason is the state in which the upload is to end. */
  stop: AbortController;
  ended?: Promise<unknown>;
}

/** Uploads on their way into the workspace. They are mined one after another, and outlive the tab that sent them. */
export class Imports {
  readonly #workspace: Workspace;
  readonly #models: OfferedModels;
  readonly #left: LeftUploads;
  readonly #started = new Map<string, Started>();
  /** By id, why an upload was interrupted while the server went on. */
  readonly #faults = new Map<string, string>();
  #unfinished = 0;
  #last: Promise<unknown> = Promise.resolve();

  constructor(workspace: Workspace, models: OfferedModels) {
    this.#workspace = workspace;
    this.#models = models;
    this.#left = new LeftUploads(workspace);
  }

  /** Resolves once the files are on disk. */
  start(request: IncomingMessage): Promise<Import> {
    const fill = (upload: Upload): Promise<void> =>
      receiveUpload(request, upload.folder, (changes) => upload.note(changes));
    // What had arrived when the sender went away is kept, for a person to go on with.
    return this.#admit(
      () => this.#left.create(),
      fill,
      () => request.readableAborted,
    );
  }

  startWithText(text: string, model?: string): Promise<Import> {
    const fill = async (upload: Upload): Promise<void> => {
      await mkdir(upload.folder.files);
      await writeFile(join(upload.folder.files, PASTED), text);
      await upload.note({ files: [PASTED], settings: model === undefined ? {} : { model } });
    };
    return this.#admit(
      () => this.#left.create(),
      fill,
      () => false,
    );
  }

  /** Goes on with one that was interrupted. Any other is left as it is. */
  async resume(id: string): Promise<Import> {
    const progress = await this.get(id);
    if (progress.state !== "interrupted") return progress;
    const claim = async (): Promise<Upload> => (await this.#left.claim(id)) ?? Promise.reject(unknown(id));
    return this.#admit(
      claim,
      (upload) => upload.stopWaitingForFiles(),
      () => true,
    );
  }

  /** For a program that waits for its answer. It leaves the workspace alone. */
  async mineWithoutSaving(request: IncomingMessage, signal: AbortSignal): Promise<MinedFiles> {
    this.#takePlace();
    let folder: UploadFolder | undefined;
    try {
      folder = new UploadFolder(await mkdtemp(join(tmpdir(), "argmine-upload-")));
      const { manifest } = new Upload("", folder);
      await receiveUpload(request, folder, (changes) => Object.assign(manifest, changes));
      return await mineToAnswer(folder, manifest, await planFor(manifest.settings, this.#models), signal);
    } finally {
      await folder?.discard().catch(() => {});
      this.#unfinished--;
    }
  }

  /** Oldest first. */
  async list(): Promise<Import[]> {
    // One that is interrupted while the folders are read must be in one list or the other, and in only one.
    const started = Array.from(this.#started.values(), ({ upload }) => upload);
    const left = await this.#left.list();
    for (const upload of left) upload.failures = [this.#faults.get(upload.id) ?? []].flat();
    const uploads = new Map([...started, ...left].map((upload) => [upload.id, upload]));
    return [...uploads.values()]
      .filter(({ manifest }) => manifest.files ?? manifest.expected.length > 0)
      .sort((a, b) => a.manifest.started - b.manifest.started)
      .map(({ progress }) => progress);
  }

  async get(id: string): Promise<Import> {
    const progress = this.#started.get(id)?.upload.progress ?? (await this.list()).find((one) => one.id === id);
    return progress ?? Promise.reject(unknown(id));
  }

  /** Resolves once it will save nothing more. The files that it has not mined are deleted, and named among the failures. */
  async cancel(id: string): Promise<Import> {
    const started = this.#started.get(id);
    const upload = started?.upload ?? (await this.#left.claim(id));
    if (!upload) throw unknown(id);
    started?.stop.abort("cancelled");
    if (!started) await upload.folder.discard();
    if (upload.state === "running") await started?.ended;
    else if (upload.state !== "done" && upload.state !== "cancelled") {
      await this.#workspace.addFailures(upload.leftOut);
      upload.state = "cancelled";
    }
    return upload.progress;
  }

  /** Stops all, and keeps their files for the next server. */
  async interrupt(): Promise<void> {
    for (const { stop } of this.#started.values()) stop.abort("interrupted");
    await this.#last;
  }

  /** Cancels all, and forgets them, since their messages name a person's files. */
  async clear(): Promise<void> {
    for (const { stop } of this.#started.values()) stop.abort("cancelled");
    this.#started.clear();
    this.#faults.clear();
    await this.#last;
    await this.#left.discard(() => true);
  }

  /** Deletes the folders of uploads of which nothing is known, such as those that were killed before their first file. */
  tidy(): Promise<void> {
    return this.#left.discard((upload) => upload === undefined);
  }

  /** `isWorthKeeping` is asked if the upload cannot be filled. */
  async #admit(
    open: () => Promise<Upload>,
    fill: (upload: Upload) => Promise<void>,
    isWorthKeeping: () => boolean,
  ): Promise<Import> {
    this.#takePlace();
    const upload = await open().catch((error) => {
      this.#unfinished--;
      throw error;
    });
    const started: Started = { upload, stop: new AbortController() };
    upload.state = "waiting";
    this.#started.set(upload.id, started);
    this.#faults.delete(upload.id);
    for (const [id, { upload: old }] of [...this.#started].slice(0, -MAX_REMEMBERED))
      if (old.state === "done" || old.state === "cancelled") this.#started.delete(id);
    try {
      await fill(upload);
      const plan = await planFor(upload.manifest.settings, this.#models);
      this.#last = this.#last.then(async () => this.#end(upload, await this.#mine(started, plan)));
      started.ended = this.#last;
      return upload.progress;
    } catch (error) {
      const { expected, files } = upload.manifest;
      const isKept = isWorthKeeping() && (files ?? expected.length > 0) && started.stop.signal.reason !== "cancelled";
      await this.#end(upload, isKept ? "interrupted" : "cancelled");
      this.#started.delete(upload.id);
      throw error;
    }
  }

  /** Gives the state in which it ends. */
  async #mine({ upload, stop: { signal } }: Started, plan: Plan): Promise<Import["state"]> {
    try {
      signal.throwIfAborted();
      upload.state = "running";
      await mineInto(this.#workspace, upload, plan, signal);
      await this.#left.discard(async (earlier) => earlier !== undefined && !(await earlier.giveWayTo(upload)));
      return "done";
    } catch (error) {
      // `cancel` notes one that was waiting, and `clear` forgets all. A full disk must not stop the uploads after it.
      if (signal.reason === "cancelled" && upload.state === "running" && this.#started.has(upload.id))
        await this.#workspace.addFailures(upload.leftOut).catch(() => {});
      if (signal.aborted) return signal.reason;
      this.#faults.set(upload.id, `The upload was stopped: ${reason(error)}.`);
      return "interrupted";
    }
  }

  async #end(upload: Upload, state: Import["state"]): Promise<void> {
    if (state === "interrupted") {
      upload.folder.release();
      this.#started.delete(upload.id);
    } else await upload.folder.discard().catch(() => {});
    upload.state = state;
    this.#unfinished--;
  }

  #takePlace(): void {
    if (this.#unfinished >= MAX_UNFINISHED) {
      const problem = `${MAX_UNFINISHED} uploads are already waiting to be mined`;
      throw new ArgmineError("busy", { problem, fix: "Try again when one has ended." });
    }
    this.#unfinished++;
  }
}

function unknown(id: string): ArgmineError {
  const fix = "It may have ended, or another server may be at work on it. Look in the list.";
  return new ArgmineError("not-found", { problem: "No such import is known", fix, value: id });
}
