import { readdir } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import { writeAtomically } from "./atomic-file.ts";
import { claim } from "./claim.ts";
import { look } from "./find-files.ts";
import { Ledger, type Origin } from "./ledger.ts";
import { type Place, placeAt } from "./place.ts";
import {
  type Extent,
  identities,
  levelsToInputs,
  type Protection,
  reasonToKeep,
  refusal,
  refuseInput,
  setAside,
  sparePath,
  wrongOut,
} from "./replacing.ts";
import type { FolderWriter, Group, WriterOptions } from "./writer.ts";

/** What a write meets when there is no room, which the next file would meet too. */
const NO_ROOM = ["ENOSPC", "EDQUOT", "EFBIG"];

/** The ids of the documents that will come. */
export type ComingIds = string[] | AsyncIterable<string>;

/** A folder with files for each document, which has been claimed. */
export class OutputFolder {
  readonly place: Place;
  readonly close: () => Promise<void>;
  readonly #writer: FolderWriter;
  readonly #options: Protection & WriterOptions;
  readonly #ledger: Ledger;
  /** The subfolder for results whose files were changed while the run went on. */
  #spare?: { path: string; ledger: Ledger };

  private constructor(
    place: Place,
    close: () => Promise<void>,
    writer: FolderWriter,
    options: Protection & WriterOptions,
    ledger: Ledger,
  ) {
    this.place = place;
    this.close = close;
    this.#writer = writer;
    this.#options = options;
    this.#ledger = ledger;
  }

  static async open(writer: FolderWriter, path: string, options: Protection & WriterOptions): Promise<OutputFolder> {
    const atRisk = options.inputs.filter((input) => writer.extensions.includes(extname(input).toLowerCase()));
    const [home] = await identities([path]);
    if ((await identities(new Set(atRisk.map(dirname)))).has(home))
      throw wrongOut(path, "this folder holds inputs, which would be replaced", "Name another.");
    const place = await placeAt(path, "folder");
    return new OutputFolder(place, await claim(place), writer, options, await Ledger.of(path));
  }

  /** It refuses before it takes a document. Without `ids`, any file with one of the format's endings may be in the way. */
  async write(documents: AsyncIterable<Document>, extent: () => Extent, ids?: ComingIds): Promise<void> {
    if (!this.#options.force) await this.#refuseIfInTheWay(ids);
    const inputs = await identities(this.#options.inputs);
    const origin = { inFolder: true, inputsAbove: await levelsToInputs(this.place.real, this.#options.inputs) };
    for await (const group of this.#writer.write(this.#worthWriting(documents), this.#options)) {
      try {
        for (const name of Object.keys(group)) await refuseInput(join(this.place.path, name), inputs);
        await this.#put(group, origin, extent());
      } catch (error) {
        if (!(error instanceof ArgmineError)) throw error;
        if (NO_ROOM.includes((error.cause as NodeJS.ErrnoException | undefined)?.code ?? "")) throw error;
        this.#options.fail(error);
      }
    }
  }

  async #refuseIfInTheWay(ids?: ComingIds): Promise<void> {
    const { extensions, shared = [] } = this.#writer;
    const listed = Array.isArray(ids) ? [] : await readdir(this.place.path);
    let kept = await this.#toKeep(listed.filter((name) => extensions.includes(extname(name))).sort());
    // A stream of ids costs a reading of the inputs, so it is drawn on only if something may be in the way.
    if (ids && (Array.isArray(ids) || kept.length > 0)) {
      kept = [];
      for await (const id of ids) kept.push(...(await this.#toKeep(this.#namesOf(id))));
    }
    kept = kept.concat(await this.#toKeep(shared));
    if (kept.length > 0) throw refusal(kept[0].path, kept[0].reason, kept.length - 1);
  }

  /** A document that could not be mined never takes the place of an earlier result. */
  async *#worthWriting(documents: AsyncIterable<Document>): AsyncGenerator<Document> {
    for await (const document of documents) {
      const [name] = this.#namesOf(document.id);
      if (!document.flags?.includes("failed") || !(await look(join(this.place.path, name)))) yield document;
    }
  }

  async #put(group: Group, origin: Origin, extent: Extent): Promise<void> {
    const { force, fail } = this.#options;
    const names = Object.keys(group);
    const [kept] = force ? [] : await this.#toKeep(names);
    if (kept) {
      const path = this.#spare?.path ?? (await sparePath((word) => join(this.place.path, word)));
      this.#spare ??= { path, ledger: await Ledger.of(path) };
      await writeGroup(group, path, this.#spare.ledger, { ...origin, inputsAbove: 1 });
      return fail(setAside(kept.path, kept.reason, path));
    }
    if (!this.#writer.shared?.includes(names[0])) return writeGroup(group, this.place.path, this.#ledger, origin);
    // The files of the documents that failed are still there, and the earlier file describes them too.
    if (force || (await this.#toKeep(names, extent)).length === 0)
      await writeGroup(group, this.place.path, this.#ledger, { ...origin, results: extent.results });
  }

  async #toKeep(names: readonly string[], extent?: Extent): Promise<{ path: string; reason: string }[]> {
    const kept: { path: string; reason: string }[] = [];
    for (const name of names) {
      const path = join(this.place.path, name);
      const reason = await reasonToKeep(path, this.#ledger, extent);
      if (reason) kept.push({ path, reason });
    }
    return kept;
  }

  /** In order of name, so that a message names an `.ann` before its text. */
  #namesOf(id: string): string[] {
    return this.#writer.extensions.map((extension) => id + extension).sort();
  }
}

async function writeGroup(group: Group, folder: string, ledger: Ledger, origin: Origin): Promise<void> {
  for (const [name, content] of Object.entries(group))
    await writeAtomically(join(folder, name), [content], (finished, real) => ledger.put(finished, real, origin, name));
}
