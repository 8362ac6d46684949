import { basename, resolve } from "node:path";
import type { Document, Genre } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import { genreOfModels, jointGenre } from "../genre/models.ts";
import type { Pool, PoolMineOptions } from "../miner/pool.ts";
import { infosOf, shippedModels } from "../store/model-folder.ts";
import type { ModelInfo } from "../store/model-info.ts";
import { jointName, MODEL_SETS } from "../store/model-sets.ts";
import type { Labels, Models } from "./api.ts";
import { wrongField } from "./refusal.ts";

/** The shipped models that mine raw text, and have no backbone to download. */
const OFFERED_BY_DEFAULT = ["biomed", "school", "essay"];

const SHIPPED_LABELS: Labels = {
  types: ["major-claim", "claim", "premise"],
  relations: ["support", "attack"],
  roles: ["background", "method", "result", "conclusion", "other"],
};

/** To give a document up is to kill its worker. Below this length, finishing it costs less than a new worker. */
const WORTH_A_WORKER = 20_000;

export type Mine = (document: Document, options?: Omit<PoolMineOptions, "model">) => Promise<Document>;

type Offers = Map<string, { model: string; infos: ModelInfo[] }>;

/** The models that requests may name. A request's word is only ever looked up here, so it cannot be a path. */
export class OfferedModels {
  readonly #offers: Offers;
  readonly #pool: Pool;
  /** Whether a request that names no model goes by genre. It does unless the server was given models. */
  readonly #byGenre: boolean;

  private constructor(offers: Offers, pool: Pool, byGenre: boolean) {
    this.#byGenre = byGenre;
    this.#offers = offers;
    this.#pool = pool;
  }

  /** Models that are named are loaded now, so that a fault shows at the start. The default ones wait to be asked for. */
  static async open(named: readonly string[], pool: Pool): Promise<OfferedModels> {
    const models = named.length > 0 ? named : OFFERED_BY_DEFAULT.filter((name) => shippedModels().includes(name));
    const offers: Offers = new Map();
    for (const model of new Set(models)) {
      const infos = await infosOf([model]);
      const name = basename(resolve(model));
      if (offers.has(name)) {
        const problem = `${model}: another model is also called ${name}`;
        throw new ArgmineError("usage", { problem, fix: "Rename the folder of one.", value: model });
      }
      offers.set(name, { model, infos });
    }
    for (const model of named) await pool.load(model);
    return new OfferedModels(offers, pool, named.length === 0);
  }

  /** How many documents can be mined at once. */
  get workers(): number {
    return this.#pool.size;
  }

  list(): Models {
    const models = Array.from(this.#offers, ([name, { model, infos }]) => ({
      name,
      version: jointName(infos).version,
      summary: (MODEL_SETS.get(model) ?? infos[0].about).summary,
      essays: jointGenre(infos) === "essay",
      labels: infos[0].labels,
    }));
    return { default: models[0].name, byGenre: this.#byGenre, models };
  }

  genreOf(name?: string): Promise<Genre | undefined> {
    return genreOfModels(this.#modelNamed(name));
  }

  /** Mines a document that has this genre. Of the models that the server was given, it takes the first that is for it. */
  minerOfGenre(genre: Genre): Mine {
    if (this.#byGenre) return this.minerNamed();
    const offers = [...this.#offers];
    const made = (wanted?: Genre): string | undefined =>
      offers.find(([, { infos }]) => jointGenre(infos) === wanted)?.[0];
    const name = made(genre) ?? made(undefined);
    if (name !== undefined) return this.minerNamed(name);
    const problem = `none of this server's models is for the genre ${genre}`;
    throw wrongField("genre", { problem, fix: "Start argmine without naming a model." });
  }

  /** With no name, it is the default model, or that of each document's genre. */
  minerNamed(name?: string): Mine {
    const model = this.#modelNamed(name);
    return async (document, { givenSpans, signal } = {}) => {
      const isLong = document.text.length > WORTH_A_WORKER;
      try {
        return await this.#pool.mine(document, { model, givenSpans, signal: isLong ? signal : undefined });
      } catch (cause) {
        // A model that has gone or is damaged is no fault of the request, and the next document would meet it too.
        const isModels = cause instanceof ArgmineError && ["not-found", "bad-model"].includes(cause.code);
        throw isModels ? new ArgmineError("worker-failed", cause) : cause;
      }
    };
  }

  /** The labels that a correction may give: the shipped ones, unless the document or its model has a scheme of its own. */
  labelsFor({ model, sentences, components, relations }: Document): Labels {
    const known = [...this.#offers.values()].find(({ infos }) => jointName(infos).name === model?.name)?.infos[0]
      .labels;
    const scheme = (kind: keyof Labels, used: string[]): string[] => {
      const own = [...new Set([...(known?.[kind] ?? []), ...used])];
      return own.every((label) => SHIPPED_LABELS[kind].includes(label)) ? SHIPPED_LABELS[kind] : own;
    };
    const typeOf = ({ type }: { type: string }): string => type;
    const roles = sentences.flatMap(({ role }) => role ?? []);
    return {
      types: scheme("types", components.map(typeOf)),
      relations: scheme("relations", relations.map(typeOf)),
      roles: scheme("roles", roles),
    };
  }

  /** No model stands for that of each document's genre. */
  #modelNamed(name?: string): string[] {
    if (name === undefined && this.#byGenre) return [];
    const offer = this.#offers.get(name ?? this.list().default);
    if (offer) return [offer.model];
    const fix = `Name one of ${[...this.#offers.keys()].join(", ")}.`;
    throw wrongField("model", { problem: "this server has no such model", fix });
  }
}
