import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { argmine } from "./command.ts";
import { run } from "./in-process.ts";

const cwd = mkdtempSync(join(tmpdir(), "argmine-evaluate-"));
afterAll(() => rmSync(cwd, { recursive: true }));

const TEXTS = {
  tea: ["🍵 Sleep rose with tea.", "Two people felt sick.", "Tea aids sleep."],
  ice: ["Swelling fell with ice.", "Ice eases sprains."],
};

/** Writes a brat pair in which each sentence is a component. A link is `Support 1 3`, by sentence number. */
function brat(folder, id, types, links, sentences = TEXTS[id]) {
  let start = 0;
  const components = sentences.map((sentence, index) => {
    const end = start + [...sentence].length;
    const line = `T${index + 1}\t${types[index]} ${start} ${end}\t${sentence}`;
    start = end + 1;
    return line;
  });
  const relations = links.map((link, index) => `R${index + 1}\t${link.replace(/ (\d) (\d)/, " Arg1:T$1 Arg2:T$2")}`);
  mkdirSync(join(cwd, folder), { recursive: true });
  writeFileSync(join(cwd, folder, `${id}.txt`), sentences.join(" "));
  writeFileSync(join(cwd, folder, `${id}.ann`), [...components, ...relations].join("\n"));
}

/** The same as a JSON document, with ids of its own. A sentence without a type is no component. */
function json(id, types, links = [], text = TEXTS[id].join(" ")) {
  const components = TEXTS[id].flatMap((sentence, index) => {
    const start = text.indexOf(sentence);
    return types[index] ? [{ id: `C${index + 1}`, start, end: start + sentence.length, type: types[index] }] : [];
  });
  const relations = links.map((link) => link.split(" ")).map(([type, a, b]) => ({ from: `C${a}`, to: `C${b}`, type }));
  return { id, text, components, relations };
}

function jsonLines(name, ...documents) {
  writeFileSync(join(cwd, name), documents.map((document) => JSON.stringify(document)).join("\n"));
  return name;
}

const evaluate = (...args) => run(["evaluate", ...args], { cwd });
async function report(predictions, ...args) {
  const { status, stdout, stderr } = await evaluate("gold", "--predictions", predictions, "--json", ...args);
  return { status, stderr, ...JSON.parse(stdout) };
}

const tea = json("tea", ["premise", "claim", "claim"], ["support 1 3", "support 2 3"]);
const ice = json("ice", ["premise", "claim"], ["support 1 2"]);

beforeAll(() => {
  brat("gold", "tea", ["Premise", "Premise", "MajorClaim"], ["Support 1 3", "Partial-Attack 2 3"]);
  brat("gold", "ice", ["Premise", "Claim"], ["Support 1 2", "Support 1 2"]);
  jsonLines("system.jsonl", tea, ice);
});

