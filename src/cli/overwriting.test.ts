import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, type MockInstance, test, vi } from "vitest";
import { listing, scratch } from "../../test/scratch.ts";
import { graph } from "../../test/writing.ts";
import { readCorpus } from "../corpus/corpus.ts";
import { ArgmineError } from "../errors.ts";
import { readDocuments, writeDocuments } from "../index.ts";
import { inRunFolder } from "../training/run-folder.ts";
import { runDocuments } from "./run-documents.ts";
import { runSample } from "./run-sample.ts";

const TEXTS = { "in/gin.txt": "Gin helps.\nSo.", "in/ice.txt": "Ice helps.\nSo.", "in/tea.txt": "Tea helps.\nSo." };

let cwd: string;
let stderr: MockInstance;
beforeEach(() => {
  cwd = scratch(TEXTS);
  stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  return () => {
    stderr.mockRestore();
    process.exitCode = 0;
  };
});

const at = (path) => join(cwd, path);
const read = (path) => readFileSync(at(path), "utf8");

/** A run with work of its own, which calls `during` for each document. It gives the lines that it said. */
async function mine(inputs, out, { during = () => {}, resume, ...flags } = {}) {
  const work = async ({ id, meta, text }) => {
    await during(id);
    return graph(text.split("\n"), ["2 support 1 0.5"], { id, meta });
  };
  stderr.mockClear();
  process.exitCode = 0;
  const mining = { start: async () => ({ window: () => 1, mine: work }), resume };
  await runDocuments([inputs].flat().map(at), { out: at(out), ...flags }, { annotations: "none", mining });
  return stderr.mock.calls.join("");
}

const failingOn = (bad, error = new Error("too cold")) => ({ during: (id) => id === bad && Promise.reject(error) });

async function idsIn(input) {
  const ids = [];
  for await (const { id } of readDocuments(at(input))) ids.push(id);
  return ids;
}

describe.each([
  ["csv", "out.csv", "out.csv", "out-new.csv"],
  ["aif", "out.aif.json", "out.aif.json", "out-new.aif.json"],
  ["brat", "out", "out/tea.ann", "out/new/tea.ann"],
  ["brat", "out", "out/annotation.conf", "out/new/annotation.conf"],
  ["markdown", "out", "out/tea.md", "out/new/tea.md"],
])("%s to %s: %s", (format, out, file, spare) => {
  test("is replaced while it is unchanged, even in a copy of its folder, and after that only by force", async () => {
    await mine("in", out, { format });
    const original = cwd;
    cwd = scratch();
    cpSync(original, cwd, { recursive: true });
    await mine("in", out, { format });
    const written = read(file);
    appendFileSync(at(file), "mine");
    const during = vi.fn();
    for (const resume of [false, true]) {
      const message = expect.stringMatching(`${file}: it has been changed.*--force`);
      await expect(mine("in", out, { format, resume, during })).rejects.toMatchObject({ code: "usage", message });
    }
    expect([during.mock.calls, read(file)]).toEqual([[], `${written}mine`]);
    await mine("in", out, { format, force: true });
    await mine("in", out, { format });
    expect(read(file)).not.toMatch(/mine$/);
    expect(listing(cwd).filter((path) => /(?:^|\/)\./.test(path))).toEqual([]);
  });

  test("stays if it is changed during the run, whose result is kept too", async () => {
    await mine("in", out, { format });
    const written = read(file);
    const said = await mine("in", out, { format, during: () => writeFileSync(at(file), "mine") });
    expect([read(file), read(spare), process.exitCode]).toEqual(["mine", written, 1]);
    expect(said).toMatch(/has been changed.*result is in .*new.*\n3 read, 3 mined.* 0 failed/);
  });

  test("is not replaced by a run that failed in part", async () => {
    await mine("in", out, { format });
    const written = read(file);
    await mine("in", out, { format, ...failingOn("tea") });
    writeFileSync(at("in/tea.txt"), "\0");
    await mine("in", out, { format });
    expect([read(file), process.exitCode]).toEqual([written, 1]);
  });
});

test("a smaller run replaces a larger one, and so does one that fails no more than the last", async () => {
  for (const [input, options, lines] of [
    ["in", failingOn("tea"), 3],
    ["in", failingOn("ice"), 3],
    ["in/gin.txt", {}, 1],
  ]) {
    expect(await mine(input, "out.jsonl", options)).not.toMatch(/not replaced/);
    expect(read("out.jsonl").trim().split("\n")).toHaveLength(lines);
  }
});

test("a person's file stays, and so do a brat text and an emptied .ann, but any other empty file is free", async () => {
  await expect(mine(["in/ice.txt", "in/tea.txt"], "in/gin.txt")).rejects.toThrow(/gin.txt: argmine has no record/);
  await mine("in", "brat", { format: "brat" });
  await expect(mine("brat/ice.txt", "brat/gin.txt")).rejects.toThrow(/half of a brat pair/);
  writeFileSync(at("brat/tea.ann"), "");
  await expect(mine("in", "brat", { format: "brat" })).rejects.toThrow(/tea.ann: it has been changed/);
  writeFileSync(at("out.csv"), "");
  await mine("in", "out.csv");
  expect([read("in/gin.txt"), read("out.csv")]).toEqual([TEXTS["in/gin.txt"], expect.stringContaining("Tea helps")]);
});

