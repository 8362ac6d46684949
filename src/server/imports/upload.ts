import type { Import } from "../api.ts";
import type { Fate } from "../workspace/arrivals.ts";
import { type Failure, sentAgainIn } from "../workspace/failures.ts";
import type { Manifest, Saved, UploadFolder } from "./upload-folder.ts";

/** Progress is asked for often, so it must stay small even if every record of an export is bad. */
const MAX_LINES = 500;

/** How many files a line names. */
const MAX_NAMED = 20;

/** One upload into the workspace, and how far it has come. */
export class Upload {
  readonly id: string;
  readonly folder: UploadFolder;
  state: Import["state"] = "waiting";
  manifest: Manifest = { format: 1, started: Date.now(), settings: {}, expected: [], unsaved: [] };
  saved: Saved[] = [];
  /** The id of the first document's row, where that is another's. */
  firstRow?: string;
  failures: string[] = [];
  warnings: string[] = [];
  /** Those that are on disk, while the manifest does not yet list them. */
  #arrived: string[] = [];

  constructor(id: string, folder: UploadFolder) {
    this.id = id;
    this.folder = folder;
  }

  /** As a server left it that stopped, or whose sender went away. Undefined if nothing is known of it. */
  static async leftIn(id: string, folder: UploadFolder): Promise<Upload | undefined> {
    const manifest = await folder.manifest();
    if (!manifest) return undefined;
    const upload = Object.assign(new Upload(id, folder), { manifest, saved: await folder.saved() });
    upload.state = "interrupted";
    if (!manifest.files) upload.#arrived = await folder.arrived();
    return upload;
  }

  async note(changes: Partial<Manifest>): Promise<void> {
    this.manifest = { ...this.manifest, ...changes };
    await this.folder.writeManifest(this.manifest);
  }

  /** The files that did not arrive become failures, so that the others can be mined. */
  stopWaitingForFiles(): Promise<void> {
    const unsaved = this.#missing().map((file) => ({
      file,
      message: `${file}: did not arrive, as the upload was cut short. Add it again.`,
    }));
    return this.note({ files: this.#files(), expected: [], unsaved: [...this.manifest.unsaved, ...unsaved] });
  }

  /** Leaves to a later upload the files that it brought again, and tells whether anything is left of this one. */
  async giveWayTo(later: Upload): Promise<boolean> {
    const againAs = sentAgainIn(later.#files());
    const expected = this.manifest.expected.filter((file) => againAs(file) === undefined);
    if (expected.length < this.manifest.expected.length) await this.note({ expected });
    for (const [file] of this.#pending()) {
      const again = againAs(file);
      // Two databases may give their exports the same name.
      if (again === undefined || (await later.folder.sizeOf(again)) !== (await this.folder.sizeOf(file))) return true;
    }
    return this.#missing().length > 0;
  }

  get progress(): Import {
    const { id, state, saved, manifest } = this;
    const count = (wanted: Fate): number => saved.filter(([, fate]) => fate === wanted).length;
    const missing = state === "interrupted" ? this.#missing().length : 0;
    return {
      id,
      state,
      files: manifest.files ? manifest.files.length + manifest.unsaved.length : this.#announced().length,
      total: this.#total(),
      done: saved.length,
      known: count("known"),
      kept: count("kept"),
      taken: count("taken"),
      offered: count("offered"),
      first: this.firstRow ?? saved.at(0)?.[0],
      missing,
      unread: this.unread,
      failures: firstLines(this.failures),
      warnings: firstLines(this.warnings),
    };
  }

  /** What the workspace lacks of it, in a line or two. */
  get unread(): string[] {
    if (this.state === "done" || this.state === "cancelled") return [];
    const isCut = this.manifest.files === undefined;
    if (isCut && this.state !== "interrupted") return [`An upload is still being sent: ${named(this.#announced())}.`];
    const [pending, missing, total] = [this.#pending(), this.#missing(), this.#total()];
    const files = named(
      pending.map(([file, left]) => (pending.length > 1 && left && left > 1 ? `${file} (${left})` : file)),
    );
    const share = total === undefined ? "" : `${total - this.saved.length} of ${total} documents, in `;
    return [
      ...(pending.length > 0 ? [`Not read yet: ${share}${files}.`] : []),
      ...(missing.length > 0 ? [`The upload was cut short, and these did not arrive: ${named(missing)}.`] : []),
      ...(isCut && missing.length === 0 ? ["The upload was cut short, so files may be missing."] : []),
    ];
  }

  /** What the workspace will lack of it for good, if it is given up now. */
  get leftOut(): Failure[] {
    const totals = new Map(this.manifest.documents);
    return [...this.#pending(), ...this.#missing().map((file): [string] => [file])].map(([file, count]) => {
      const share = count === totals.get(file) ? "" : `${count} of its ${totals.get(file)} documents `;
      return { file, message: `${file}: ${share}not read, as the upload was stopped. Add it again.` };
    });
  }

  #files(): string[] {
    return this.manifest.files ?? this.#arrived;
  }

  #announced(): string[] {
    return [...new Set([...this.manifest.expected, ...this.#arrived])];
  }

  #missing(): string[] {
    const arrived = new Set(this.#files());
    return this.manifest.expected.filter((file) => !arrived.has(file));
  }

  #total(): number | undefined {
    return this.manifest.documents?.reduce((sum, [, count]) => sum + count, 0);
  }

  /** The files that are on disk and not yet all in the workspace, with how many documents each has left, if known. */
  #pending(): [file: string, left?: number][] {
    if (!this.manifest.documents) return this.#files().map((file) => [file]);
    let ahead = -this.saved.length;
    return this.manifest.documents.flatMap(([file, count]): [string, number][] => {
      ahead += count;
      return ahead > 0 ? [[file, Math.min(ahead, count)]] : [];
    });
  }
}

export function firstLines(lines: readonly string[]): string[] {
  const more = lines.length - MAX_LINES;
  return more > 0 ? [...lines.slice(0, MAX_LINES), `And ${more} more.`] : [...lines];
}

function named(files: readonly string[]): string {
  const more = files.length - MAX_NAMED;
  return files.slice(0, MAX_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
