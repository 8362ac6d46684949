import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { argmine, BIN } from "./command.ts";
import { listing, scratch } from "./scratch.ts";

const TEXT = "\uFEFF😀 Tea, we think, helps.\r\nPain\r\nfell.";
const ANN = `T4\tMajorClaim 3 6;18 24\tTea helps.
A1\tStance T4 For
T2\tPremise 26 30;32 37\tPain fell.
#1\tAnnotatorNotes T2\tcheck this
R7\tPartial-Attack Arg1:T2 Arg2:T4
A2\tUnsure R7
`;
const PAIR = { "in/tea.txt": TEXT, "in/tea.ann": ANN };

const lines = (output: string) => output.split("\n").filter(Boolean);
const documents = (stdout: string) => lines(stdout).map((line) => JSON.parse(line));
const contents = (...path: string[]) => readFileSync(join(...path), "utf8");

test("brat to JSON to brat loses nothing", () => {
  const cwd = scratch(PAIR);
  const quiet = { status: 0, stdout: "", stderr: "" };
  expect(argmine(["convert", "in", "--out", "new/folder/tea.json"], { cwd })).toEqual(quiet);
  expect(argmine(["convert", "new/folder/tea.json", "--format", "brat", "--out", "back"], { cwd })).toEqual(quiet);
  expect(listing(join(cwd, "back"))).toEqual(["annotation.conf", "tea.ann", "tea.txt"]);
  expect(contents(cwd, "back/tea.txt")).toBe(TEXT);
  expect(contents(cwd, "back/tea.ann")).toBe(ANN);
  expect(contents(cwd, "back/annotation.conf")).toMatch(
    /\[entities\]\nMajorClaim\nPremise\n.*\nPartial-Attack\tArg1:.*\nStance\tArg:MajorClaim, Value:For\n/s,
  );
});

test("the default is a tree", () => {
  const { stdout } = argmine(["convert", "in/tea.ann"], { cwd: scratch(PAIR) });
  expect(stdout).toMatch(/major-claim T4, Stance: For\n {2}“Tea … helps.”\n {2}└─ attack from premise T2\n/);
});

test("JSON is an object for one document and an array for several", () => {
  const cwd = scratch({ "a.txt": "A.", "b.txt": "", "c.txt": "C." });
  expect(JSON.parse(argmine(["convert", "a.txt", "-f", "json"], { cwd }).stdout).id).toBe("a");
  expect(JSON.parse(argmine(["convert", ".", "-f", "json"], { cwd }).stdout)).toMatchObject([
    { text: "A." },
    { text: "" },
    { text: "C." },
  ]);
});

describe("inputs", () => {
  test("globs, folders, pairs and standard input give each document once", () => {
    const cwd = scratch({ ...PAIR, "in/annotation.conf": "", "more/Tea.txt": "Ice.", "more/[1] a.txt": "Gin." });
    const args = ["convert", "in/*", "in/tea.txt", "-", "more/[1] a.txt", "more", "-f", "jsonl"];
    const { status, stdout } = argmine(args, { cwd, input: "Rum." });
    expect(status).toBe(0);
    expect(documents(stdout).map(({ id }) => id)).toEqual(["tea", "stdin", "[1] a", "Tea-2"]);
  });

  test("one run can be piped into another", () => {
    const { stdout } = argmine(["convert", "in", "-f", "jsonl"], { cwd: scratch(PAIR) });
    const piped = argmine(["convert", "-", "-f", "jsonl"], { input: stdout });
    expect(documents(piped.stdout)).toEqual(documents(stdout));
  });

  test("a byte order mark decides the encoding, and text that is not UTF-8 gets a warning", () => {
    const cwd = scratch({
      "a.txt": "\uFEFFCafé",
      "b.txt": Buffer.from("\uFEFFCafé", "utf16le"),
      "c.txt": Buffer.from("Café", "latin1"),
    });
    const { stdout, stderr } = argmine(["convert", ".", "-f", "jsonl"], { cwd });
    expect(documents(stdout).map(({ text }) => text)).toEqual(["Café", "Café", "Café"]);
    expect(lines(stderr)).toEqual([expect.stringMatching(/c\.txt: .*UTF-8/), expect.stringMatching(/^3 read/)]);
  });

  test("each bad file gets one line, and the rest is written", () => {
    const cwd = scratch({
      "photo.txt": "PNG\0\0",
      "long.txt": "a".repeat(1_000_001),
      "huge.txt": "",
      "ok.txt": "Tea.",
    });
    truncateSync(join(cwd, "huge.txt"), 3_000_004);
    const inputs = ["gone.txt", "gone.ann", "*.doc", "photo.txt", "long.txt", "huge.txt", "ok.txt"];
    const { status, stdout, stderr } = argmine(["convert", ...inputs, "-f", "jsonl"], { cwd });
    expect(status).toBe(1);
    expect(documents(stdout)).toMatchObject([{ id: "ok" }]);
    expect(lines(stderr)).toEqual(
      [
        /gone\.txt: no such/,
        /gone\.ann: no such/,
        /\*\.doc: no file/,
        /photo\.txt: a binary/,
        /long\.txt: over/,
        /huge\.txt: over/,
        /^1 read, .* 6 failed$/,
      ].map((message) => expect.stringMatching(message)),
    );
  });
});