test("other documents may join a folder that holds corrections, and sample and the library keep to the rule", async () => {
  await mine("in/tea.txt", "brat", { format: "brat" });
  writeFileSync(at("brat/tea.ann"), "corrected");
  await mine("in/ice.txt", "brat", { format: "brat" });
  await writeDocuments([graph(["Rum."], [], { id: "rum" })], at("brat"), { format: "brat" });
  const writeTea = (force) => writeDocuments([graph(["Tea."])], at("brat"), { format: "brat", force });
  await expect(writeTea()).rejects.toThrow(/tea.ann/);
  await expect(runSample([at("in")], { out: at("brat"), format: "brat", size: 3, seed: 1 })).rejects.toThrow(/tea.ann/);
  expect([read("brat/tea.ann"), read("brat/rum.txt"), existsSync(at("brat/gin.txt"))]).toEqual([
    "corrected",
    "Rum.",
    false,
  ]);
  await writeTea(true);
  expect(read("brat/tea.ann")).not.toBe("corrected");
});

test("runs into one folder all count, and the ledger names no file and forgets those that are gone", async () => {
  const write = (name) => writeDocuments([graph(["Tea."])], at(`out/${name}.json`));
  for (const _ of [1, 2]) await Promise.all(["anna", "ben", "cleo"].map(write));
  expect(read("out/.argmine-outputs")).not.toMatch(/anna|Tea/);
  for (const name of ["anna", "ben", "cleo"]) rmSync(at(`out/${name}.json`));
  await write("dora");
  expect(read("out/.argmine-outputs").trim().split("\n")).toHaveLength(2);
});

test("a second run on one output is refused, and a run that writes nothing leaves no folder", async () => {
  const train = (work) => inRunFolder({ out: at("models/new"), warn: () => {} }, work);
  for (const [out, format] of [["out.csv"], ["out", "brat"]]) {
    const during = () => expect(mine("in", out, { format })).rejects.toThrow(/another run/);
    expect(await mine("in", out, { format, during })).toMatch(/0 failed/);
  }
  await expect(train(() => train(expect.unreachable))).rejects.toThrow(/another run/);
  expect(existsSync(at("models"))).toBe(false);
});

describe("an earlier output in the input folder", () => {
  test("is not read, under any name and even if it was changed, unless it is named", async () => {
    writeFileSync(at("in/export.csv"), 'Title,Abstract\nRum,"Rum helps.\nSo."\n');
    const outputs = [["in/a.jsonl"], ["in/a.csv"], ["in/brat", "brat"], ["in", "markdown"]];
    for (const [out, format] of [...outputs, ...outputs])
      expect(await mine("in", out, { format })).toMatch(/^4 read, 4 mined/m);
    appendFileSync(at("in/a.jsonl"), "\n");
    for (const input of ["in", "in/brat", "in/a.jsonl"]) expect(await idsIn(input)).toHaveLength(4);
  });

  test("is not read where a pattern names it with all that it was made from", async () => {
    const outputs = [["in/a.xlsx"], ["in/a.jsonl"], ["in/brat", "brat"]];
    for (const [out, format] of [...outputs, ...outputs]) {
      const byShell = readdirSync(at("in")).flatMap((name) => (name.startsWith(".") ? [] : `in/${name}`));
      expect(await mine(byShell, out, { format })).toMatch(/^3 read, 3 mined/m);
    }
    expect(await idsIn("in/*")).toHaveLength(3);
    await expect(mine(["in/a.jsonl", "in/tea.txt"], "in/a.jsonl")).rejects.toThrow("also an input");
  });

  test("does not keep a brat run from being resumed", async () => {
    const broken = failingOn("tea", new ArgmineError("worker-failed", { problem: "broken", fix: "Mend it." }));
    await expect(mine("in", "in/brat", { format: "brat", ...broken })).rejects.toThrow("--resume");
    const during = vi.fn();
    await mine("in", "in/brat", { format: "brat", resume: true, during });
    expect([during.mock.calls, await idsIn("in/brat")]).toEqual([[["tea"]], ["gin", "ice", "tea"]]);
  });

  test("is read where outputs are what the folder holds, without those that were made from them", async () => {
    await mine("in/gin.txt", "all/gin.jsonl");
    await mine("in/tea.txt", "all/tea", { format: "brat" });
    writeFileSync(at("all/README.md"), "About.");
    await mine("all", "all/again.jsonl");
    expect(await idsIn("all")).toEqual(["gin", "tea"]);
    writeFileSync(at("all/tea/rum.txt"), "Rum.");
    writeFileSync(at("all/tea/rum.ann"), "T1\tClaim 0 4\tRum.\n");
    await mine("all/tea", "all/tea/mined", { format: "brat" });
    const corpus = await readCorpus(at("all/tea"), { warn: () => {}, fail: expect.unreachable, purpose: "train" });
    expect(corpus.map(({ id }) => id)).toEqual(["rum", "tea"]);
  });
});
