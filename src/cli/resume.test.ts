import { appendFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { beforeEach, expect, type MockInstance, test, vi } from "vitest";
import { listing, scratch } from "../../test/scratch.ts";
import { graph } from "../../test/writing.ts";
import { ArgmineError } from "../errors.ts";
import { WRITERS } from "../formats/writers.ts";
import { runDocuments } from "./run-documents.ts";

const ROWS = ["Tea", "Ice", "Tea", "Milk", "Rice", "Salt"].map(
  (food) => `${food},10.1000/${food},"${food} helps.\nSo."`,
);
const TABLE = `Title,DOI,Abstract\n${ROWS.join("\n")}\n`;

let stderr: MockInstance;
beforeEach(() => {
  stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  return () => {
    stderr.mockRestore();
    process.exitCode = 0;
  };
});

/** A run with work of its own, which fails on Ice and breaks off at `breakAt`. It gives what it mined and said. */
async function run(folder, out, { breakAt, resume, model, ...flags } = {}) {
  const mined = [];
  const mine = async ({ id, meta, text, flags }) => {
    if (meta.title === breakAt) throw new ArgmineError("worker-failed", { problem: "broken", fix: "Mend it." });
    mined.push(meta.title);
    if (meta.title === "Ice") throw new Error("too cold");
    return graph(text.split("\n"), ["2 support 1 0.5"], { id, meta, flags });
  };
  stderr.mockClear();
  const mining = { start: async () => ({ window: () => 1, mine }), resume, model };
  await runDocuments([join(folder, "a.csv")], { out: join(folder, out), ...flags }, { annotations: "none", mining });
  return { mined, said: stderr.mock.calls.flat() };
}

/** A workbook's archive holds the time at which it was made. */
function contentOf(path) {
  if (statSync(path).isDirectory()) return listing(path).map((name) => [name, contentOf(join(path, name))]);
  const bytes = readFileSync(path);
  if (bytes.toString("latin1", 0, 2) !== "PK") return bytes.toString();
  return Object.values(unzipSync(bytes)).map((part) => Buffer.from(part).toString());
}

const OUTPUTS = WRITERS.flatMap(({ name, file, folder, marksOriginals }) => [
  ...(file ? [[name, marksOriginals ? ".zip" : ".out"]] : []),
  ...(folder ? [[name, ""]] : []),
]);

test.each(OUTPUTS)("a resumed run writes what an unbroken one does: %s%s", async (format, ending) => {
  const folder = scratch({ "a.csv": TABLE });
  const whole = await run(folder, `whole${ending}`, { format });
  await expect(run(folder, `out${ending}`, { format, breakAt: "Rice" })).rejects.toThrow(/broken.*--resume/);
  const resumed = await run(folder, `out${ending}`, { format, resume: true });
  expect(resumed).toEqual({ mined: ["Rice", "Salt"], said: whole.said });
  expect(contentOf(join(folder, `out${ending}`))).toEqual(contentOf(join(folder, `whole${ending}`)));
  expect(listing(folder).filter((path) => !path.includes("/"))).toEqual(["a.csv", `out${ending}`, `whole${ending}`]);
});

test("an earlier output outlives a broken run, and a line that was cut short costs only its document", async () => {
  const folder = scratch({ "a.csv": TABLE });
  await run(folder, "out.jsonl", { format: "tree" });
  const earlier = contentOf(join(folder, "out.jsonl"));
  const journal = join(folder, ".out.jsonl.journal");
  await expect(run(folder, "out.jsonl", { breakAt: "Rice" })).rejects.toThrow();
  expect(contentOf(join(folder, "out.jsonl"))).toBe(earlier);
  writeFileSync(journal, readFileSync(journal).subarray(0, -20));
  await expect(run(folder, "out.jsonl", { breakAt: "Salt", resume: true })).rejects.toThrow();
  // As when two runs have resumed at once.
  appendFileSync(journal, `${readFileSync(journal, "utf8").split("\n").at(-2)}\n\0\0\0`);
  expect((await run(folder, "out.jsonl", { resume: true })).mined).toEqual(["Salt"]);
  await run(folder, "whole.jsonl");
  expect(contentOf(join(folder, "out.jsonl"))).toEqual(contentOf(join(folder, "whole.jsonl")));
});

test("it refuses another input, model, option or version, and can still be resumed after that", async () => {
  const folder = scratch({ "a.csv": TABLE, "other/model.json": retrained() });
  const resume = (options) => run(folder, "out.jsonl", { resume: true, ...options });
  await expect(run(folder, "out.jsonl", { breakAt: "Rice" })).rejects.toThrow();
  await expect(resume({ model: [join(folder, "other")] })).rejects.toThrow("used another model");
  await expect(resume({ format: "json" })).rejects.toThrow("had --format jsonl");
  await expect(resume({ textColumn: "Title" })).rejects.toThrow("had no --text-column");
  for (const [name, from, to, why] of [
    ["a.csv", "Salt helps", "Salt harms", "had another input"],
    [".out.jsonl.journal", '"argmineJournal":1', '"argmineJournal":2', "later version"],
  ]) {
    const before = readFileSync(join(folder, name), "utf8");
    writeFileSync(join(folder, name), before.replace(from, to));
    await expect(resume()).rejects.toMatchObject({ code: "usage", message: expect.stringContaining(why) });
    writeFileSync(join(folder, name), before);
  }
  expect((await resume()).mined).toEqual(["Rice", "Salt"]);
});

test("a record that is now read differently is mined again, with those after it", async () => {
  const folder = scratch({ "a.csv": TABLE });
  const journal = join(folder, ".out.jsonl.journal");
  await expect(run(folder, "out.jsonl", { breakAt: "Salt" })).rejects.toThrow();
  writeFileSync(journal, readFileSync(journal, "utf8").replace('"n":3,"of":"', '"n":3,"of":"0'));
  expect((await run(folder, "out.jsonl", { resume: true })).mined).toEqual(["Milk", "Rice", "Salt"]);
  await run(folder, "whole.jsonl");
  expect(contentOf(join(folder, "out.jsonl"))).toEqual(contentOf(join(folder, "whole.jsonl")));
});

function retrained() {
  const info = JSON.parse(readFileSync(new URL("../../models/biomed/model.json", import.meta.url), "utf8"));
  return JSON.stringify({ ...info, files: { ...info.files, "weights.safetensors": "0".repeat(64) } });
}

test("a forgotten --resume loses nothing, and one with nothing to resume starts from the beginning", async () => {
  const folder = scratch({ "a.csv": TABLE });
  await expect(run(folder, "out.jsonl", { breakAt: "Salt" })).rejects.toThrow();
  await expect(run(folder, "out.jsonl", { breakAt: "Milk" })).rejects.toThrow();
  expect(stderr.mock.calls[0][0]).toMatch(/starting afresh.*--resume/);
  expect((await run(folder, "out.jsonl", { resume: true })).mined).toEqual(["Salt"]);
  expect(listing(folder).filter((path) => !path.includes("/"))).toEqual(["a.csv", "out.jsonl"]);
  const again = await run(folder, "out.jsonl", { resume: true });
  expect([again.mined.length, again.said[0]]).toEqual([6, expect.stringContaining("no unfinished run")]);
});
