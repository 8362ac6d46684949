import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { argmine, BIN } from "./command.ts";
import { childrenOf, hasEnded, journalled, records, startArgmine, started, trial, until } from "./processes.ts";
import { listing, scratch } from "./scratch.ts";

const RECORDS = records(Array.from({ length: 40 }, (_, n) => trial(n)));
const RESUME = ["mine", "-", "--out", "out.jsonl", "--jobs", "1", "--resume"];

test("a run that meets a full disk, Ctrl-C and kill -9 ends as an unbroken one, and leaves no worker behind", async () => {
  const cwd = scratch({ "out.jsonl": "" });

  // Files may grow to 4 kB, and the pipe stays open.
  const full = started("bash", ["-c", 'ulimit -f 4; exec "$@"', "-", process.execPath, BIN, ...RESUME], { cwd });
  full.child.stdin.write(RECORDS.slice(0, 20).join(""));
  expect([await full.status, full.stderr]).toEqual([1, expect.stringMatching(/cannot be written.*--resume to go on/)]);

  for (const [signal, count] of [
    ["SIGINT", 20],
    ["SIGKILL", 30],
  ]) {
    const run = startArgmine(RESUME, { cwd });
    run.child.stdin.write(RECORDS.slice(0, count).join(""));
    await until(() => journalled(cwd) >= count - 2);
    const workers = childrenOf(run.child.pid);
    if (signal === "SIGKILL") expect(argmine(RESUME, { cwd, input: "" }).stderr).toMatch(/another run/);
    run.child.kill(signal);
    expect([await run.status, workers.length]).toEqual([signal, 1]);
    expect(run.stderr).toMatch(signal === "SIGINT" ? /Stopped, with \d+ done.*--resume/ : /^(?!.*error)/s);
    await until(() => workers.every(hasEnded));
  }
  expect(readFileSync(join(cwd, "out.jsonl"), "utf8")).toBe("");

  const shorter = argmine(RESUME, { cwd, input: RECORDS.slice(0, 5).join("") });
  expect([shorter.status, shorter.stderr]).toEqual([2, expect.stringContaining("had a longer input")]);
  const input = RECORDS.join("");
  expect(argmine(RESUME, { cwd, input }).status).toBe(0);
  const whole = argmine(["mine", "-", "--format", "jsonl", "--jobs", "2"], { input });
  expect(readFileSync(join(cwd, "out.jsonl"), "utf8")).toBe(whole.stdout);
  expect(listing(cwd)).toEqual(["out.jsonl"]);
});
