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
import { changeSettings, schemasOf } from "./settings.ts";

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
  /** The settings that the user gave, by `--set` or in a recipe of their own. */
  stated: string[];
  about: About;
}

export function shippedRecipes(): string[] {
  return readdirSync(SHIPPED).flatMap((file) => (file.endsWith(".json") ? basename(file, ".json") : []));
}

/**
 * A shipped recipe by name, or a file, with `KEY=VALUE` assignments applied. Each of these overrides the one before:
 * the bare recipe of its method; what the model `from` passes on; the recipe; that model's shapes; what the user states.
 */
export async function loadRecipe(
  nameOrFile: string,
  assignments: readonly string[] = [],
  from?: string,
): Promise<Recipe> {
  const own = await readRecipe(nameOrFile);
  const method = methodNamed(own.method);
  const bare = await readRecipe(own.method);
  const settingsIn = (file: RecipeFile): Settings =>
    changeSettings(method, {}, Object.entries(file.settings), nameOrFile);
  const isShipped = shippedRecipes().includes(nameOrFile);
  const stated = changeSettings(method, isShipped ? {} : settingsIn(own), assignments.map(splitAssignment), "--set");

  const info = from === undefined ? undefined : await readModelInfo(modelFolder(from));
  const earlier = info?.method === own.method ? info.settings : undefined;
  // A setting that a stored model lacks has the default of its schema.
  const taken = (keys: readonly string[] = []): Settings =>
    earlier
      ? Object.fromEntries(
          keys
            .map((key) => [key, schemasOf(method)[key].safeParse(earlier[key]).data])
            .filter(([, value]) => value !== undefined),
        )
      : {};
  const settings = {
    ...settingsIn(bare),
    ...(own.adapts && earlier),
    ...taken(method.inherited),
    ...(nameOrFile !== own.method && settingsIn(own)),
    ...taken(method.shapes),
    ...stated,
  };
  return {
    recipe: basename(nameOrFile, ".json"),
    method: own.method,
    backbone: own.backbone ?? bare.backbone ?? "",
    seed: own.seed ?? bare.seed ?? 1,
    name: own.name,
    version: own.version ?? "1",
    adapts: own.adapts,
    settings,
    stated: Object.keys(stated),
    about: own.about,
  };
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
  const parsed = RecipeFile.safeParse(migrated(json));
  if (parsed.success) return parsed.data;
  const [{ path: field, message }] = parsed.error.issues;
  throw wrong(`not a recipe (${[...field, message].join(": ")})`);
}

/** A stored recipe may list earlier values under `formerly`, for resuming. A checkpoint holds those itself. */
function migrated(json: unknown): unknown {
  return json instanceof Object && "formerly" in json
    ? Object.fromEntries(Object.entries(json).filter(([key]) => key !== "formerly"))
    : json;
}

function splitAssignment(assignment: string): [string, string] {
  const [key, ...value] = assignment.split("=");
  if (value.length > 0) return [key, value.join("=")];
  const fix = "Write it as KEY=VALUE, such as epochs=5.";
  throw new ArgmineError("usage", { problem: `--set ${assignment} has no value`, fix, value: assignment });
}
