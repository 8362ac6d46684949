import { PassThrough } from "node:stream";
import { expect, onTestFinished, test, vi } from "vitest";
import { limitedBody, STALL_MS } from "./request.ts";

test("a body may take any time while it keeps coming, and is ended when it stalls", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const incoming = Object.assign(new PassThrough(), { headers: {} });
  const body = limitedBody(incoming, 1000);
  for (let chunk = 0; chunk < 10; chunk++) {
    const next = body.next();
    await vi.advanceTimersByTimeAsync(STALL_MS - 1);
    incoming.write("a");
    expect(String((await next).value)).toBe("a");
    // The reader itself is slow.
    await vi.advanceTimersByTimeAsync(2 * STALL_MS);
  }
  const stalled = expect(body.next()).rejects.toThrow();
  await vi.advanceTimersByTimeAsync(STALL_MS);
  await stalled;
});
