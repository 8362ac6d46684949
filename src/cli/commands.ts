import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { ArgmineError } from "../errors.ts";
import { outOfMemory } from "../out-of-memory.ts";
import { declareAgree } from "./agree.ts";
import { declareCompare } from "./compare.ts";
import { declareConvert } from "./convert.ts";
import { declareCrossValidate } from "./cross-validate.ts";
import { declareEvaluate } from "./evaluate.ts";
import { declareGrid } from "./grid.ts";
import { declareMine } from "./mine.ts";
import { declareModels } from "./models.ts";
import { abort } from "./report.ts";
import { declareSample } from "./sample.ts";
import { declareServe } from "./serve.ts";
import { declareTrain } from "./train.ts";
import { declareWorker } from "./worker.ts";

const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));

/** Runs the command that the arguments after `argmine` name, and sets the exit code. */
export async function runCommand(args: readonly string[]): Promise<void> {
  const program = declared();
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    const known = outOfMemory(error) ?? error;
    if (known instanceof ArgmineError) abort(known);
    else if (!(error instanceof CommanderError)) throw error;
    else if (error.code === "commander.help") process.exitCode = error.exitCode === 0 ? 0 : 2;
    else if (error.exitCode !== 0) abort(wrongCall(program, error));
  }
}

function declared(): Command {
  // Commands inherit these settings, so they come first. Commander's own error lines give way to ours.
  const program = new Command("argmine")
    .description("Turns text into an argument graph: claims, premises, support, attack and reasoning paths.")
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: () => {} });

  declareMine(program);
  declareServe(program);
  declareCompare(program);
  declareConvert(program);
  declareTrain(program);
  declareEvaluate(program);
  declareGrid(program);
  declareCrossValidate(program);
  declareSample(program);
  declareAgree(program);
  declareWorker(program);
  declareModels(program);

  return program;
}

/** Commander words a fault as "error: unknown option '--x'", with any guess in brackets on a second line. */
function wrongCall(program: Command, { message }: CommanderError): ArgmineError {
  const [, problem, guess] = /^(?:error: )?(.*?)\.?(?:\n\((Did you mean .*)\))?$/s.exec(message) ?? [];
  const command = program.commands.find((candidate) => candidate.name() === program.args[0]);
  const help = `Run "argmine ${command ? `${command.name()} ` : ""}--help" for the usage.`;
  return new ArgmineError("usage", { problem, fix: guess ? `${guess} ${help}` : help });
}
