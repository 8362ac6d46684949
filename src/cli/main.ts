import { unlockAll } from "../io/lock.ts";
import { runCommand } from "./commands.ts";
import { watchStandardOutput } from "./standard-output.ts";

watchStandardOutput();
process.on("exit", unlockAll);
await runCommand(process.argv.slice(2));
