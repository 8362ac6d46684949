import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { loadFailure } from "./native-package.ts";

const refused = (words) => Object.assign(new Error(words), { code: "ERR_DLOPEN_FAILED" });
const absent = Object.assign(new Error("Cannot find module './binding.node'"), { code: "MODULE_NOT_FOUND" });
const hidden = (cause) => new Error("Cannot find native binding", { cause: new Error(absent.message, { cause }) });

test.each([
  ["onnxruntime-node", "darwin x64", absent, /no build for Intel Macs\. .*arm64 build of Node/],
  ["onnxruntime-node", "win32 ia32", absent, /no build for win32 on ia32\. Use 64-bit Node/],
  ["onnxruntime-node", "linux x64", absent, /not installed whole\. Install argmine again/],
  ["onnxruntime-node", "linux x64", refused("Error loading shared library ld-linux-x86-64.so.2"), /Alpine/],
  ["onnxruntime-node", "darwin arm64", refused("dlopen(binding.node): Symbol not found: _x"), /macOS 14/],
  ["onnxruntime-node", "win32 arm64", refused("Das Modul wurde nicht gefunden.\r\nC:\\a"), /Visual C\+\+.*arm64/],
  ["tokenizers", "win32 x64", hidden(refused("The specified module could not be found.")), /Visual C\+\+.*x64/],
  ["tokenizers", "linux arm64", hidden(refused("libc.so.6: version `GLIBC_2.30' not found")), /recent glibc/],
  ["tokenizers", "darwin x64", hidden(refused("file too short")), /file too short\)\. Install argmine again/],
  ["tokenizers", "freebsd x64", hidden(absent), /no build for freebsd/],
])("%s on %s gets its own cure (%#)", (name, machine, error, words) => {
  const [platform, arch] = machine.split(" ");
  expect(loadFailure(name, error, { platform, arch }).message).toMatch(words);
});

test("no platform that a package ships is said to lack a build", () => {
  const runtime = readdirSync("node_modules/onnxruntime-node/bin/napi-v6", { recursive: true }).join("\n");
  const tokenizers = readdirSync("node_modules/tokenizers").join("\n");
  for (const [name, builds] of [
    ["onnxruntime-node", [...runtime.matchAll(/^(\w+)[/\\](\w+)$/gm)]],
    ["tokenizers", [...tokenizers.matchAll(/\.(\w+)-(?!universal)(\w+)/g)]],
  ]) {
    const problems = builds.map(([, platform, arch]) => loadFailure(name, absent, { platform, arch }).problem);
    expect(new Set(problems)).toEqual(new Set([`${name} is not installed whole`]));
  }
});
