import { byPosition, type Sentence } from "../../../../document/document.ts";
import { countBelow } from "../../../../document/offsets.ts";
import { linear } from "../../../../nn/layers.ts";
import type { Scope } from "../../../../nn/scope.ts";
import type { Feeds, Tensors } from "../../../../tensor/program.ts";
import type { Sizes } from "../../../../tensor/shape.ts";
import type { Tensor } from "../../../../tensor/tensor.ts";
import type { Passage } from "../../../passages.ts";
import type { Definition } from "../../definition.ts";
import { placesInput, placesOf, poolingInput, poolingOf, spanVectors } from "../span-vectors.ts";

// A role for each sentence. The head has sentence vectors of its own, so it can learn beside a graph that stays as it is.

export const ROLES = "roles";

export type RoleInputs = Tensors<"rolePooling" | "rolePlaces">;

export function roleInputs(): RoleInputs {
  return { rolePooling: poolingInput("sentences"), rolePlaces: placesInput("sentences") };
}

/** From `tokens` [tokens, hidden] to scores [sentences, roles]. */
export function roleScores(scope: Scope, definition: Definition, tokens: Tensor, inputs: RoleInputs): Tensor {
  const own = scope.at(ROLES);
  const sentences = spanVectors(own.at("sentences"), definition, tokens, inputs.rolePooling, inputs.rolePlaces);
  return linear(own.at("scores"), own.dropout(sentences, definition.settings.dropout), definition.labels.roles.length);
}

/** Paragraphs are left out: in a corpus that had headings, they would give the roles away. */
export function roleFeeds(passage: Passage): { sizes: Sizes; feeds: Feeds<RoleInputs> } {
  const { sentences, tokens } = passage;
  return {
    sizes: { sentences: sentences.length, tokens: tokens.length },
    feeds: { rolePooling: poolingOf(passage, sentences), rolePlaces: placesOf(passage, sentences, false) },
  };
}

/** Tells, for each of a passage's sentences, which of `sentences` it is, or is a piece of. */
export function ownersOf(sentences: readonly Sentence[]): (passage: Passage) => (Sentence | undefined)[] {
  const ordered = sentences.toSorted(byPosition);
  const starts = ordered.map(({ start }) => start);
  return ({ tokens, sentences: pieces }) =>
    pieces.map(({ first }) => {
      const { end } = tokens[first];
      const sentence = ordered[countBelow(starts, end) - 1];
      return sentence?.end >= end ? sentence : undefined;
    });
}
