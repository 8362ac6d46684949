import { existsSync } from "node:fs";
import { join } from "node:path";
import { ArgmineError, type Warn } from "../errors.ts";
import { checkWritable } from "../io/atomic-file.ts";
import { MODEL_FILES } from "../store/model-folder.ts";
import { CHECKPOINT_FILE } from "./checkpoint.ts";
import { LOG_FILE } from "./log.ts";

/** Checks the folder of a run, and tells whether it has a checkpoint to go on from. Nothing else in it is ever replaced. */
export async function openRunFolder(out: string, resume: boolean, warn: Warn): Promise<boolean> {
  await checkWritable(out, "folder");
  const taken = [CHECKPOINT_FILE, ...MODEL_FILES, LOG_FILE].find((file) => existsSync(join(out, file)));
  const hasRun = taken === CHECKPOINT_FILE;
  if (hasRun && resume) return true;
  if (taken) {
    throw new ArgmineError("usage", {
      problem: `${out}: it holds ${hasRun ? "a training run already" : `a ${taken}, which training would replace`}`,
      fix: hasRun ? "Add --resume to go on with it, or choose another --out." : "Choose another --out.",
      value: out,
    });
  }
  if (resume) warn(`${out} holds no checkpoint, so training starts from the beginning.`);
  return false;
}
