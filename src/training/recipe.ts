import { existsSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { ArgmineError, reason } from "../errors.ts";
import type { Settings } from "../methods/method.ts";
import { methodNamed } from "../methods/methods.ts";
import { modelFolder, readModelInfo } from "../store/model-folder.ts";
import { About } from "../store/model-info.ts";
import { changeSettings } from "./settings.ts";

const SHIPPED = fileURLToPath(new URL("../../recipes/", import.meta.url));

const RecipeFile = z.strictObject({
  format: z.literal(1).default(1),
  method: z.string(),
  backbone: z.string().optional(),
  seed: z.int().min(0).optional(),
  /** The model's name and version. By default, the name of its folder and "1". */
  name: z.string().optional(),
  version: z.string().optional(),
  /** It adapts a trained model to corrections, so it needs one, and keeps that model's other settings and its genre. */
  adapts: z.boolean().optional(),
  settings: z.record(z.string(), z.unknown()).default({}),
  /** For each earlier release in which the recipe differed, the values that it had then. */
  formerly: z.array(z.record(z.string(), z.unknown())).default([]),
  about: About.prefault({}),
});
type RecipeFile = z.infer<typeof RecipeFile>;

/** All that decides a training run but its documents. */
export interface Recipe {
  recipe: string;
  method: string;
  backbone: string;
  seed: number;
  name?: string;
  version: string;
  adapts?: boolean;
  settings: Settings;
  /** What the same call gave in earlier releases. A run that began with one of these resumes with it. */
  formerly?: Settings[];
  about: About;
}

export function shippedRecipes(): string[] {
  return readdirSync(SHIPPED).flatMap((file) => (file.endsWith(".json") ? basename(file, ".json") : []));
}

/**
 * A shipped recipe by name, or a file, with `KEY=VALUE` assignments applied. Whatever a recipe leaves out comes from
 * the bare recipe that is named for its method, but for what it takes from the model `from`: the settings that fix a
 * shape or, if it adapts, all.
 */
export async function loadRecipe(
  nameOrFile: string,
  assignments: readonly string[] = [],
  from?: string,
): Promise<Recipe> {
  const own = await readRecipe(nameOrFile);
  const method = methodNamed(own.method);
  const bare = await readRecipe(own.method);
  const earlier = from === undefined ? undefined : await readModelInfo(modelFolder(from));
  const taken = Object.entries(earlier?.method === own.method ? earlier.settings : {}).filter(
    ([key]) => own.adapts || method.inherited?.includes(key),
  );
  const versions = versionsOf(bare).flatMap((bareVersion) => {
    const inherited = { ...changeSettings(method, {}, bareVersion, own.method), ...Object.fromEntries(taken) };
    return (own.method === nameOrFile ? [[]] : versionsOf(own)).map((version) =>
      changeSettings(
        method,
        changeSettings(method, inherited, version, nameOrFile),
        assignments.map(splitAssignment),
        "--set",
      ),
    );
  });
  // A model with the shapes that the recipe once had goes on under that version of it.
  const fits = (version: Settings): boolean =>
    taken.every(([key, value]) => version[key] === value || !method.inherited?.includes(key));
  const settings = versions.find(fits) ?? versions[0];
  return {
    recipe: basename(nameOrFile, ".json"),
    method: own.method,
    backbone: own.backbone ?? bare.backbone ?? "",
    seed: own.seed ?? bare.seed ?? 1,
    name: own.name,
    version: own.version ?? "1",
    adapts: own.adapts,
    settings,
    formerly: versions.filter((version) => version !== settings),
    about: own.about,
  };
}

/** A recipe's settings as they are, then as they were. */
function versionsOf({ settings, formerly }: RecipeFile): [string, unknown][][] {
  return [{}, ...formerly].map((earlier) => Object.entries({ ...settings, ...earlier }));
}

async function readRecipe(nameOrFile: string): Promise<RecipeFile> {
  const path = shippedRecipes().includes(nameOrFile) ? join(SHIPPED, `${nameOrFile}.json`) : nameOrFile;
  const wrong = (problem: string): ArgmineError =>
    new ArgmineError("usage", {
      problem: `${nameOrFile}: ${problem}`,
      fix: `Give a recipe's JSON file, or one of ${shippedRecipes().join(", ")}.`,
      value: nameOrFile,
    });
  if (!existsSync(path)) throw wrong("no such recipe or file");
  const json: unknown = await readFile(path)
    .then((bytes) => JSON.parse(new TextDecoder().decode(bytes)))
    .catch((error: unknown) => Promise.reject(wrong(`not a recipe (${reason(error)})`)));
  const parsed = RecipeFile.safeParse(json);
  if (parsed.success) return parsed.data;
  const [{ path: field, message }] = parsed.error.issues;
  throw wrong(`not a recipe (${[...field, message].join(": ")})`);
}

function splitAssignment(assignment: string): [string, string] {
  const [key, ...value] = assignment.split("=");
  if (value.length > 0) return [key, value.join("=")];
  const fix = "Write it as KEY=VALUE, such as epochs=5.";
  throw new ArgmineError("usage", { problem: `--set ${assignment} has no value`, fix, value: assignment });
}
