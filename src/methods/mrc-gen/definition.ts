import { BartConfig } from "../../nn/bart.ts";
import { parseConfig } from "../../nn/checkpoint.ts";
import { wordLookup } from "../../nn/int8.ts";
import { type Mode, Scope, stored } from "../../nn/scope.ts";
import { Subwords } from "../../text/subwords.ts";
import type { Labels } from "../labels.ts";
import type { Model } from "../method.ts";
import { inputOf, type Piece, type Query } from "./input.ts";
import { type Mark, marksOf } from "./marks.ts";
import { type Reasoning, reasoningOf } from "./output.ts";
import { MrcGenSettings, Profile } from "./settings.ts";
import type { Unit, UnitOptions } from "./units.ts";

export const BART = "bart";
export const WORDS = `${BART}.words.table`;
/** The embeddings of the marks, which serve the input, the output and the logits alike. */
export const MARKS = "marks.table";

/** A stored model, checked and ready for use. */
export interface Definition extends UnitOptions {
  settings: MrcGenSettings;
  labels: Labels;
  profile: Profile;
  config: BartConfig;
  reasoning: Reasoning;
  marks: Mark[];
  /** [marks, hidden], as they are now: training changes them in place. */
  markVectors: Float32Array;
  /** The row of a mark. */
  rowOf(mark: Mark): number;
  /** The frozen embeddings of BART's own tokens, [ids, hidden]. */
  embed(ids: ArrayLike<number>): Float32Array;
  /** What the encoder reads for a query. */
  input(unit: Unit, query: Query): Piece[];
  /** BART's weights, with the adapter if there is one. */
  bartIn(root: Scope): Scope;
  scope(mode: Mode): Scope;
}

export function definitionOf(model: Model): Definition {
  const config = parseConfig(BartConfig, model.config, "BART");
  const settings = MrcGenSettings.parse(model.settings);
  const profile = Profile.parse(model.profile);
  const subwords = Subwords.from(model.tokenizer);
  const marks = marksOf(model.labels);
  const rows = new Map(marks.map((mark, row) => [mark, row]));
  const maxLength = Math.min(settings.maxLength, config.max_position_embeddings);
  const inputOptions = { room: maxLength - 2, multiTask: settings.subtask === "all" };
  const rank = settings.loraRank;
  return {
    settings,
    labels: model.labels,
    profile,
    config,
    reasoning: reasoningOf(settings),
    subwords,
    maxLength,
    byParagraph: profile.unit === "paragraph",
    marks,
    markVectors: stored(model.weights, MARKS, [marks.length, config.d_model], Float32Array),
    rowOf: (mark) => rows.get(mark) ?? 0,
    embed: wordLookup(model.weights, WORDS, [config.vocab_size, config.d_model]),
    input: (unit, query) => [subwords.opening, ...inputOf(unit, query, inputOptions), subwords.closing],
    bartIn: (root) => (rank > 0 ? root.at(BART).adapted({ rank, alpha: 2 * rank }) : root.at(BART)),
    scope: (mode) => new Scope(model.weights, mode),
  };
}

/** [pieces, hidden]. A mark's row is its embedding as it is now or, if `withMarks` is false, zeros. */
export function vectorsOf(
  { embed, markVectors, rowOf, config }: Definition,
  pieces: readonly Piece[],
  withMarks: boolean,
): Float32Array {
  const hidden = config.d_model;
  const vectors = embed(pieces.map((piece) => (typeof piece === "number" ? piece : 0)));
  pieces.forEach((piece, at) => {
    if (typeof piece === "number") return;
    if (withMarks) vectors.set(markVectors.subarray(rowOf(piece) * hidden, (rowOf(piece) + 1) * hidden), at * hidden);
    else vectors.fill(0, at * hidden, (at + 1) * hidden);
  });
  return vectors;
}
