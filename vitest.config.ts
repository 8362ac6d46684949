import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const BROWSER = ["test/{viewer,firefox}.test.ts"];

/** These get a process each, as they train or load models, whose memory the runtime does not give back, or mock a module. */
const HEAVY = [
  "test/**/*.test.ts",
  "src/{genre,library,miner}/*.test.ts",
  "src/methods/**/{adapter,heads,linear,mrc-gen,one-pass,sae,stances}.test.ts",
  "src/server/**/{app,imports,workspace}.test.ts",
  "src/training/train.test.ts",
];

// Tests train real models, and no test measures time: the limits only end a hang.
const COMMON = { setupFiles: ["test/setup.ts"], testTimeout: 240_000, hookTimeout: 240_000 };

export default defineConfig({
  test: {
    // One more than the cores, since some tests mostly wait for Redis or a browser.
    maxWorkers: availableParallelism() + 1,
    // Projects start in the order of their names, so no long file is left to run alone at the end.
    projects: [
      { test: { ...COMMON, name: "browser", include: BROWSER } },
      { test: { ...COMMON, name: "heavy", include: HEAVY, exclude: BROWSER } },
      { test: { ...COMMON, name: "light", include: ["src/**/*.test.ts"], exclude: HEAVY, isolate: false } },
    ],
  },
});
