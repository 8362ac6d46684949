import { expect, test } from "vitest";
import { Ids } from "./ids.ts";

test("a clash gets a suffix, whatever its case", () => {
  const ids = new Ids();
  expect(["tea", "Tea", "tea-3", "tea", "tea-2"].map((id) => ids.claim(id))).toEqual([
    "tea",
    "Tea-2",
    "tea-3",
    "tea-4",
    "tea-2-2",
  ]);
});

test.each([
  ["Zoë's essay 1.2", "Zoë's essay 1.2"],
  ["../10.1/x:y", "_._10.1_x_y"],
  ["..", "__"],
  ["CON", "_CON"],
  ["a\nb", "a_b"],
  ["é".repeat(300), "é".repeat(100)],
])("%j is named %j", (wanted, id) => {
  expect(new Ids().claim(wanted)).toBe(id);
});
