import type { BartGenerator } from "../../nn/bart-generator.ts";
import { beamSearch } from "../../nn/beam-search.ts";
import { rowOf } from "../../tensor/value.ts";
import { notFinite } from "../method.ts";
import { partition } from "../partition.ts";
import { END } from "./added-tokens.ts";
import { type Definition, vectorsOf } from "./definition.ts";
import { allowedAfter, type Form, longestOutput } from "./grammar.ts";
import type { Query } from "./input.ts";
import { type ParsedOutput, parseOutput } from "./parsing.ts";
import type { Unit } from "./units.ts";

// Section 3.4, inference: beam search.

/** The most input tokens in one batch. The decoder's keys and values take 37 kB for each, in BART-base. */
const BATCH_TOKENS = 3000;

/** The answer to each query. A batch never holds two units, so in int8 too a unit's answers depend on it alone. */
export async function ask(
  generator: BartGenerator,
  definition: Definition,
  unit: Unit,
  queries: readonly Query[],
): Promise<ParsedOutput[]> {
  const { settings, config, labels, reasoning, added } = definition;
  const asked = queries.map((query) => {
    const form: Form = { query, size: unit.components.length, reasoning, labels };
    return { form, input: definition.input(unit, query) };
  });

  const parsed: ParsedOutput[] = [];
  for (const batch of partition(asked, ({ input }) => input.length, BATCH_TOKENS)) {
    const inputs = batch.map(({ input }) => vectorsOf(definition, input, true));
    const decoding = await generator.start(inputs, settings.beams);
    const spelled = (tokens: readonly number[]): string[] => tokens.map((token) => added[token]);
    const best = await beamSearch({
      count: batch.length,
      width: settings.beams,
      end: definition.rowOf(END),
      longest: (input) => Math.min(longestOutput(batch[input].form), config.max_position_embeddings),
      // A short, poor output ends first. The search must not stop for it while a better one is being written.
      earlyStopping: false,
      async logProbabilities(beams) {
        const last = beams.map(({ tokens }) => spelled(tokens).at(-1) ?? config.decoder_start_token_id);
        const states = await decoding.step(
          vectorsOf(definition, last, true),
          beams.map(({ parent }) => parent),
        );
        return beams.map(({ input, tokens, live }, row) => {
          if (!live) return [];
          const scores = logProbabilities(definition, rowOf(states, row, config.d_model));
          if (!settings.constrained) return scores;
          const allowed = new Set(allowedAfter(batch[input].form, spelled(tokens)));
          return scores.map((score, token) => (allowed.has(added[token]) ? score : -Infinity));
        });
      },
    });
    best.forEach(({ tokens, logProbabilities }, input) => {
      parsed.push(
        parseOutput(batch[input].form, { added: spelled(tokens), probabilities: logProbabilities.map(Math.exp) }),
      );
    });
  }
  return parsed;
}

/** Of each token, after the decoder's vector `state`. */
function logProbabilities({ added, addedVectors }: Definition, state: Float32Array): number[] {
  const logits = added.map((_, row) => {
    let logit = 0;
    for (let column = 0; column < state.length; column++)
      logit += state[column] * addedVectors[row * state.length + column];
    return logit;
  });
  const greatest = Math.max(...logits);
  if (!Number.isFinite(greatest)) throw notFinite();
  const total = Math.log(logits.reduce((all, logit) => all + Math.exp(logit - greatest), 0));
  return logits.map((logit) => logit - greatest - total);
}
