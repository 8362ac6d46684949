import { existsSync } from "node:fs";
import { join } from "node:path";
import { ArgmineError, type Warn } from "../errors.ts";
import { whileClaimed } from "../io/claim.ts";
import { placeAt } from "../io/place.ts";
import { MODEL_FILES } from "../store/model-folder.ts";
import { CHECKPOINT_FILE } from "./checkpoint.ts";
import { LOG_FILE } from "./log.ts";

/** Does `work` as the only run in `out`, and tells it whether there is a checkpoint to go on from. */
export async function inRunFolder(
  { out, resume = false, warn }: { out: string; resume?: boolean; warn: Warn },
  work: (resuming: boolean) => Promise<void>,
): Promise<void> {
  await whileClaimed(await placeAt(out, "folder"), () => work(isResuming(out, resume, warn)));
}

/** Nothing in the folder is ever replaced, except by the run that goes on from its checkpoint. */
function isResuming(out: string, resume: boolean, warn: Warn): boolean {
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
