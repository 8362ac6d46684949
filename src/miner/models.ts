import { z } from "zod";
import { ArgmineError, reason } from "../errors.ts";
import { calibrated } from "../methods/calibration.ts";
import type { Predictor } from "../methods/method.ts";
import { methodNamed, modelOf } from "../methods/methods.ts";
import type { Backbone } from "../store/backbone.ts";
import type { DownloadProgress } from "../store/hub.ts";
import { damagedModel, readModel } from "../store/model-folder.ts";
import type { ModelInfo } from "../store/model-info.ts";
import type { FramingRule } from "../text/framing.ts";

export interface LoadedModel {
  info: ModelInfo;
  predictor: Predictor;
}

/** A shipped model or a model folder, ready to run. */
export async function loadModel(
  model: string,
  onProgress?: (progress: DownloadProgress) => void,
  framing?: FramingRule,
  backbones?: Map<string, Backbone>,
): Promise<LoadedModel> {
  const stored = await readModel(model, onProgress, backbones);
  if (stored.info.ownFraming && !framing) {
    const problem = `${model}: it was trained with a rule of its own for framing words`;
    throw new ArgmineError("usage", {
      problem,
      fix: "Pass that rule to loadMiner as the framing option.",
      value: model,
    });
  }
  try {
    const predictor = await methodNamed(stored.info.method).predictor({ ...modelOf(stored), framing });
    return { info: stored.info, predictor: calibrated(predictor, stored.info.calibration) };
  } catch (error) {
    if (error instanceof ArgmineError && error.code === "runtime-missing") throw error;
    const why = error instanceof ArgmineError ? error.problem : error instanceof z.ZodError ? error : reason(error);
    throw damagedModel(stored.folder, why, error);
  }
}

/** Each part of a graph comes from the last model that can find it. One that is left with no part was named in vain. */
export function refuseIdle(names: readonly string[], models: readonly Predictor[]): void {
  const idle = models.findIndex(({ parts }, index) =>
    parts.every((part) => models.slice(index + 1).some((later) => later.parts.includes(part))),
  );
  if (idle < 0) return;
  throw new ArgmineError("usage", {
    problem: `${names[idle]}: the models named after it answer all that it does`,
    fix: "Leave it out, or name it last.",
    value: names[idle],
  });
}