describe("argmine evaluate", () => {
  it("reports and plots how well confidence tells what is right", async () => {
    const sure = (document) => ({
      ...document,
      components: document.components.map((one) => ({ ...one, confidence: 0.9 })),
    });
    const predictions = jsonLines("sure.jsonl", sure(tea), sure(ice));
    const { stdout } = await evaluate(
      "gold",
      "--predictions",
      predictions,
      "--given-spans",
      "--plot",
      "confidence.svg",
    );
    expect(stdout).toMatch(/^Calibration: .*\n.*\n {2}components +10\.0 .* 5$/m);
    expect(readFileSync(join(cwd, "confidence.svg"), "utf8")).toContain("5 components, error 10.0 points");
    writeFileSync(join(cwd, "confidence.svg"), "retouched");
    const again = await evaluate("gold", "--predictions", predictions, "--given-spans", "--plot", "confidence.svg");
    expect(again).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(/changed.*--force/) });
  });

  it("prints a table of the spans-given scores", async () => {
    const { status, stdout, stderr } = await evaluate("gold", "--predictions", "system.jsonl", "--given-spans");
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    expect(stdout).toContain("Protocol:  abstrct");
    expect(stdout).toContain(
      [
        "ACC: argument component classification (components: 5)",
        "                precision   recall     F1   95% interval   gold",
        "  claim              66.7    100.0   80.0   66.7 - 100.0      2",
        "  premise           100.0     66.7   80.0   66.7 - 100.0      3",
        "  ACC (macro)        83.3     83.3   80.0   66.7 - 100.0",
        "",
        "  gold \\ predicted   claim   premise",
        "  claim                  2         0",
        "  premise                1         2",
      ].join("\n"),
    );
    expect(stdout).toMatch(/ARIC \(macro\) +55\.6 +66\.7 +60\.0 /);
  });

  it("prints versioned JSON, the same for JSON lines, JSON and brat", async () => {
    brat("system", "tea", ["Premise", "Claim", "Claim"], ["supports 1 3", "supports 2 3"]);
    brat("system", "ice", ["Premise", "Claim"], ["supports 1 2"]);
    writeFileSync(join(cwd, "system.json"), JSON.stringify([ice, tea], null, 2));
    const result = await report("system.jsonl", "--given-spans");
    expect(result).toMatchObject({
      schema: 1,
      protocol: "abstrct",
      givenSpans: true,
      documents: 2,
      unanswered: 0,
      bootstrap: { resamples: 1000, level: 95 },
      scores: { ACC: { f1: 80, average: "macro", count: 5 }, ARIC: { f1: 60, count: 8 } },
    });
    expect(result.scores.ARIC.classes[0]).toEqual({
      label: "attack",
      precision: 0,
      recall: 0,
      f1: 0,
      interval: [0, 0],
      support: 1,
      predicted: 0,
      averaged: true,
    });
    expect(await report("system", "--given-spans")).toEqual(result);
    expect(await report("system.json", "--given-spans")).toEqual(result);
  });

  it("gives the raw-text scores by default, and points to --given-spans when the spans are the gold's", async () => {
    const { scores, stderr } = await report("system.jsonl");
    expect(Object.keys(scores).join(" ")).toBe(
      "C-F1 C-F1-unmerged R-F1 C-F1-50 C-F1-token C-F1-untyped R-F1-50 R-F1-untyped",
    );
    expect(scores).toMatchObject({ "C-F1": { f1: 80 }, "C-F1-unmerged": { f1: 60 }, "R-F1": { f1: 200 / 3 } });
    expect(stderr).toMatch(/^warning: .*--given-spans.*\n$/);
    expect((await report(jsonLines("fewer.jsonl", tea, json("ice", ["premise"])))).stderr).toBe("");
  });

  it("says why exact scores are low, and writes a page of errors that it will not replace once changed", async () => {
    const stopless = (document) => ({
      ...document,
      components: document.components.map((one) => ({ ...one, end: one.end - 1 })),
    });
    const predictions = jsonLines("stopless.jsonl", stopless(tea), stopless(ice));
    const { scores, stderr } = await report(predictions, "--errors", "errors.html");
    expect(scores).toMatchObject({ "C-F1": { f1: 0 }, "C-F1-50": { f1: 80 }, "R-F1-50": { f1: 200 / 3 } });
    expect(stderr).toMatch(/^warning: C-F1 is 0\.0 .* 80\.0 .* 5 of 5 .* gold span ends .* a full stop\.\n$/);
    expect(readFileSync(join(cwd, "errors.html"), "utf8")).toContain("<h2>tea (errors: 5)</h2>");
    writeFileSync(join(cwd, "errors.html"), "with my notes");
    const again = await evaluate("gold", "--predictions", predictions, "--errors", "errors.html");
    expect(again).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(/changed.*--force/) });
  });

  it("lets --protocol override the detected one, and says how many links ARC had to guess", async () => {
    const predictions = jsonLines("unlinked.jsonl", tea, json("ice", ["premise", "claim"]));
    const { stdout } = await evaluate("gold", "--predictions", predictions, "--given-spans", "--protocol", "essays");
    expect(stdout).toContain("Protocol:  essays");
    expect(stdout).toMatch(/^ {2}major-claim /m);
    expect(stdout).toContain("taken as support: 1 of 3.");
  });

  it("scores sentence roles", async () => {
    const labelled = (...roles) => ({
      id: "a",
      text: "One. Two. Six.",
      sentences: roles.map((role, index) => ({ start: 5 * index, end: 5 * index + 4, role })),
    });
    const gold = jsonLines("roles.jsonl", labelled("method", "result", "other"));
    const predictions = jsonLines("guessed.jsonl", labelled("method", "result", "result"));
    const { stdout, stderr } = await evaluate(gold, "--predictions", predictions);
    expect(stderr).toBe("");
    expect(stdout).toMatch(/roles \(macro\) +75\.0 +100\.0 +83\.3 +-\n {2}Not in the mean: other\./);
    const short = await evaluate(gold, "--predictions", jsonLines("short.jsonl", labelled("method")));
    expect(short.stderr).toContain("no predicted role at the same span: 2.");
    expect(short.stdout).toMatch(/roles \(macro\) +50\.0 +50\.0 +50\.0/);
  });
});

