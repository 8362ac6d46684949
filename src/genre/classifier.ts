import { readFileSync } from "node:fs";
import { join } from "node:path";
import { GENRES, type Genre } from "../document/document.ts";
import { reason } from "../errors.ts";
import { featuresOf, LinearSettings, sharesOf } from "../methods/linear/classifier.ts";
import { stored } from "../nn/scope.ts";
import { CLASSIFIER, damagedModel, INFO_FILE, LEARNED_FILE, shippedFolder } from "../store/model-folder.ts";
import { ModelInfo } from "../store/model-info.ts";
import { parseSafetensors } from "../store/safetensors.ts";

const HEAD = "label:genre";

/**
 * What each genre's probability counts for. An argument that is called `other` loses its graph, while a story that is
 * called an essay only gets a poor one, so `other` must be twice as likely as either of the rest.
 */
const WEIGHTS: Record<Genre, number> = { research: 1, essay: 1, other: 0.5 };

/** Whoever gives a sentence or two wants them mined. */
const LEAST_WORDS_OF_OTHER = 25;

interface Classifier {
  info: ModelInfo;
  settings: LinearSettings;
  /** [buckets, labels] */
  table: Float32Array;
}

let loaded: Classifier | undefined;

/** The best of these genres for an English text. */
export function genreOfText(text: string, among: readonly Genre[] = GENRES): Genre {
  const { info, settings, table } = classifier();
  const labels = info.labels[HEAD];
  const shares = sharesOf(table, labels.length, featuresOf(text, settings));
  const isShort = text.trim().split(/\s+/, LEAST_WORDS_OF_OTHER).length < LEAST_WORDS_OF_OTHER;
  const score = (genre: Genre): number =>
    genre === "other" && isShort ? 0 : WEIGHTS[genre] * shares[labels.indexOf(genre)];
  return among.reduce((best, genre) => (score(genre) > score(best) ? genre : best));
}

/** What a document without a graph gives as its model. */
export function classifierName(): { name: string; version: string } {
  const { name, version } = classifier().info;
  return { name, version };
}

/** It is read without waiting, since readers and the search for duplicates ask for a genre in mid-step. */
function classifier(): Classifier {
  if (loaded) return loaded;
  const folder = shippedFolder(CLASSIFIER);
  try {
    const info = ModelInfo.parse(JSON.parse(readFileSync(join(folder, INFO_FILE), "utf8")));
    const settings = LinearSettings.parse(info.settings);
    const { tensors } = parseSafetensors(readFileSync(join(folder, LEARNED_FILE)), LEARNED_FILE);
    const table = stored(tensors, HEAD, [settings.buckets, info.labels[HEAD].length], Float32Array);
    loaded = { info, settings, table };
    return loaded;
  } catch (cause) {
    throw damagedModel(folder, reason(cause), cause);
  }
}
