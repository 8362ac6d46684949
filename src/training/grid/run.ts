import { existsSync } from "node:fs";
import { copyFile, readFile, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Document } from "../../document/document.ts";
import { ArgmineError, reason } from "../../errors.ts";
import { writeAtomically } from "../../io/atomic-file.ts";
import type { Protocol } from "../../scoring/protocol.ts";
import { hashOf, INFO_FILE } from "../../store/model-folder.ts";
import { CHECKPOINT_FILE } from "../checkpoint.ts";
import type { Progress } from "../progress.ts";
import type { Recipe } from "../recipe.ts";
import { loadStart } from "../start.ts";
import type { Corpus } from "./corpora.ts";
import type { Input, Report } from "./measures.ts";

/** Runs `argmine` with these arguments in a process of its own, and gives its standard output. */
export type Argmine = (args: readonly string[]) => Promise<string>;

/** One evaluation of a run's model. */
export interface Scoring {
  test: Corpus;
  input: Input;
  map?: readonly string[];
  /** By default, the one that fits the test documents. */
  protocol?: Protocol;
}

export interface RunSource {
  recipe: Recipe;
  backboneHash: string;
  train: Corpus;
  dev?: Corpus;
}

/** Loading a backbone also shows that it can be had, before hours are spent on the runs ahead of it. */
export async function backboneHashOf(recipe: Recipe, onProgress: (progress: Progress) => void): Promise<string> {
  const { hash, weights } = await loadStart(recipe, undefined, onProgress);
  return hashOf([hash, weights.tokenizer, JSON.stringify(weights.config)]);
}

/**
 * One training run and its scores, in a folder that is named for all that decides them. So grids share a run exactly
 * when it is the same, and how far it has come can be read from its files.
 */
export class Run {
  readonly id: string;
  readonly folder: string;
  readonly #model: string;
  readonly #source: RunSource;

  constructor(out: string, source: RunSource) {
    const { recipe, backboneHash, train, dev } = source;
    const { checkpointSeconds: _, ...deciding } = recipe.settings;
    const settings = Object.keys(deciding)
      .sort()
      .map((key) => [key, deciding[key]]);
    const hash = hashOf([JSON.stringify([settings, backboneHash, train.hash, dev?.hash])]);
    this.id = `${recipe.method}-${hash.slice(0, 12)}-seed${recipe.seed}`;
    this.folder = resolve(out, "runs", this.id);
    this.#model = join(this.folder, "model");
    this.#source = source;
  }

  /** A checkpoint is there from before the first step until training has ended. */
  get hasModel(): boolean {
    return existsSync(join(this.#model, INFO_FILE)) && !existsSync(join(this.#model, CHECKPOINT_FILE));
  }

  get lostModel(): boolean {
    return existsSync(join(this.folder, INFO_FILE)) && !existsSync(this.#model);
  }

  hasScored(scoring: Scoring): boolean {
    return existsSync(this.#file(scoring, "json"));
  }

  async train(argmine: Argmine): Promise<void> {
    const { recipe, train, dev } = this.#source;
    const { method, backbone, seed, settings, about } = recipe;
    const file = join(this.folder, "recipe.json");
    const own = { format: 1, name: this.id, method, backbone, seed, settings, about };
    await writeAtomically(file, [`${JSON.stringify(own, null, 2)}\n`]);
    const checkpoint = join(this.#model, CHECKPOINT_FILE);
    await argmine([
      ...["train", file, "--train", whole(train), "--out", this.#model],
      ...(dev ? ["--dev", whole(dev)] : []),
      ...(existsSync(checkpoint) ? ["--resume"] : []),
    ]);
    for (const name of [INFO_FILE, "log.jsonl"]) await copyFile(join(this.#model, name), join(this.folder, name));
    await rm(checkpoint);
  }

  async score(scoring: Scoring, argmine: Argmine): Promise<void> {
    const report = await argmine([
      ...["evaluate", whole(scoring.test), "--model", this.#model, "--json", "--save", this.#file(scoring, "jsonl")],
      // Predictions without their report are those of a scoring that was cut short.
      "--force",
      ...(scoring.input === "spans" ? ["--given-spans"] : []),
      ...(scoring.map ?? []).map((pair) => `--map=${pair}`),
      ...(scoring.protocol ? ["--protocol", scoring.protocol] : []),
    ]);
    await writeAtomically(this.#file(scoring, "json"), [report]);
  }

  /** Marks the model, so that no later grid deletes it either. */
  keepModel(): Promise<void> {
    return writeAtomically(join(this.folder, "keep"), []);
  }

  async discardModel(): Promise<void> {
    if (existsSync(join(this.folder, "keep")) || existsSync(join(this.#model, CHECKPOINT_FILE))) return;
    // This goes first, so that what a kill leaves is never taken for a model.
    await rm(join(this.#model, INFO_FILE), { force: true });
    await rm(this.#model, { recursive: true, force: true });
  }

  report(scoring: Scoring): Promise<Report> {
    return this.#read(scoring, "json", (text) => {
      const report = JSON.parse(text);
      if (report.schema !== 1 || !report.scores) throw new TypeError("it is not a report of schema 1");
      return report;
    });
  }

  /** In the order of the test documents. */
  predictions(scoring: Scoring): Promise<Document[]> {
    return this.#read(scoring, "jsonl", (text) =>
      text
        .trimEnd()
        .split("\n")
        .map((line) => JSON.parse(line)),
    );
  }

  async #read<Content>(scoring: Scoring, extension: string, parse: (text: string) => Content): Promise<Content> {
    const path = this.#file(scoring, extension);
    try {
      return parse(await readFile(path, "utf8"));
    } catch (cause) {
      const fix = "Delete the run's folder, and the same command will do that run again.";
      throw new ArgmineError("bad-input", {
        problem: `${path}: cannot be read (${reason(cause)})`,
        fix,
        value: path,
        cause,
      });
    }
  }

  #file({ test, input, map, protocol }: Scoring, extension: string): string {
    const mapped = map ? `-${hashOf([map.join()]).slice(0, 6)}` : "";
    return join(this.folder, `${test.hash}-${input}${mapped}${protocol ? `-${protocol}` : ""}.${extension}`);
  }
}

/** A grid's copy holds just the documents that were chosen, whatever splits they say they are from. */
function whole({ path }: Corpus): string {
  return `${path}#all`;
}
