import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { annotated, TRIALS } from "../../test/corpus.ts";
import { scratch } from "../../test/scratch.ts";
import { fixture, trainTiny } from "../../test/training.ts";
import { loadMiner } from "../miner/miner.ts";
import { toFloat32 } from "../nn/int8.ts";
import { readModel } from "../store/model-folder.ts";
import { parseSafetensors } from "../store/safetensors.ts";

const PERFECT = { ACC: 100, ARIC: 100, "C-F1": 100, "R-F1": 100 };
const weightsIn = (folder) => readFileSync(join(folder, "weights.safetensors"));

describe("one-pass", () => {
  it("learns a corpus by heart, and its saved int8 model gives the graphs and writes their paths", async () => {
    const out = scratch();
    const { dev, progress } = await trainTiny("one-pass", out, ["epochs=40", "devEvery=20"]);
    expect(dev).toMatchObject(PERFECT);
    expect(progress.filter(({ kind }) => kind === "step").at(-1)).toMatchObject({ step: 160, secondsLeft: 0 });

    const mined = await (await loadMiner({ model: out })).mine(TRIALS[1].text);
    expect(mined.components.map(({ text, generatedPath }) => [text, generatedPath.join(" ")])).toEqual([
      ["Swelling was lower.", "C3 C2 C1"],
      ["Ice works.", "C3 C2"],
      ["we should use ice.", "C3"],
    ]);
    expect(readFileSync(join(out, "README.md"), "utf8")).toContain("| ARIC | 100.0 | 100.0 |");
    const log = readFileSync(join(out, "log.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(log.at(-1)).toMatchObject({ kind: "epoch", epoch: 40, dev: PERFECT });
    expect(log.at(-1).loss).toBeLessThan(log[0].loss / 20);
  });

  it.each([
    ["path=false", undefined],
    ["decoder=false", "decoder."],
    ["cues=false", "edges.cues."],
  ])("learns it with %s, and has none of that part", async (setting, part) => {
    const out = scratch();
    expect((await trainTiny("one-pass", out, ["epochs=30", "devEvery=30", setting])).dev).toMatchObject(PERFECT);
    if (part) expect([...(await readModel(out)).weights.keys()].filter((name) => name.startsWith(part))).toEqual([]);
    const { components } = await (await loadMiner({ model: out })).mine(TRIALS[1].text);
    expect(components[0].path).toEqual(["C3", "C2", "C1"]);
    expect("generatedPath" in components[0]).toBe(!/path|decoder/.test(setting));
  });

  it("takes a corpus's own labels, with empty documents, and can go on from a model with others", async () => {
    const [first, second] = [scratch(), scratch()];
    await trainTiny("one-pass", first, ["epochs=1"]);
    const train = [
      annotated("a", "[Idea Parks matter.] [Fact Children play.] [Fact They cost.]", ["2 backs 1", "3 Undercuts 1"]),
      annotated("nothing", "No view is given."),
      annotated("empty", ""),
    ];
    const { dev } = await trainTiny("one-pass", second, ["epochs=40", "devEvery=40"], { train, from: first });
    expect(dev).toMatchObject(PERFECT);
    const { info } = await readModel(second);
    expect(info.labels).toEqual({ types: ["Fact", "Idea"], relations: ["Undercuts", "backs"], roles: [] });
    expect(info.training.from).toMatch(/^argmine-\w+ 1$/);
  });

  it("learns a corpus that has no relations", async () => {
    const train = TRIALS.map((document) => ({ ...document, relations: [] }));
    const out = scratch();
    expect((await trainTiny("one-pass", out, ["epochs=25", "devEvery=25"], { train })).dev).toMatchObject({
      ACC: 100,
      "C-F1": 100,
    });
    expect((await (await loadMiner({ model: out })).mine(TRIALS[0].text)).relations).toEqual([]);
  });
});

describe("a run", () => {
  it("keeps its best epoch, and a seeded tenth as dev when it is given none", async () => {
    const out = scratch();
    const { progress } = await trainTiny("one-pass", out, ["epochs=8"], { dev: undefined });
    expect(progress.find(({ kind }) => kind === "start")).toMatchObject({ documents: 3, devDocuments: 1 });
    const epochs = progress.filter(({ kind }) => kind === "epoch");
    const totals = epochs.map(({ dev }) => Object.values(dev).reduce((a, b) => a + b));
    const best = epochs[totals.lastIndexOf(Math.max(...totals))];
    expect((await readModel(out)).info).toMatchObject({ training: { epoch: best.epoch }, dev: { fp32: best.dev } });
  });

  it("stores in int8 what it adds to an int8 model, though each weight moves by less than half a step", async () => {
    const [first, second] = [scratch(), scratch()];
    await trainTiny("one-pass", first, ["epochs=1"]);
    await trainTiny("one-pass", second, ["epochs=1", "headLearningRate=1e-4"], { from: first });
    const [before, stored] = [(await readModel(first)).weights, (await readModel(second)).weights];
    const { tensors } = parseSafetensors(readFileSync(join(second, "checkpoint.safetensors")), "checkpoint");
    const [start, end] = [before, stored].map(toFloat32);
    let [kept, moved] = [0, 0];
    for (const [name, { data }] of before) {
      if (!(data instanceof Int8Array) || name.startsWith("encoder.")) continue;
      const [was, is, learned] = [start.get(name).data, end.get(name).data, tensors.get(`best/${name}`).data];
      was.forEach((value, at) => {
        kept += (is[at] - value) * (learned[at] - value);
        moved += (learned[at] - value) ** 2;
      });
    }
    expect(kept / moved).toBeCloseTo(1, 1);
    const frozen = (folder) => readFileSync(join(folder, "frozen.safetensors"));
    expect(frozen(second).equals(frozen(first))).toBe(true);
  });

  it("stops when the loss turns NaN, and keeps a finite checkpoint", async () => {
    const out = scratch();
    const run = trainTiny("one-pass", out, ["epochs=5", "headLearningRate=1e30", "checkpointSeconds=0"]);
    await expect(run).rejects.toMatchObject({
      code: "training-failed",
      message: expect.stringMatching(/NaN at step \d/),
    });
    const { tensors } = parseSafetensors(readFileSync(join(out, "checkpoint.safetensors")), "checkpoint");
    expect([...tensors.values()].every(({ data }) => data.every(Number.isFinite))).toBe(true);
  });

  it("leaves out a document with a cycle, and names it", async () => {
    const loop = annotated("loop", "[claim One.] [claim Two.]", ["1 support 2", "2 support 1"]);
    const { messages } = await trainTiny("one-pass", scratch(), ["epochs=1"], {
      train: [...TRIALS, loop],
      dev: TRIALS,
    });
    expect(messages[0]).toMatch(/^loop\.ann: the relations form a cycle, T1 -> T2 -> T1/);
  });

  it("replaces no file of the user's", async () => {
    const out = scratch({ "README.md": "mine" });
    await expect(trainTiny("one-pass", out, ["epochs=1"], { resume: true })).rejects.toThrow(/holds a README\.md/);
    expect(readFileSync(join(out, "README.md"), "utf8")).toBe("mine");
  });

  it("never overwrites earlier work, and resumes only the same run", async () => {
    const out = scratch();
    await trainTiny("one-pass", out, ["epochs=1"]);
    const before = weightsIn(out);
    await expect(trainTiny("one-pass", out, ["epochs=1"])).rejects.toThrow(/Add --resume/);
    await expect(trainTiny("one-pass", out, ["epochs=2"], { resume: true })).rejects.toThrow(/with epochs 1, not 2/);
    await expect(trainTiny("one-pass", out, ["epochs=1"], { resume: true, train: TRIALS.slice(1) })).rejects.toThrow(
      /training documents/,
    );
    await trainTiny("one-pass", out, ["epochs=1"], { resume: true });
    expect(weightsIn(out).equals(before)).toBe(true);

    writeFileSync(join(out, "README.md"), "My own card");
    await trainTiny("one-pass", out, ["epochs=1", "precision=fp32"], { resume: true });
    expect(readFileSync(join(out, "README.md"), "utf8")).toBe("My own card");
    expect([...(await readModel(out)).weights.values()].every(({ data }) => data instanceof Float32Array)).toBe(true);
  });

  it("resumes with the settings that it began with, unless the user states others", async () => {
    const out = scratch();
    await trainTiny("one-pass", out, ["epochs=1", "clip=2", "chain=false"]);
    await trainTiny("one-pass", out, [], { resume: true });
    expect((await readModel(out)).info.settings).toMatchObject({ epochs: 1, clip: 2, chain: false });
    await expect(trainTiny("one-pass", out, ["clip=1"], { resume: true })).rejects.toThrow(/with clip 2, not 1/);
  });

  it("resumes from a copy of the model that it began with, once that has been replaced", async () => {
    const [from, kept, out] = [join(scratch(), "model"), join(scratch(), "model"), scratch()];
    await trainTiny("one-pass", from, ["epochs=1"]);
    await trainTiny("one-pass", out, ["epochs=1"], { from });
    const before = weightsIn(out);
    renameSync(from, kept);
    await trainTiny("one-pass", from, ["epochs=2"]);
    await expect(trainTiny("one-pass", out, ["epochs=1"], { from, resume: true })).rejects.toThrow(
      /starting weights.*--from that release's folder/,
    );
    await trainTiny("one-pass", out, ["epochs=1"], { from: kept, resume: true });
    expect(weightsIn(out).equals(before)).toBe(true);
  });

  it("refuses a backbone of another architecture before it writes anything", async () => {
    const out = join(scratch(), "run");
    await expect(trainTiny("one-pass", out, [], {}, fixture("tiny-bart"))).rejects.toThrow(
      /model_type is "bart".*needs a BERT/,
    );
    expect(existsSync(out)).toBe(false);
  });
});
