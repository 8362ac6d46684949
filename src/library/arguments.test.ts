import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../../test/scratch.ts";
import * as library from "../index.ts";

const { framingWords, loadMiner, mineDocuments, readDocuments, trainModel, writeDocuments } = library;
const miner = await loadMiner();

it.each([
  [() => loadMiner("essay"), 'and got "essay". Call it as in loadMiner() or loadMiner({ model: "essay" }).'],
  [() => loadMiner({ modle: "essay" }), 'loadMiner has no option "modle", only model, '],
  [() => loadMiner({ model: 3 }), "needs a string or a list of strings as the option model, and got 3"],
  [() => loadMiner(["essay"]), "and got a list"],
  [() => loadMiner(null), "and got null"],
  [() => loadMiner(undefined, { model: "essay" }), "takes nothing after"],
  [() => miner.mine("Tea helps.", { model: "essay" }), 'mine has no option "model"'],
  [() => miner.mine("Tea helps.", { givenSpans: "false" }), "needs true or false as the option givenSpans"],
  [() => miner.mine({ text: "Tea helps.", genre: "poem" }), "one of research, essay, other"],
  [() => miner.mine(["Tea helps."]), "and got a list"],
  [() => mineDocuments("Tea helps.").next(), "needs a list or a stream as its inputs"],
  [() => mineDocuments([7]).next(), "as its next input, and got 7"],
  [() => mineDocuments([], { framing: () => [] }).next(), "use loadMiner"],
  [() => mineDocuments([], { signal: new AbortController() }).next(), "needs an AbortSignal"],
  [() => mineDocuments([], { jobs: 0 }).next(), "0 is not a number of jobs"],
  [() => readDocuments("a.ris", "b.ris").next(), 'readDocuments(["a.ris", "papers/"]'],
  [() => readDocuments("a.ris", { genre: "essays" }).next(), "needs one of research, essay, other"],
  [() => writeDocuments("out.csv", []), "needs a list or a stream as its documents"],
  [() => writeDocuments([], "out.csv", "csv"), "needs an object of options"],
  [() => writeDocuments([{ text: "Tea." }], join(scratch(), "a.json")), "as its next document"],
  [() => trainModel("sae"), "and got undefined"],
  [() => trainModel("sae", { train: [], out: "a", epochs: 2 }), 'has no option "epochs"'],
  [() => trainModel("sae", { train: "corpus", out: "a" }), "needs a list of documents as the option train"],
  [() => framingWords("Tea helps."), "needs a start and an end as its span"],
])("refuses %s", async (call, message) => {
  await expect((async () => call())()).rejects.toMatchObject({
    code: "usage",
    message: expect.stringContaining(message),
  });
});

it("leaves no exported function unchecked", async () => {
  const { ArgmineError, ...functions } = library;
  for (const exported of Object.values(functions)) {
    const call = async () => {
      const result = exported(7, 7, 7, 7);
      await (result.next?.() ?? result);
    };
    await expect(call()).rejects.toBeInstanceOf(ArgmineError);
  }
});

it("takes an option that is undefined as left out", async () => {
  const { mine } = await loadMiner({ model: undefined, onWarning: undefined });
  expect(await mine("", { givenSpans: undefined })).toMatchObject({ components: [] });
});
