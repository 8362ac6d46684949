import { infosOf, isShipped } from "../store/model-folder.ts";
import type { ModelInfo } from "../store/model-info.ts";
import type { Genre } from "../text/genre.ts";

/** It learned from essays, and can find their thesis. */
export function isEssayModel({ dev, labels }: ModelInfo): boolean {
  return dev.protocol === "essays" && labels.types.includes("major-claim");
}

/** What the named models, or the default one, are made for. A user's own may be for anything. No weights are loaded. */
export async function genreOfModels(models: readonly string[] = []): Promise<Genre | undefined> {
  if ((await infosOf(models)).some(isEssayModel)) return "essay";
  return models.every(isShipped) ? "abstract" : undefined;
}
