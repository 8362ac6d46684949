import { BartConfig } from "../../nn/bart.ts";
import { parseConfig } from "../../nn/checkpoint.ts";
import { wordLookup } from "../../nn/int8.ts";
import { type Mode, Scope, stored } from "../../nn/scope.ts";
import { Subwords } from "../../text/subwords.ts";
import type { Labels } from "../labels.ts";
import type { Model } from "../method.ts";
import { type AddedToken, addedTokensOf } from "./added-tokens.ts";
import { inputOf, type Piece, type Query } from "./input.ts";
import { type Reasoning, reasoningOf } from "./output.ts";
import { MrcGenSettings, Profile } from "./settings.ts";
import type { Unit, UnitOptions } from "./units.ts";

export const BART = "bart";
export const WORDS = `${BART}.words.table`;
/** The embeddings of the added tokens, which serve the input, the output and the logits alike. */
export const ADDED = "marks.table";

/** A stored model, checked and ready for use. */
export interface Definition extends UnitOptions {
  settings: MrcGenSettings;
  labels: Labels;
  profile: Profile;
  config: BartConfig;
  reasoning: Reasoning;
  added: AddedToken[];
  /** [added tokens, hidden], as they are now: training changes them in place. */
  addedVectors: Float32Array;
  /** The row of an added token. */
  rowOf(token: AddedToken): number;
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
  const added = addedTokensOf(model.labels);
  const rows = new Map(added.map((token, row) => [token, row]));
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
    added,
    addedVectors: stored(model.weights, ADDED, [added.length, config.d_model], Float32Array),
    rowOf: (token) => rows.get(token) ?? 0,
    embed: wordLookup(model.weights, WORDS, [config.vocab_size, config.d_model]),
    input: (unit, query) => [subwords.opening, ...inputOf(unit, query, inputOptions), subwords.closing],
    bartIn: (root) => (rank > 0 ? root.at(BART).adapted({ rank, alpha: 2 * rank }) : root.at(BART)),
    scope: (mode) => new Scope(model.weights, mode),
  };
}

/** [pieces, hidden]. An added token's row is its embedding as it is now or, if `withAdded` is false, zeros. */
export function vectorsOf(
  { embed, addedVectors, rowOf, config }: Definition,
  pieces: readonly Piece[],
  withAdded: boolean,
): Float32Array {
  const hidden = config.d_model;
  const vectors = embed(pieces.map((piece) => (typeof piece === "number" ? piece : 0)));
  pieces.forEach((piece, at) => {
    if (typeof piece === "number") return;
    if (withAdded) vectors.set(addedVectors.subarray(rowOf(piece) * hidden, (rowOf(piece) + 1) * hidden), at * hidden);
    else vectors.fill(0, at * hidden, (at + 1) * hidden);
  });
  return vectors;
}
