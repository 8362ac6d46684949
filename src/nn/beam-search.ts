/** One row of a step. An input keeps its `width` rows from the first step to the last. */
export interface Beam {
  input: number;
  tokens: readonly number[];
  /** The row of the step before that this one continues: always a row of the same input. */
  parent: number;
  /** If false, the row only keeps its place: it has no tokens, and what is returned for it is not read. */
  live: boolean;
}

export interface Hypothesis {
  /** The last is the end token, unless the limit of length came first. */
  tokens: number[];
  /** Of each token. */
  logProbabilities: number[];
}

export interface BeamSearch {
  /** How many inputs are searched side by side. */
  count: number;
  width: number;
  /** The token that ends a hypothesis. */
  end: number;
  /** The most tokens that an input may get, with its end token. */
  longest(input: number): number;
  /**
   * By default an input is done once `width` hypotheses have ended, however poor they are. If false, it goes on while
   * its best live beam scores higher than the worst of the `width` best that have ended.
   */
  earlyStopping?: boolean;
  /** For each of the `count * width` rows, the log probability of each next token. -Infinity forbids one. */
  logProbabilities(beams: Beam[]): Promise<ArrayLike<number>[]>;
}

interface Scored extends Hypothesis {
  sum: number;
  parent: number;
}

/**
 * For each input, the hypothesis with the highest mean log probability that the search finds, as the transformers
 * library's `generate` does with `length_penalty=1`. An input whose every beam meets a dead end gets no tokens.
 */
export async function beamSearch(search: BeamSearch): Promise<Hypothesis[]> {
  const { count, width, end, longest, earlyStopping = true } = search;
  const inputs = Array.from({ length: count }, (_, input) => {
    const start: Scored = { tokens: [], logProbabilities: [], sum: 0, parent: input * width };
    return { running: [start], ended: [] as Scored[] };
  });

  for (let length = 1; inputs.some(({ running }) => running.length > 0); length++) {
    const beams = Array.from({ length: count * width }, (_, row): Beam => {
      const input = Math.floor(row / width);
      const beam = inputs[input].running.at(row % width);
      return { input, tokens: beam?.tokens ?? [], parent: beam?.parent ?? row, live: beam !== undefined };
    });
    const next = await search.logProbabilities(beams);

    for (const [input, state] of inputs.entries()) {
      // At most `width` candidates are end tokens, so twice as many leave `width` to go on with.
      const candidates = bestContinuations(state.running, next, input * width, 2 * width);
      const ends = ({ tokens }: Scored): boolean => tokens.at(-1) === end || length >= longest(input);
      const ended = [...state.ended, ...candidates.slice(0, width).filter(ends)];
      state.ended = ended.sort((a, b) => mean(b) - mean(a)).slice(0, width);
      const running = candidates.filter((candidate) => !ends(candidate)).slice(0, width);
      const worst = state.ended.at(width - 1);
      const done = worst && (earlyStopping || running.every((beam) => mean(beam) <= mean(worst)));
      state.running = done ? [] : running;
    }
  }
  return inputs.map(({ ended }) => {
    const { tokens = [], logProbabilities = [] } = ended.at(0) ?? {};
    return { tokens, logProbabilities };
  });
}

function mean({ sum, tokens }: Scored): number {
  return sum / tokens.length;
}

/** The `wanted` likeliest ways to add a token to one of `beams`, best first. Their rows in `next` start at `first`. */
function bestContinuations(beams: Scored[], next: ArrayLike<number>[], first: number, wanted: number): Scored[] {
  const best: Scored[] = [];
  let lowest = Number.NEGATIVE_INFINITY;
  for (const [index, beam] of beams.entries()) {
    const parent = first + index;
    for (let token = 0; token < next[parent].length; token++) {
      const sum = beam.sum + next[parent][token];
      if (!(sum > lowest)) continue;
      const logProbabilities = [...beam.logProbabilities, next[parent][token]];
      const place = best.findLastIndex((other) => other.sum >= sum) + 1;
      best.splice(place, 0, { tokens: [...beam.tokens, token], logProbabilities, sum, parent });
      best.splice(wanted);
      if (best.length === wanted) lowest = best[wanted - 1].sum;
    }
  }
  return best;
}
