import type { Genre } from "../document/document.ts";
import { infosOf } from "../store/model-folder.ts";
import type { About, ModelInfo } from "../store/model-info.ts";

/** The shipped model that mines each genre when none is named. A genre without one gets no graph. */
export const MODEL_OF_GENRE: Readonly<Record<Genre, string | undefined>> = {
  research: "biomed",
  essay: "school",
  other: undefined,
};

/** What a model is made for. A user's own may be for anything. */
export function genreOfModel({ about, dev, labels }: Pick<ModelInfo, "about" | "dev" | "labels">): About["genre"] {
  // Where neither a recipe nor an older model.json states it, a model that learned the essay corpus's scheme is for essays.
  return about.genre ?? (dev.protocol === "essays" && labels.types.includes("major-claim") ? "essay" : undefined);
}

/** What models that answer together are made for. One essay model among them makes the graph an essay's. */
export function jointGenre(infos: readonly ModelInfo[]): Genre | undefined {
  const genres = new Set(infos.map(genreOfModel));
  if (genres.has("essay")) return "essay";
  return genres.size === 1 ? [...genres][0] : undefined;
}

/** The genre that the named models give every document. No weights are loaded. */
export async function genreOfModels(models: readonly string[] = []): Promise<Genre | undefined> {
  return jointGenre(await infosOf(models));
}
