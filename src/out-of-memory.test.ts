import { expect, test } from "vitest";
import { damagedModel } from "./store/model-folder.ts";

function thrownBy(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
}

test.each([
  ["out-of-memory", new RangeError("Array buffer allocation failed")],
  ["out-of-memory", new Error("Exception during initialization: std::bad_alloc")],
  ["out-of-memory", new Error("BFCArena::AllocateRawInternal Failed to allocate memory for requested buffer")],
  [
    "out-of-memory",
    new Error("no backend", { cause: new RangeError("WebAssembly.Memory(): could not allocate memory") }),
  ],
  ["bad-model", thrownBy(() => JSON.parse("out of memory"))],
  ["bad-model", thrownBy(() => new Float32Array(-1))],
])("a model that fails to load gives %s for %s", (code, cause) => {
  expect(damagedModel("mine", cause.message, cause).code).toBe(code);
});
