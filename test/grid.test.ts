import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { tryLock } from "../src/io/lock.ts";
import { argmine, BIN } from "./command.ts";

const cwd = mkdtempSync(join(tmpdir(), "argmine-grid-"));
afterAll(() => rmSync(cwd, { recursive: true }));

const write = (name, ...values) => writeFileSync(join(cwd, name), values.map((one) => JSON.stringify(one)).join("\n"));
const read = (...path) => readFileSync(join(cwd, ...path), "utf8");

/** A premise that supports a claim. */
function trial(cure, ill) {
  const premise = `Less ${ill} was seen with ${cure}.`;
  const text = `${premise} So ${cure} helps.`;
  const components = [
    { id: "T1", start: 0, end: premise.length, type: "premise" },
    { id: "T2", start: premise.length + 1, end: text.length, type: "claim" },
  ];
  return { id: cure, text, components, relations: [{ from: "T1", to: "T2", type: "support" }] };
}

const backbone = fileURLToPath(new URL("fixtures/tiny-bert", import.meta.url));
const task = { label: "all", recipe: "one-pass", set: { epochs: 1 }, measures: ["ACC"] };
const call = (line) => ["grid", ...line.split(" "), "--backbone", backbone, "--set", "width=16"];
const grid = (line) => argmine(call(line), { cwd });

beforeAll(() => {
  write("train.jsonl", trial("tea", "cough"), trial("ice", "pain"), trial("rest", "fever"));
  write("test.jsonl", trial("salt", "cramp"));
});

