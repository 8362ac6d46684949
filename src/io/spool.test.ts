import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../test/scratch.ts";
import { Spool } from "./spool.ts";

const ITEMS = Array.from({ length: 300 }, (_, n) => ({ n, text: `é😀\ud800"${"x".repeat(5000)}` }));

function spooled(items) {
  const spool = new Spool();
  for (const item of items) spool.push(item);
  return spool;
}

test("more than it holds in memory comes back whole, as often as it is read", () => {
  const spool = spooled(ITEMS);
  expect([...spool]).toEqual(ITEMS);
  const odd = spool.map(({ n }) => n).filter((n) => n % 2 === 1);
  expect([spool.length, odd.length, odd.slice(148, 200).length]).toEqual([300, 150, 2]);
  expect([...odd.slice(148, 200)]).toEqual([297, 299]);
});

test("only a long run needs the temporary folder, and says so if it cannot be written", () => {
  vi.stubEnv("TMPDIR", join(scratch(), "absent"));
  onTestFinished(() => vi.unstubAllEnvs());
  expect([...spooled(ITEMS.slice(0, 100))]).toHaveLength(100);
  expect(() => spooled(ITEMS)).toThrow(/absent: a temporary file cannot be written.*TMPDIR/);
});
