import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { argmine } from "./command.ts";
import { scratch } from "./scratch.ts";
import { spawnServer } from "./serving.ts";

const text = "Pain scores were lower with tea than with placebo (p = 0.01). Tea is an effective treatment for pain.";

test("a correction survives a killed server, exports to brat, and is learned by a model that can be served", async () => {
  const workspace = scratch();
  const first = await spawnServer(["--workspace", workspace]);
  const { json: mined } = await first.call("POST /api/documents", { text, title: "Tea" });
  expect(mined.document.components.map(({ type }) => type)).toEqual(["premise", "claim"]);
  const corrected = await first.edit(mined, { kind: "retype-component", id: "C2", type: "major-claim" });
  const { revision } = await first.edit(corrected, { kind: "delete-component", id: "C1" });
  first.child.kill("SIGKILL");
  await once(first.child, "exit");

  const second = await spawnServer(["--workspace", workspace]);
  expect((await second.call("POST /api/documents/tea/undo", { revision })).json.document).toEqual(corrected.document);
  const corpus = scratch(unzipSync((await second.call("GET /api/download?format=brat&corrected=true")).bytes));
  expect(readFileSync(join(corpus, "tea.ann"), "utf8")).toMatch(/T2\tmajor-claim .*\nA1\tCorrected T2\n/);

  const out = join(scratch(), "ours");
  const training = argmine(["train", "corrections", "--from", "biomed", "--train", corpus, "--out", out]);
  expect(training.status, training.stderr).toBe(0);
  expect(readFileSync(join(out, "README.md"), "utf8")).toMatch(
    /training documents themselves.*keeps the curves.*still hold/s,
  );

  const third = await spawnServer(["--workspace", workspace, "--model", out]);
  const { json: learned } = await third.call("POST /api/mine", { text, model: "ours" });
  expect(learned.model.name).toBe("ours");
  expect(learned.components.map(({ type }) => type)).toEqual(["premise", "major-claim"]);
  expect(learned.sentences.map(({ role }) => role)).toEqual(mined.document.sentences.map(({ role }) => role));

  third.child.kill("SIGINT");
  expect(await once(third.child, "exit")).toEqual([0, null]);
  expect(readdirSync(workspace)).toEqual(["tea.argmine.json"]);
});

test("another host without a token is a wrong call", () => {
  const { status, stdout, stderr } = argmine(["serve", "--host", "0.0.0.0", "--no-open"], { env: {} });
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/^error: .*needs a token.*\n$/);
});
