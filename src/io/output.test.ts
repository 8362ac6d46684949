import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listing, scratch } from "../../test/scratch.ts";
import { graph } from "../../test/writing.ts";
import { FORMAT_NAMES, writerFor } from "../formats/writers.ts";
import { Notices } from "./notices.ts";
import { openOutput } from "./output.ts";

async function* two() {
  yield graph(["Tea."]);
  yield graph(["Ice."], [], { id: "ice" });
}

async function write(format, path, documents, inputs = []) {
  const options = { inputs, width: 100, notices: new Notices(), fail: expect.unreachable, force: true };
  const output = await openOutput(writerFor(format, path), path, options);
  await output.write(documents).finally(output.close);
}

test.each([
  ["Review.XLSX", "xlsx"],
  ["a.xaif.json", "xaif"],
  ["a.v2.json", "json"],
  ["a.gv", "dot"],
  ["a.md", "markdown"],
])("%s is written as %s", (path, name) => expect(writerFor(undefined, path).name).toBe(name));

test("a format of graphs is one file, or a file for each document where the path is a folder's", async () => {
  const folder = scratch({ "old.d/keep": "" });
  for (const name of ["all.json", "new", "old.d"]) await write("aif", join(folder, name), two());
  expect(listing(folder)).toEqual(
    ["all.json", "new", "new/ice.json", "new/tea.json", "old.d", "old.d/ice.json", "old.d/keep", "old.d/tea.json"].map(
      (path) => join(path),
    ),
  );
});

test("a folder is refused only if it holds inputs of the kind that would be written", async () => {
  const folder = scratch({ "tea.md": "Tea." });
  const inputs = [join(folder, "tea.md")];
  await expect(write("markdown", folder, two(), inputs)).rejects.toThrow(/holds inputs/);
  await write("dot", folder, two(), inputs);
  expect(listing(folder)).toEqual(["ice.dot", "tea.dot", "tea.md"]);
});

test.each(FORMAT_NAMES.split(", ").filter((name) => name !== "brat"))(
  "%s leaves the old file if no document comes, or if the run breaks",
  async (format) => {
    const folder = scratch({ "out.x": "old" });
    const fault = new Error("broken");
    async function* broken() {
      if (format === "docx") yield graph(["Tea."]);
      else yield* two();
      throw fault;
    }
    await write(format, join(folder, "out.x"), (async function* () {})());
    await expect(write(format, join(folder, "out.x"), broken())).rejects.toBe(fault);
    expect([readdirSync(folder), readFileSync(join(folder, "out.x"), "utf8")]).toEqual([["out.x"], "old"]);
  },
);