describe("argmine grid", { timeout: 300_000 }, () => {
  const DATA = "--train train.jsonl --test salt=test.jsonl --out out";
  let first: ReturnType<typeof grid>;
  beforeAll(() => {
    const measures = ["ACC", "paths", "rightPath:ACC", "wrongPath:ACC"];
    const sweep = { setting: "lambda", values: [0.3, 0.7] };
    write("sweep.json", { tasks: [{ ...task, measures }], sweep, baseline: 0.7, seeds: [1] });
    first = grid(`sweep.json ${DATA} --json`);
  }, 300_000);

  it("tabulates what evaluate says of each run's predictions, and keeps no weights", () => {
    expect(first).toMatchObject({ status: 0, stderr: expect.stringContaining("0 of 2 runs") });
    const { columns, plot } = JSON.parse(first.stdout);
    const [ours, theirs] = columns[0].rows.map(({ runs }) => {
      const files = readdirSync(join(cwd, "out/runs", runs[0]));
      expect(files).not.toContain("model");
      return join(
        "out/runs",
        runs[0],
        files.find((file) => file.endsWith("-spans.jsonl")),
      );
    });
    const evaluate = ["evaluate", "test.jsonl", "--given-spans", "--json", "--predictions", ours, "--against", theirs];
    const { scores, analyses, against } = JSON.parse(argmine(evaluate, { cwd }).stdout);
    const { all, rightPath, wrongPath } = against.ACC;
    expect(columns.map(({ rows }) => rows[0].mean)).toEqual([
      scores.ACC.f1,
      analyses.paths.all.percent,
      rightPath?.difference,
      wrongPath?.difference,
    ]);
    expect(columns[0].rows[0].against).toEqual({ pairs: 1, difference: all.difference });
    expect(read(plot)).toContain(">lambda</text>");
  });

  it("leaves a plot that somebody has changed", () => {
    writeFileSync(join(cwd, "out/sweep.svg"), "retouched");
    const { status, stderr } = grid(`sweep.json ${DATA}`);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: out.sweep.svg: it has been changed.*--force/)]);
  });

  it("shares runs between grids, and goes on past a run that fails", () => {
    // The run of seed 1 is the sweep's baseline. A file stands where the folder of seed 2 should be.
    const [shared] = JSON.parse(first.stdout).columns[0].rows[1].runs;
    writeFileSync(join(cwd, "out/runs", shared.replace(/1$/, "2")), "");
    write("plain.json", { title: "Plain", tasks: [task], rows: [{ label: "full" }] });
    const { status, stdout, stderr } = grid(`plain.json ${DATA} --seeds 1,2,3`);
    expect(status).toBe(1);
    expect(stderr).toMatch(/^1 of 3 runs .*\nrun 2\/3: .*\nerror: the run all, full, seed 2 failed .*\nrun 3\/3: /);
    expect(stdout).toMatch(/^all, ACC\n +salt\n {2}full +\d+\.\d\d ± \d+\.\d\d \(2 of 3\)\n$/m);
  });

  it("takes its child with it when killed, and resumes from the checkpoint", async () => {
    const line = `plain.json ${DATA} --seeds 1 --keep-models --set epochs=12 --set checkpointSeconds=0`;
    const parent = spawn(process.execPath, [BIN, ...call(line)], { cwd });
    let said = "";
    parent.stderr.on("data", (chunk) => {
      said += chunk;
      if (/epoch 2\/12 {2}loss/.test(said)) parent.kill("SIGKILL");
    });
    // The child writes to the same pipe, so this waits for both.
    await once(parent, "close");
    expect(said).not.toContain("epoch 12/12");

    const { status, stdout, stderr } = grid(line);
    expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringContaining("resuming at step") });
    expect(stdout).toContain("of one seed, so with no spread and no test");
    const [run] = JSON.parse(read("out/plain.results.json")).columns[0].rows[0].runs;
    const kept = readdirSync(join(cwd, "out/runs", run, "model"));
    expect([kept.includes("model.json"), kept.includes("checkpoint.safetensors")]).toEqual([true, false]);
  });

  it("checks the last cell before it starts the first", () => {
    write("bad.json", { tasks: [task], sweep: { setting: "lambda", values: [0.5, 2] } });
    const { status, stderr } = grid("bad.json --train train.jsonl --test test.jsonl --out never");
    expect({ status, started: existsSync(join(cwd, "never")) }).toEqual({ status: 2, started: false });
    expect(stderr).toMatch(/^error: bad, task all, row 2: lambda cannot be .*\n$/);
  });

  it("keeps out of a folder in which another grid is at work", async () => {
    mkdirSync(join(cwd, "busy"));
    onTestFinished(await tryLock(join(cwd, "busy/.argmine.lock")));
    const { status, stderr } = grid("sweep.json --train train.jsonl --test test.jsonl --out busy");
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining("another run of argmine") });
  });
});

it("cross-validates, pools what evaluate would, and resumes", { timeout: 300_000 }, () => {
  const trials = [trial("tea", "cough"), trial("ice", "pain"), trial("rest", "fever"), trial("salt", "cramp")];
  write("small.jsonl", ...trials);
  const line = "cross-validate one-pass --train small.jsonl --folds 2 --out folds --set width=16 --set epochs=1";
  const run = (...flags) => argmine([...line.split(" "), "--backbone", backbone, ...flags], { cwd });
  const { folds, scores } = JSON.parse(run("--json").stdout);
  expect(folds.flatMap(({ documents }) => documents).sort()).toEqual(["ice", "rest", "salt", "tea"]);
  const ACC = scores.find(({ name }) => name === "ACC");
  expect(ACC.mean).toBe((ACC.values[0] + ACC.values[1]) / 2);
  const evaluate = "evaluate small.jsonl --predictions folds/predictions-spans.jsonl --given-spans --json";
  const { f1, count, confusion } = JSON.parse(argmine(evaluate.split(" "), { cwd }).stdout).scores.ACC;
  expect(ACC.pooled).toMatchObject({ f1, count, confusion });

  const { status, stdout, stderr } = run();
  expect({ status, stderr }).toEqual({ status: 0, stderr: "2 of 2 runs are finished already in folds\n" });
  expect(stdout).toMatch(/^From raw text\n.*\n {2}C-F1 +\d+\.\d\d ± \d+\.\d\d +\d+\.\d\d /m);
});
