import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { ArgmineError } from "../errors.ts";
import { writeAtomically } from "./atomic-file.ts";

let folder = "";
let path = "";
beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), "argmine-"));
  path = join(folder, "file");
});
afterEach(() => fs.rmSync(folder, { recursive: true }));

function* failing(error) {
  yield "half";
  throw error;
}

/** Starts a process that is in the middle of writing `path`. */
async function stuckWriter() {
  const script = `
    import { writeAtomically } from ${JSON.stringify(new URL("./atomic-file.ts", import.meta.url).href)};
    await writeAtomically(${JSON.stringify(path)}, (async function* () {
      yield Buffer.from("half");
      console.log("writing");
      await new Promise((resume) => process.stdin.on("end", resume).resume());
    })());`;
  const child = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script]);
  await once(child.stdout, "data");
  return child;
}

test("makes the folders and joins text and bytes", async () => {
  await writeAtomically(join(folder, "a/b/c"), ["né", Uint8Array.of(33)]);
  expect(fs.readFileSync(join(folder, "a/b/c"), "utf8")).toBe("né!");
  expect(fs.readdirSync(join(folder, "a/b"))).toEqual(["c"]);
});

test("a failure keeps the old file and leaves nothing else", async () => {
  await writeAtomically(path, ["old"]);
  const refusal = Object.assign(new Error("no room, write"), { syscall: "write" });
  await expect(writeAtomically(path, failing(refusal))).rejects.toMatchObject({
    code: "write-failed",
    message: expect.stringContaining(`${path}: cannot be written (no room)`),
  });
  const ours = new ArgmineError("download-failed", { problem: "cut", fix: "Again." });
  await expect(writeAtomically(path, failing(ours))).rejects.toBe(ours);
  expect(fs.readFileSync(path, "utf8")).toBe("old");
  expect(fs.readdirSync(folder)).toEqual(["file"]);
});

test("refuses a folder as the file, and a file as the folder", async () => {
  await writeAtomically(path, ["old"]);
  await expect(writeAtomically(folder, ["x"])).rejects.toMatchObject({ code: "write-failed" });
  await expect(writeAtomically(join(path, "x"), ["x"])).rejects.toMatchObject({ code: "write-failed" });
});

test("of writes at the same time, one wins whole", async () => {
  await Promise.all(["a", "b", "c"].map((letter) => writeAtomically(path, Array(50).fill(letter))));
  expect(fs.readFileSync(path, "utf8")).toMatch(/^(.)\1{49}$/);
});

test.skipIf(process.platform === "win32")("writes through a link, and keeps a private file private", async () => {
  fs.writeFileSync(path, "old", { mode: 0o600 });
  fs.symlinkSync(path, join(folder, "link"));
  await writeAtomically(join(folder, "link"), ["new"]);
  expect(fs.readFileSync(path, "utf8")).toBe("new");
  expect(fs.statSync(path).mode & 0o777).toBe(0o600);
});

test("removes what a killed writer left", async () => {
  const child = await stuckWriter();
  child.kill("SIGKILL");
  await once(child, "exit");
  expect(fs.readdirSync(folder)).toEqual([expect.stringMatching(/\.tmp$/)]);
  await writeAtomically(path, ["new"]);
  expect(fs.readdirSync(folder)).toEqual(["file"]);
});

test("lets a living writer finish", async () => {
  const child = await stuckWriter();
  await writeAtomically(path, ["new"]);
  child.stdin.end();
  await once(child, "exit");
  expect(fs.readFileSync(path, "utf8")).toBe("half");
});

test("removes another machine's temporary file only once it is old", async () => {
  const [old, fresh] = ["1", "2"].map((pid) => `.argmine-00000000-${pid}-000000000000.tmp`);
  for (const name of [old, fresh, "notes.tmp"]) fs.writeFileSync(join(folder, name), "");
  for (const name of [old, "notes.tmp"]) fs.utimesSync(join(folder, name), 1, 1);
  await writeAtomically(path, []);
  expect(fs.readdirSync(folder).sort()).toEqual([fresh, "file", "notes.tmp"]);
});
