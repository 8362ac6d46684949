// Whether a recipe, on its real backbone, learns the first four documents of a corpus by heart. Exits with 1 if not.
// Usage: npx tsx scripts/by-heart.ts CORPUS RECIPE EPOCHS [KEY=VALUE]...
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { progressDisplay } from "../src/cli/progress-display.ts";
import { readCorpus } from "../src/corpus/corpus.ts";
import { loadRecipe } from "../src/training/recipe.ts";
import { train } from "../src/training/train.ts";

const [path, recipe, epochs, ...settings] = process.argv.slice(2);
const reports = { warn: console.error, fail: console.error };
const documents = (await readCorpus(path, { ...reports, purpose: "train" })).slice(0, 4);
const out = mkdtempSync(join(tmpdir(), "argmine-"));
const display = progressDisplay(recipe);
try {
  await train({
    ...reports,
    recipe: await loadRecipe(recipe, [`epochs=${epochs}`, ...settings]),
    train: documents,
    dev: documents,
    out,
    onProgress(progress) {
      display(progress);
      if (progress.kind === "done" && Object.values(progress.dev).some((f1) => f1 < 100)) process.exitCode = 1;
    },
  });
} finally {
  rmSync(out, { recursive: true });
}
