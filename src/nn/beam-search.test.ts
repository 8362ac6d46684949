import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Random } from "../random.ts";
import { beamSearch } from "./beam-search.ts";

const END = 0;
const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;

/** A random model of three tokens, which forbids some of them after some prefixes. */
const randomModel = (seed) => (input, tokens) => {
  const random = new Random(seed, input, ...tokens);
  return [0, 1, 2].map(() => (random.next() < 0.3 ? -Infinity : Math.log(random.next())));
};

const search = (model, options) =>
  beamSearch({
    count: 1,
    end: END,
    logProbabilities: async (beams) => beams.map(({ input, tokens, live }) => (live ? model(input, tokens) : [])),
    ...options,
  });

function everyHypothesis(next, longest, tokens = [], logProbabilities = []) {
  if (tokens.at(-1) === END || tokens.length === longest) return [{ tokens, logProbabilities }];
  return next(tokens).flatMap((value, token) =>
    value === -Infinity ? [] : everyHypothesis(next, longest, [...tokens, token], [...logProbabilities, value]),
  );
}

const forSeeds = (check) => fc.assert(fc.asyncProperty(fc.nat(), check), { seed: 1, numRuns: 50 });

describe("beamSearch", () => {
  it("finds the best of all hypotheses if it is wide enough", () =>
    forSeeds(async (seed) => {
      const model = randomModel(seed);
      const longest = (input) => input + 1;
      const best = [0, 1, 2, 3].map((input) => {
        const all = everyHypothesis((tokens) => model(input, tokens), longest(input));
        all.sort((a, b) => mean(b.logProbabilities) - mean(a.logProbabilities));
        return all[0] ?? { tokens: [], logProbabilities: [] };
      });
      expect(await search(model, { count: 4, width: 40, longest })).toEqual(best);
    }));

  it("gives an input the same result beside others as alone", () =>
    forSeeds(async (seed) => {
      const model = randomModel(seed);
      const options = { width: 2, longest: () => 6 };
      const [alone] = await search((_, tokens) => model(2, tokens), options);
      expect((await search(model, { ...options, count: 4 }))[2]).toEqual(alone);
    }));

  it("names as a row's parent the row of its input that it continues", () =>
    forSeeds(async (seed) => {
      const steps = [];
      const logProbabilities = async (beams) => {
        steps.push(beams);
        return beams.map(({ input, tokens }) => randomModel(seed)(input, tokens));
      };
      await beamSearch({ count: 2, width: 3, end: END, longest: () => 5, logProbabilities });
      expect(steps[0].map(({ live }) => live)).toEqual([true, false, false, true, false, false]);
      for (const [before, beams] of steps.slice(1).entries()) {
        for (const { input, tokens, parent, live } of beams) {
          expect(steps[before][parent]).toMatchObject(live ? { input, live, tokens: tokens.slice(0, -1) } : { input });
        }
      }
    }));

  it("loses a likely, long hypothesis to unlikely, short ones only if it stops early", async () => {
    const model = (_, tokens) => (tokens.length < 5 ? [0.01, 0.99] : [1, 0]).map(Math.log);
    const options = { width: 2, longest: () => 9 };
    expect((await search(model, options))[0].tokens).toEqual([1, END]);
    expect((await search(model, { ...options, earlyStopping: false }))[0].tokens).toEqual([1, 1, 1, 1, 1, END]);
  });
});