describe("output", () => {
  test.each([
    [["in/tea.txt", "--out", "in/../in/tea.txt"]],
    [["in/tea.txt", "--format", "json", "--out", "link/tea.ann"]],
    [["in", "--format", "brat", "--out", "link"]],
  ])("%j would replace an input, and is refused", (args) => {
    const cwd = scratch(PAIR);
    symlinkSync("in", join(cwd, "link"));
    const { status, stderr } = argmine(["convert", ...args], { cwd });
    expect([status, lines(stderr)]).toEqual([2, [expect.stringMatching(/input/)]]);
    expect(readdirSync(join(cwd, "in")).map((name) => contents(cwd, "in", name))).toEqual([ANN, TEXT]);
  });

  test("an old file stays if nothing was read, and passes on its permissions if something was", () => {
    const cwd = scratch({ "bad.txt": "\0", "ok.txt": "Tea." });
    writeFileSync(join(cwd, "out.json"), "old", { mode: 0o600 });
    expect(argmine(["convert", "bad.txt", "--out", "out.json", "--force"], { cwd }).status).toBe(1);
    expect(contents(cwd, "out.json")).toBe("old");
    argmine(["convert", "ok.txt", "--out", "out.json", "--force"], { cwd });
    expect(JSON.parse(contents(cwd, "out.json")).text).toBe("Tea.");
    expect(statSync(join(cwd, "out.json")).mode & 0o777).toBe(0o600);
    expect(listing(cwd)).toEqual(["bad.txt", "ok.txt", "out.json"]);
  });

  test("a place that cannot be written fails before any input is read", () => {
    const { status, stderr } = argmine(["convert", "a.txt", "--out", "a.txt/out.json"], {
      cwd: scratch({ "a.txt": "\0" }),
    });
    expect([status, lines(stderr)]).toEqual([1, [expect.stringMatching(/a\.txt\/out\.json: cannot be written/)]]);
  });

  test("standard output that runs out of room in its last write is a failure", () => {
    const script = 'ulimit -f 1; exec "$@" > out.json';
    const args = ["-c", script, "-", process.execPath, BIN, "convert", "a.txt", "-f", "jsonl"];
    const { status, stderr } = spawnSync("bash", args, { cwd: scratch({ "a.txt": "Tea. ".repeat(300) }) });
    expect([status, lines(String(stderr))]).toEqual([1, [expect.stringMatching(/standard output cannot be written/)]]);
  });

  test("a closed pipe ends the run quietly", async () => {
    const cwd = scratch({ "a.txt": "Tea. ".repeat(199_000), "b.txt": "Ice. ".repeat(199_000) });
    const child = spawn(process.execPath, [BIN, "convert", ".", "-f", "jsonl"], { cwd });
    child.stdout.once("data", () => child.stdout.destroy());
    const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
    expect([status, stderr]).toEqual([0, []]);
  });
});

test.each([
  [["convert", "a.txt", "--frmat", "json"], /--frmat.*Did you mean --format\?.*argmine convert --help/],
  [["conver"], /conver.*Did you mean convert\?/],
  [["convert"], /missing required argument/],
  [["convert", "a.txt", "--format", "yaml"], /"yaml" is not a format.*tree, .*json/],
  [["convert", "a.txt", "--out", "a.yaml"], /a\.yaml.*--format/],
  [["convert", "a.txt", "--format", "brat"], /--out DIR/],
  [["convert", "a.txt", "--out", "."], /this is a folder/],
])("%j is a wrong call", (args, message) => {
  const { status, stdout, stderr } = argmine(args, { cwd: scratch({ "a.txt": "Tea." }) });
  expect([status, stdout, lines(stderr)]).toEqual([2, "", [expect.stringMatching(message)]]);
});
