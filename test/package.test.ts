import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { scratch } from "./scratch.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

const SCRIPT = `
  import * as argmine from "argmine";
  const warnings = [];
  const miner = await argmine.loadMiner({ onWarning: (message) => warnings.push(message) });
  const mined = await miner.mine("Pain scores were lower with tea than with placebo (p = 0.01). Tea is an effective treatment for pain.");
  await argmine.writeDocuments([mined], "report.html");
  console.log(JSON.stringify({ exports: Object.keys(argmine), warnings, relations: mined.relations }));
`;

it("packs under 100 MB, and mines outside the checkout where the native runtime did not install", () => {
  const project = scratch();
  const pack = ["pack", "--ignore-scripts", "--json", "--pack-destination", project];
  const [{ filename, size }] = JSON.parse(
    execFileSync("npm", pack, { cwd: ROOT, encoding: "utf8", stdio: "pipe" }).replace(/^[^[]*/, ""),
  );
  expect(size).toBeLessThan(100e6);

  const installed = join(project, "node_modules", "argmine");
  mkdirSync(installed, { recursive: true });
  execFileSync("tar", ["-xzf", join(project, filename), "-C", installed, "--strip-components=1"]);
  for (const name of readdirSync(join(ROOT, "node_modules"))) {
    if (name !== "onnxruntime-node") symlinkSync(join(ROOT, "node_modules", name), join(project, "node_modules", name));
  }

  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module"], {
    cwd: project,
    input: SCRIPT,
    encoding: "utf8",
  });
  expect(stderr).toBe("");
  expect(JSON.parse(stdout)).toEqual({
    exports: expect.arrayContaining(["ArgmineError", "loadMiner"]),
    warnings: [expect.stringContaining("ONNXRUNTIME_NODE_INSTALL=skip")],
    relations: [expect.objectContaining({ from: "C1", to: "C2", type: "support" })],
  });
  expect(readFileSync(join(project, "report.html"), "utf8")).toMatch(/^<!doctype html>.*<\/html>\n$/s);
});
