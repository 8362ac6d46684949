import { basename, resolve } from "node:path";
import type { Document } from "../document/document.ts";
import { genreOfModel } from "../genre/models.ts";
import { withCurves } from "../methods/calibration.ts";
import type { Model } from "../methods/method.ts";
import { methodNamed } from "../methods/methods.ts";
import { PROTOCOLS, type Protocol } from "../scoring/protocol.ts";
import { protocolOf } from "../scoring/score.ts";
import { writeModel } from "../store/model-folder.ts";
import { isEnglish } from "../text/language.ts";
import type { RunState } from "./checkpoint.ts";
import type { DevResults } from "./dev.ts";
import type { Recipe } from "./recipe.ts";
import { TrainerSettings } from "./settings.ts";
import { keptBy, type Start } from "./start.ts";
import { type StoredWeights, storedWeights } from "./stored-weights.ts";

type Best = NonNullable<RunState["best"]>;

export interface Run {
  recipe: Recipe;
  model: Model;
  start: Omit<Start, "weights">;
  train: readonly Document[];
  dev: readonly Document[];
  /** Dev is the training documents, on which every confidence would come out too high. */
  devIsLearned?: boolean;
}

export interface ModelWriter {
  /** What dev is scored by. */
  protocol: Protocol;
  trainedIn: "int8" | "fp32";
  stored(best: Best): StoredWeights;
  /** `results` are those of the weights as they are stored, once the run has ended. */
  write(best: Best, weights: StoredWeights, results?: DevResults): Promise<void>;
}

/** Writes a run's model folder, with all that `model.json` records of the run. */
export function modelWriter(out: string, { recipe, model, start, train, dev, devIsLearned }: Run): ModelWriter {
  const kept = keptBy(start, model, train);
  const inherited = (recipe.adapts && start.earlier?.calibration) || kept;
  // A few corrected documents may not show their scheme or their genre, and an essay model must stay one.
  const adapted = PROTOCOLS.find((one) => recipe.adapts && one === start.earlier?.dev.protocol);
  const protocol = adapted ?? kept.protocol ?? protocolOf(train);
  const keptGenre = start.earlier && (recipe.adapts || kept.protocol) ? genreOfModel(start.earlier) : undefined;
  const about = { ...recipe.about, genre: recipe.about.genre ?? keptGenre };
  const genre = genreOfModel({ about, labels: model.labels, dev: { protocol } });
  const english = 2 * train.filter(({ text }) => isEnglish(text)).length > train.length;
  const corpora = [...new Map([...start.corpora, ...recipe.about.corpora].map((one) => [one.name, one])).values()];
  const isAdapter = methodNamed(recipe.method).adapter?.isUsed(recipe.settings) ?? false;
  const trainedIn = [...model.weights.values()].some(({ data }) => data instanceof Int8Array) ? "int8" : "fp32";
  const { precision } = TrainerSettings.parse(recipe.settings);
  return {
    protocol,
    trainedIn,
    stored: ({ weights }) => storedWeights(model, weights, { precision, isAdapter, wereInt8: start.wereInt8 ?? [] }),
    write: (best, { learned, frozen, rounded }, results) =>
      writeModel(out, {
        info: {
          name: recipe.name ?? basename(resolve(out)),
          version: recipe.version,
          method: recipe.method,
          heads: model.heads,
          labels: model.labels,
          profile: model.profile,
          english,
          ownFraming: model.framing && true,
          backbone: start.backbone,
          recipe: recipe.recipe,
          seed: recipe.seed,
          settings: recipe.settings,
          training: {
            from: start.from,
            documents: train.length,
            devDocuments: dev.length,
            devIsLearned: devIsLearned || undefined,
            epoch: best.epoch,
          },
          dev: { protocol, [trainedIn]: best.scores, ...(rounded && results && { int8: results.scores }) },
          calibration: withCurves(inherited, devIsLearned ? undefined : results?.calibration),
          about: { ...about, genre, corpora },
        },
        tokenizer: model.tokenizer,
        learned,
        // A backbone that came from a folder could not be found again on another machine.
        frozen: !start.backbone || (isAdapter && start.backbone.source === "hub") ? undefined : frozen,
      }),
  };
}
