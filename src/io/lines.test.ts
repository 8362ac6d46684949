import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { lineBatches, numberedLines, splitLines } from "./lines.ts";

const streamed = async (pieces, longest?) =>
  (await Readable.from(lineBatches(Readable.from(pieces), longest)).toArray()).flat();

test("a line ends at LF, CRLF or CR and nowhere else, wherever the pieces part", async () => {
  const piece = fc.string({ unit: fc.constantFrom(..."a\r\n\u2028\u2029\u0085\fé😀"), maxLength: 4 });
  const holds = fc.asyncProperty(fc.array(piece), async (pieces) => {
    const lines = pieces.join("").split(/\r\n?|\n/);
    expect(await streamed(pieces)).toEqual(lines);
    expect(splitLines(pieces.join(""))).toEqual(lines);
  });
  await fc.assert(holds, { seed: 1, numRuns: 300 });
});

test("a line that is too long is cut, and the next is whole", async () => {
  expect(await streamed(["a\nb", "ccc", "ddd", "eee", "f\ng"], 4)).toEqual(["a", "bcccdddf", "g"]);
});

test("blank lines are counted, and left out", () => {
  expect([...numberedLines("a\r\n \rb\n")]).toEqual([
    [1, "a"],
    [3, "b"],
  ]);
});
