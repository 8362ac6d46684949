import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { run } from "./in-process.ts";
import { scratch } from "./scratch.ts";

test("from a sample, through three annotators, to a corpus that is scored with a label map", async () => {
  const abstracts = ["tea kettle brew", "tea brew cup", "tea kettle cup", "ice glacier melt", "ice melt snow", ""];
  const rows = abstracts.map((words, n) => `${n + 1},${words && `We saw ${words}. So ${words} matters.`}`);
  const cwd = scratch({ "export.csv": ["pmid,abstract", ...rows].join("\n") });
  const sample = await run("sample export.csv -n 4 --topics 2 --json --out sheet.sentences.csv".split(" "), { cwd });
  expect(sample.stderr).toMatch(/^warning: 6: it has no text/);
  expect(JSON.parse(sample.stdout).topics).toMatchObject([
    { documents: 3, chosen: { length: 2 }, words: expect.arrayContaining(["tea"]) },
    { documents: 2, chosen: { length: 2 }, words: expect.arrayContaining(["ice"]) },
  ]);

  const sheet = readFileSync(`${cwd}/sheet.sentences.csv`, "utf8");
  const filled = (first: string, second: string) =>
    sheet.replace(/(,1,.*),,/g, `$1,${first},`).replace(/(,2,.*),,/g, `$1,${second},`);
  const home = scratch({
    "a.csv": filled("result", "conclusion"),
    "b.csv": filled("Results", "result"),
    "c.csv": filled("result", "Conclusion"),
    "claims.csv": filled("non-claim", "claim"),
  });
  const agreed = await run("agree a.csv b.csv c.csv --out merged.csv".split(" "), { cwd: home });
  expect(agreed).toMatchObject({ status: 0, stderr: "" });
  expect(agreed.stdout).toMatch(
    /^Fleiss' kappa: 0\.250 on 8 sentences.*Disagreements: 4\n.*b: result, c: conclusion -> conclusion/s,
  );
  expect(readFileSync(`${home}/merged.csv`, "utf8")).toBe(filled("result", "conclusion"));

  const scored = await run("evaluate claims.csv --predictions merged.csv --map conclusion=claim --json".split(" "), {
    cwd: home,
  });
  expect(JSON.parse(scored.stdout)).toMatchObject({
    map: { conclusion: "claim", result: "non-claim" },
    scores: { "claim-class": { f1: 100 }, "claim-mean": { f1: 100 } },
  });
});
