import { modelFolder, readModelInfo } from "../store/model-folder.ts";
import type { ModelInfo } from "../store/model-info.ts";

/** It learned from essays, and can find their thesis. */
export function isEssayModel({ dev, labels }: ModelInfo): boolean {
  return dev.protocol === "essays" && labels.types.includes("major-claim");
}

/** Whether one of the named models is an essay model. It loads no weights. */
export async function minesEssays(models: readonly string[] = []): Promise<boolean> {
  const infos = await Promise.all(models.map((model) => readModelInfo(modelFolder(model))));
  return infos.some(isEssayModel);
}
