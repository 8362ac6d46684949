import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["src/**/*.test.ts", "test/**/*.test.ts"],
    maxWorkers: "100%",
    // Tests train real models, and no test measures time: the limit only ends a hang.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
