import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as turn } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../../test/scratch.ts";
import { tryLock, whileLocked } from "./lock.ts";

test("a process that never yields keeps its lock, and loses it when it is killed", async () => {
  const path = join(scratch(), "lock");
  const program = `const { tryLock } = await import(${JSON.stringify(new URL("lock.ts", import.meta.url).href)});
    await tryLock(${JSON.stringify(path)});
    console.log("held");
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);`;
  const holder = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "--eval", program], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void holder.kill("SIGKILL"));
  await Promise.race([once(holder.stdout, "data"), once(holder, "exit")]);
  expect(await tryLock(path)).toBeUndefined();
  holder.kill("SIGKILL");
  await once(holder, "exit");
  expect(await whileLocked(path, async () => "mine")).toBe("mine");
});

test.each(["", `${process.pid}\n`])(
  "work is done in turn, and a file left behind with %j holds none up",
  async (lock) => {
    const folder = scratch({ lock });
    let count = 0;
    const add = async () => {
      const seen = count;
      await turn();
      count = seen + 1;
      if (count === 3) throw new Error("no room");
    };
    await Promise.allSettled(Array.from({ length: 6 }, () => whileLocked(join(folder, "lock"), add)));
    expect([count, readdirSync(folder)]).toEqual([6, []]);
  },
);
