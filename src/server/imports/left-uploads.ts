import { randomBytes } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { namesIn } from "../workspace/catalogue.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { Upload } from "./upload.ts";
import { UploadFolder } from "./upload-folder.ts";

const PREFIX = ".argmine-upload-";

/**
 * The uploads in a workspace's folder that no server is at work on. They lie there so that a person's texts are stored
 * in one place only. Looking at one claims it for a moment, so all who look take turns.
 */
export class LeftUploads {
  readonly #workspace: Workspace;
  #last: Promise<unknown> = Promise.resolve();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** A new one, which is claimed. */
  create(): Promise<Upload> {
    const id = randomBytes(12).toString("hex");
    const folder = this.#folderOf(id);
    const make = async (): Promise<Upload> => {
      await mkdir(folder.path, { mode: 0o700 });
      await folder.claim();
      return new Upload(id, folder);
    };
    return this.#inTurn(() => this.#workspace.exclusively(make));
  }

  /** Its folder stays claimed until it is released or discarded. */
  claim(id: string): Promise<Upload | undefined> {
    return this.#inTurn(async () => {
      const folder = this.#folderOf(id);
      if (!(await this.#ids()).includes(id) || !(await folder.claim())) return undefined;
      const upload = await Upload.leftIn(id, folder);
      if (!upload) folder.release();
      return upload;
    });
  }

  async list(): Promise<Upload[]> {
    const uploads: Upload[] = [];
    await this.#visit((upload) => upload && uploads.push(upload));
    return uploads;
  }

  /** `isDone` is given undefined for a folder that does not say what it holds. */
  discard(isDone: (upload?: Upload) => boolean | Promise<boolean>): Promise<void> {
    return this.#visit(async (upload, folder) => (await isDone(upload)) && folder.discard());
  }

  #visit(work: (upload: Upload | undefined, folder: UploadFolder) => unknown): Promise<void> {
    return this.#inTurn(async () => {
      for (const id of await this.#ids()) {
        const folder = this.#folderOf(id);
        if (!(await folder.claim())) continue;
        try {
          await work(await Upload.leftIn(id, folder), folder);
        } finally {
          folder.release();
        }
      }
    });
  }

  async #ids(): Promise<string[]> {
    const names = await namesIn(this.#workspace.folder);
    return names.flatMap((name) => (name.startsWith(PREFIX) ? name.slice(PREFIX.length) : []));
  }

  #folderOf(id: string): UploadFolder {
    return new UploadFolder(join(this.#workspace.folder, PREFIX + id));
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#last.then(work);
    this.#last = result.catch(() => {});
    return result;
  }
}
