import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { argmine } from "./command.ts";
import { draft, FIRST, OTHER, SECOND } from "./drafts.ts";
import { scratch } from "./scratch.ts";

function folderOf(files: Record<string, string>) {
  const cwd = scratch();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  return { cwd, compare: (...args: string[]) => argmine(["compare", ...args], { cwd }) };
}

test("mines two folders, of which one lies in the other, and says what it could not pair or read", () => {
  const [first, second, other] = [FIRST, SECOND, OTHER].map((marked) => draft("", marked).text);
  const { cwd, compare } = folderOf({
    "class/ana.txt": first,
    "class/ben.txt": other,
    "class/revised/garden.txt": second,
    "class/revised/broken.docx": "not a Word file",
  });
  const { status, stderr } = compare("class", "class/revised", "--jobs", "1", "--model", "essay", "--out", "out.json");
  expect([status, stderr]).toEqual([1, expect.stringMatching(/broken.docx.*\n1 pair, 1 not paired, 1 failed\n$/s)]);
  const { pairs, unpaired } = JSON.parse(readFileSync(join(cwd, "out.json"), "utf8"));
  expect(pairs).toMatchObject([{ earlier: { id: "ana", genre: "essay" }, later: { id: "garden" }, by: "likeness" }]);
  expect(pairs[0].changes.map(({ kind }) => kind)).toEqual(["added", "added", "dropped", "changed"]);
  expect(unpaired).toMatchObject({ earlier: [{ id: "ben", reason: "no-match" }], later: [] });
});

test("takes mined drafts as they are, and replaces nobody's file", () => {
  const { cwd, compare } = folderOf({
    "1.json": JSON.stringify(draft("ana", FIRST)),
    "2.json": JSON.stringify(draft("ana", SECOND)),
    "notes.txt": "My notes",
  });
  expect(compare("1.json", "2.json", "--out", "notes.txt")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--force"),
  });
  expect(compare("1.json", "2.json", "--out", "notes.txt", "--force")).toMatchObject({ status: 0, stderr: "" });
  const text = readFileSync(join(cwd, "notes.txt"), "utf8");
  expect(text).toContain("Thesis\n  Changed  I think the school should turn it into a {+vegetable+} garden {+by next");
  expect(text).toMatch(/Questions that were answered\n.*\n {2}Asked {4}What of no-opposing-view\?\n {2}Answer {3}Some/);
  expect(compare("1.json", "./1.json").stderr).toContain("are the same drafts");
  expect(compare("1.json", "2.json", "--out", "a.docx").stderr).toContain("Name a .txt or a .json file");
});