describe("the analyses", () => {
  it("follow the scores, with a second system split by the first one's path", async () => {
    const paths = [["C3", "C1"], ["C2"], ["C1", "C3"]];
    const components = tea.components.map((one, at) => ({
      ...one,
      generatedPath: paths[at],
      generatedAnswer: paths[at],
    }));
    const first = jsonLines("paths.jsonl", { ...tea, components, invalidAnswers: 1 }, ice);
    const { stdout, stderr } = await evaluate("gold", "--predictions", first, "--given-spans", "--against", "gold");
    expect(stderr).toBe("");
    for (const line of [
      /^Path accuracy \(components: 5\)$/m,
      /^ {2}gold length 2 +33\.3 +1 +3$/m,
      /^ {2}Wrong paths: path extension 1, claim replacement 0, other 3\.$/m,
      /^ {2}two or more +50\.0 +1 +2$/m,
      /^ {2}links and their types +50\.0 +1 +2$/m,
      /^Invalid answers: 1$/m,
      /^ {2}ACC, right path +100\.0 +100\.0 +0\.0 +1$/m,
      /^ {2}ACC, wrong path +73\.3 +100\.0 +-26\.7 +4$/m,
    ]) {
      expect(stdout).toMatch(line);
    }
  });
});

describe("a model", () => {
  beforeAll(async () => {
    const backbone = fileURLToPath(new URL("fixtures/tiny-bert", import.meta.url));
    const train = "train one-pass --train gold --dev gold --out model --set epochs=2".split(" ");
    expect(await run([...train, "--backbone", backbone], { cwd })).toMatchObject({ status: 0 });
  });

  it.each([
    ["raw text", [], "C-F1"],
    ["given spans", ["--given-spans"], "ACC"],
  ])("gets the same scores on %s as its mined output does", async (_, flags, name) => {
    await run(["mine", "gold", "--model", "model", "--out", `${name}.jsonl`, ...flags], { cwd });
    const { status, stdout } = await evaluate("gold", "--model", "model", "--json", ...flags);
    const { scores } = JSON.parse(stdout);
    expect({ status, count: scores[name].count }).toEqual({ status: 0, count: 5 });
    const against = flags.length > 0 ? ["--against", "model"] : [];
    const mined = await report(`${name}.jsonl`, ...flags, ...against);
    expect(scores).toEqual(mined.scores);
    if (against.length > 0) expect(mined.against.ARIC.all).toMatchObject({ second: scores.ARIC.f1, difference: 0 });
  });

  it("gives the same answers in workers as in one process", () => {
    const text = "I do not think we should keep animals in zoos. Cages are small, so the animals suffer.";
    const components = [{ id: "T1", start: 15, end: 45, type: "claim" }];
    const gold = jsonLines("zoos.jsonl", { id: "zoos", text, components }, tea, ice);
    const [alone, together] = ["1", "2"].map((jobs) => {
      const flags = ["--model", "essay", "--json", "--jobs", jobs, "--save", "zoos-mined.jsonl"];
      const { stdout } = argmine(["evaluate", gold, ...flags], { cwd });
      const lines = readFileSync(join(cwd, "zoos-mined.jsonl"), "utf8").trim().split("\n");
      return { report: JSON.parse(stdout), graphs: lines.map((line) => JSON.parse(line)) };
    });
    expect(together).toEqual(alone);
    expect(alone.graphs[0].components.length).toBeGreaterThan(0);
  });
});

