import { spawn } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { jobsOption } from "./jobs-option.ts";
import { progressDisplay } from "./progress-display.ts";
import { repeated } from "./repeated.ts";
import { summarise, warn } from "./report.ts";

interface ServeFlags {
  port: number;
  host: string;
  model?: string[];
  workspace?: string;
  token?: string;
  jobs?: number;
  maxWaiting: number;
  open: boolean;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export function declareServe(program: Command): void {
  program
    .command("serve")
    .description("open the viewer in a browser, to mine, correct and download documents; also an HTTP API")
    .option("--port <n>", "the port to listen on; 0 takes any that is free", between(0, 65535), 8787)
    .option(
      "--host <address>",
      "the address to listen on; any but this machine's own needs a token",
      filled,
      "127.0.0.1",
    )
    .addOption(new Option("--token <word>", "what every request must show").env("ARGMINE_TOKEN"))
    .option(
      "-m, --model <model>",
      "a shipped name or a folder to offer; may be repeated (default: the model of each document's genre)",
      repeated,
    )
    .option("--workspace <dir>", "where documents and corrections are saved (default: ~/.argmine/workspace)", filled)
    .addOption(jobsOption())
    .option(
      "--max-waiting <n>",
      "how many texts may wait for a worker before one is refused with 503",
      between(0, 100_000),
      32,
    )
    .option("--no-open", "do not open a browser")
    .action(serve);
}

async function serve({ model, open, workspace, ...flags }: ServeFlags): Promise<void> {
  const { startServer } = await import("../server/server.ts");
  const server = await startServer({
    ...flags,
    models: model,
    workspace: workspace ?? join(homedir(), ".argmine", "workspace"),
    onWarning: warn,
    onProgress: progressDisplay(),
  });
  const stop = (): void => {
    // A second signal ends the process at once.
    for (const signal of SIGNALS) process.off(signal, stop);
    server.close();
  };
  for (const signal of SIGNALS) process.on(signal, stop);

  const link = `${server.url}/${flags.token === undefined ? "" : `?token=${encodeURIComponent(flags.token)}`}`;
  process.stdout.write(`${link}\n`);
  summarise(`Documents and corrections are saved in ${server.workspace}. Press Ctrl-C to stop.`);
  if (open) openInBrowser(link);
}

/** Where there is no browser, the link has been printed. */
function openInBrowser(link: string): void {
  const openers: Partial<Record<NodeJS.Platform, string[]>> = {
    darwin: ["open"],
    win32: ["rundll32", "url.dll,FileProtocolHandler"],
  };
  const [command, ...args] = openers[process.platform] ?? ["xdg-open"];
  spawn(command, [...args, link], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}

function between(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,9}$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It takes a whole number from ${least} to ${most}`);
  };
}

function filled(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It may not be empty");
  return text;
}
