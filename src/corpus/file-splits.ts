// Splits that are told by a corpus's files: by a list of ids, else by a folder's name, else by a file's name.
import { readdir } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { type Split, splitNamed } from "../document/split.ts";
import { stemOf } from "../io/ids.ts";
import type { Notices } from "../io/notices.ts";
import { isAnn } from "../sources/sources.ts";
import { wrongSplit } from "./selection.ts";
import { isSplitList, type Listing, listedId, readSplitLists, SPLIT_TABLE } from "./split-lists.ts";

/** The folders of published corpora whose lists of splits lie beside them, not in them. */
const LISTED_FOLDERS = ["brat-project-final", "train", "xml_files"];

const SPLIT_FILE = /\.(?:json|jsonl|ndjson|csv|tsv|xlsx|txt|dat|conll)(?:\.gz)?$/i;

export class FileSplits {
  readonly #folder: string;
  readonly #files: readonly string[];
  readonly #listings: ReadonlyMap<string, Listing>;
  readonly #splits = new Map<string, Split>();

  /** `files` are all that lie under the folder. */
  static async of(folder: string, files: readonly string[], notices: Notices): Promise<FileSplits> {
    const parent = join(folder, "..");
    const beside = LISTED_FOLDERS.includes(basename(resolve(folder))) ? await readdir(parent).catch(() => []) : [];
    const lists = [...beside.map((name) => join(parent, name)), ...files].filter(isSplitList);
    const rest = files.filter((file) => !isSplitList(file));
    return new FileSplits(folder, rest, await readSplitLists(lists, notices));
  }

  private constructor(folder: string, files: readonly string[], listings: ReadonlyMap<string, Listing>) {
    this.#folder = folder;
    this.#files = files;
    this.#listings = listings;
    const listed = (file: string): Split | undefined => listings.get(listedId(file))?.split;
    const byFolder = (file: string): Split | undefined => foldersOf(folder, file).map(splitOfFolder).find(Boolean);
    // Lists may name only the held-out documents of a folder `train`, which may be the very folder given.
    const unlisted = listings.size > 0 && basename(resolve(folder)) === "train" ? "train" : undefined;
    const byPlace = (file: string): Split | undefined => listed(file) ?? byFolder(file) ?? unlisted;
    const splitOf = files.some(byPlace) || files.some(isAnn) ? byPlace : splitOfFile;
    for (const file of files) {
      const split = splitOf(file);
      if (split) this.#splits.set(file, split);
    }
  }

  get names(): Set<Split> {
    return new Set(this.#splits.values());
  }

  /** Beside a file for each split, another is a copy of them all. A brat pair never is. */
  get all(): readonly string[] {
    if (this.names.size < 2 || this.#files.some(isAnn)) return this.#files;
    return [...this.#splits.keys()];
  }

  /** Undefined where the files do not tell this split, though the documents in them may. */
  filesOf(split: Split, notices: Notices): string[] | undefined {
    const input = `${this.#folder}#${split}`;
    const files = this.#files.filter((file) => this.#splits.get(file) === split);
    const table = [...this.#listings.values()].find(({ list }) => basename(list) === SPLIT_TABLE);
    if (files.length === 0 && table && split === "dev") {
      const fix = `List training essays, one id a line, in dev-essays.txt beside ${SPLIT_TABLE}, or train without --dev.`;
      throw wrongSplit(input, "this corpus is published without a dev split", fix);
    }
    if (files.length === 0) return undefined;
    const folds = new Set(files.flatMap((file) => foldersOf(this.#folder, file).filter(isFold)));
    if (folds.size > 1)
      throw wrongSplit(input, "it has several folds, whose splits overlap", "Give one fold's folder.");
    for (const file of this.#files.filter((one) => isAnn(one) && !this.#splits.has(one))) {
      notices.add(file, table ? `not listed in ${table.list}, so in no split.` : "in no split.");
    }
    const present = new Set(files.map(listedId));
    for (const [id, listing] of this.#listings) {
      if (listing.split === split && !present.has(id))
        notices.add(id, `listed in ${listing.list}, but there is no such file.`);
    }
    return files;
  }
}

/** The names of the folders between a corpus's own and one of its files, outermost first. */
function foldersOf(folder: string, file: string): string[] {
  return relative(folder, dirname(file)).split(sep);
}

function isFold(name: string): boolean {
  return /^fold[ _-]?\d+$/i.test(name);
}

/** As in `Dev`, `test_set` and `glaucoma_test`, but not a topic such as `strength_training`. */
function splitOfFolder(name: string): Split | undefined {
  return splitNamed(name.replace(/[ _-]?(?:set|data|split)$|^.*[_-](?=(?:train|dev|val|test)$)/i, ""));
}

/** As in `train.jsonl`, `validation_labels.json` and `test_clean.txt`. */
function splitOfFile(file: string): Split | undefined {
  // SciARG publishes its test split twice: as agreed, and as each annotator had it.
  if (!SPLIT_FILE.test(file) || basename(file).includes("all-annotators")) return undefined;
  const [split, second] = stemOf(file)
    .split(/[^a-z]+/i)
    .flatMap((word) => splitNamed(word) ?? []);
  return second ? undefined : split;
}
