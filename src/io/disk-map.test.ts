import fc from "fast-check";
import { expect, test } from "vitest";
import { DiskMap } from "./disk-map.ts";

test("it answers as a Map does, in memory and through several tables on disk", () => {
  const step = fc.tuple(fc.nat(300), fc.oneof(fc.integer(), fc.string({ unit: "binary" })));
  const property = fc.property(fc.array(step, { minLength: 400, maxLength: 500 }), (steps) => {
    const [onDisk, plain] = [new DiskMap(1), new Map()];
    for (const [key, value] of steps) {
      expect(onDisk.get(`é${key}`)).toBe(plain.get(`é${key}`));
      for (const map of [onDisk, plain]) map.set(`é${key}`, value);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 5 });
});
