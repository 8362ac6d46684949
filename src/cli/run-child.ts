import { fork } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { ArgmineError } from "../errors.ts";

const PROGRAM = new URL("../../dist/command/child.js", import.meta.url);

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Runs an argmine command in a process of its own, and gives its standard output. ONNX Runtime keeps the memory of
 * every model that it has run, so only the end of a process frees it.
 */
export async function runChild(args: readonly string[]): Promise<string> {
  const child = fork(PROGRAM, args, { stdio: ["ignore", "pipe", "inherit", "ipc"] });
  // A child that is deep in a kernel would be slow to notice that it is alone.
  const dieTogether = (signal: NodeJS.Signals): void => {
    child.kill(signal);
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, dieTogether);
  try {
    const [output, [code, signal]] = await Promise.all([child.stdout ? text(child.stdout) : "", once(child, "exit")]);
    if (code === 0) return output;
    throw new ArgmineError("training-failed", {
      problem: `argmine ${args[0]} ${signal ? `was killed by ${signal}` : `ended with exit code ${code}`}`,
      fix: "See its messages above.",
    });
  } finally {
    for (const signal of SIGNALS) process.off(signal, dieTogether);
  }
}
