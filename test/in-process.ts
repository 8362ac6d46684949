import { vi } from "vitest";
import { runCommand } from "../src/cli/commands.ts";

/**
 * Runs a command in this process, which costs far less than `argmine` of command.ts, and gives the same. Use that one for
 * standard input, signals, the environment and the build. Await each call before the next.
 */
export async function run(args: string[], { cwd = process.cwd() } = {}) {
  const home = process.cwd();
  const streams = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, "write").mockReturnValue(true));
  process.chdir(cwd);
  try {
    await runCommand(args);
    const [stdout, stderr] = streams.map(({ mock }) => mock.calls.map(([piece]) => piece).join(""));
    return { status: process.exitCode ?? 0, stdout, stderr };
  } finally {
    process.chdir(home);
    process.exitCode = 0;
    for (const stream of streams) stream.mockRestore();
  }
}
