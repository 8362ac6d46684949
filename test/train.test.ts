import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { argmine, BIN } from "./command.ts";
import { bratFiles, TRIALS } from "./corpus.ts";
import { run } from "./in-process.ts";
import { scratch } from "./scratch.ts";
import { fixture } from "./training.ts";

const settings = ["width=16", "epochs=12", "devEvery=3", "batchSize=3", "averaging=0.2", "checkpointSeconds=0"].flatMap(
  (one) => ["--set", one],
);
const command = (out, ...more) => [
  ...["train", "one-pass", "--train", "corpus", "--dev", "corpus", "--backbone", fixture("tiny-bert"), "--out", out],
  ...settings,
  ...more,
];

it("ends with the weights and the log of an unbroken run after kill -9, and with others for another seed", async () => {
  const cwd = scratch(bratFiles(TRIALS));
  const read = (out, file) => readFileSync(join(cwd, out, file), "latin1");
  const whole = argmine(command("whole"), { cwd });
  expect(whole).toMatchObject({ status: 0, stdout: expect.stringMatching(/^whole: epoch \d+, int8, dev ACC /) });
  expect(whole.stderr).toMatch(/step 1\/24 {2}loss [\d.]+ {2}\d+ \w+ left/);

  const child = spawn(process.execPath, [BIN, ...command("broken")], { cwd });
  child.stderr.on("data", (chunk) => String(chunk).includes("epoch 3/12  loss") && child.kill("SIGKILL"));
  expect((await once(child, "exit"))[1]).toBe("SIGKILL");
  const resumed = argmine(command("broken", "--resume"), { cwd });
  expect(resumed).toMatchObject({ status: 0, stderr: expect.stringMatching(/resuming at step [1-9]\d* of 24/) });
  expect(read("broken", "weights.safetensors") === read("whole", "weights.safetensors")).toBe(true);
  const timeless = (out) => read(out, "log.jsonl").replace(/"seconds":\d+/g, "");
  expect(timeless("broken")).toBe(timeless("whole"));

  argmine(command("other", "--seed", "2"), { cwd });
  expect(read("other", "weights.safetensors") === read("whole", "weights.safetensors")).toBe(false);
});

it.each([
  [["--set", "epoch=2"], /no setting named epoch/],
  [["--seed", "x"], /--seed.*whole number/],
  [["--from", "biomed"], /--from.*--backbone/],
])("refuses %s in one line", async (more, message) => {
  const { status, stderr } = await run(command("out", ...more), { cwd: scratch(bratFiles(TRIALS)) });
  expect([status, stderr.trim().split("\n")]).toEqual([2, [expect.stringMatching(message)]]);
});