describe("predictions that do not fit", () => {
  it("counts a missing one as an empty graph, and leaves an extra one out", async () => {
    const { status, stderr, unanswered, scores } = await report(jsonLines("part.jsonl", ice, { ...tea, id: "coffee" }));
    expect({ status, unanswered }).toEqual({ status: 0, unanswered: 1 });
    expect(scores["C-F1"]).toMatchObject({ precision: 100, recall: 40 });
    expect(stderr).toMatch(
      /^warning: .* 1 of 2 gold documents \(tea\).*\nwarning: .* 1 of 2 predictions \(coffee\).*\n$/,
    );
  });

  it("fails on one whose text differs, and scores the rest", async () => {
    const moved = json("tea", ["premise"], [], TEXTS.tea.join("\r\n"));
    const { status, stderr, unanswered, scores } = await report(
      jsonLines("moved.jsonl", moved, { ...ice, text: `${ice.text}\n` }),
    );
    expect({ status, unanswered, recall: scores["C-F1"].recall }).toEqual({ status: 1, unanswered: 1, recall: 40 });
    expect(stderr).toMatch(/^error: moved\.jsonl: the text of tea differs .* offset 22 .*line endings.*\n$/);
  });

  it("counts a given span that is lacking as a miss", async () => {
    const shifted = json("ice", ["premise", "claim"]);
    shifted.components[0].end--;
    const { stderr, scores } = await report(jsonLines("shifted.jsonl", tea, shifted), "--given-spans");
    expect(scores.ACC.classes[1]).toMatchObject({ label: "premise", support: 3, predicted: 1, recall: 100 / 3 });
    expect(stderr).toMatch(/lack: 1\..*\n.*not in the gold: 1\./);
  });

  it("names labels that the gold does not use, and keeps control characters off the terminal", async () => {
    const predictions = jsonLines("foreign.jsonl", tea, json("ice", ["Evidence\u001b[2J", "claim"]));
    const { stdout, stderr } = await evaluate("gold", "--predictions", predictions, "--given-spans");
    expect(stderr).toContain("never uses: Evidence");
    expect(stdout).toContain("Evidence");
    expect(stdout + stderr).not.toContain("\u001b");
  });
});

describe("a call that cannot be scored", () => {
  beforeAll(() => {
    jsonLines("strangers.jsonl", { ...tea, id: "tea.txt" });
    jsonLines("bare.jsonl", { id: "tea", text: tea.text });
  });

  it.each([
    ["gold --predictions strangers.jsonl", 1, "(gold: ice, tea; predictions: tea.txt)"],
    ["bare.jsonl --predictions gold", 1, "bare.jsonl: the gold has no components"],
    ["gold --predictions absent.jsonl", 1, "absent.jsonl"],
    ["gold --model ./absent", 1, "absent"],
    ["gold", 2, "--predictions"],
    ["gold --predictions gold --against gold", 2, "--given-spans"],
    ["gold --model biomed --predictions gold", 2, "cannot be used with"],
    ["gold --predictions gold --protocol news", 2, "abstrct, essays, plain"],
  ])("%s gives one line", async (call, code, words) => {
    const { status, stdout, stderr } = await evaluate(...call.split(" "));
    expect({ status, stdout }).toEqual({ status: code, stdout: "" });
    expect(stderr).toMatch(/^error: .*\n$/);
    expect(stderr).toContain(words);
  });
});
