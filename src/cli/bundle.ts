// Part of `npm run build`. It joins the command's modules into a few files in dist/command/, since finding and loading
// them one by one takes Node a quarter of the time to a first result. The library stays as `tsc` writes it.
import { copyFileSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type Plugin } from "esbuild";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const OUT = join(ROOT, "dist/command");

/** A command that is running may yet load a file of the build that it started with. */
const OLD_FILES_KEPT_MS = 10 * 60 * 1000;

const command: Plugin = {
  name: "command",
  setup({ onResolve, onLoad }) {
    // Of the packages, only zod is joined in: it has a hundred files, and every command needs it.
    onResolve({ filter: /^[^./]/ }, ({ path, kind }) =>
      kind === "entry-point" || path === "zod" ? undefined : { external: true },
    );
    // A module finds the package's other files from where `tsc` puts it.
    onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const own = `../${relative(join(ROOT, "src"), path).replaceAll("\\", "/").replace(/ts$/, "js")}`;
      const url = `new URL(${JSON.stringify(own)}, import.meta.url).href`;
      return { loader: "ts", contents: readFileSync(path, "utf8").replaceAll("import.meta.url", url) };
    });
  },
};

const { metafile } = await build({
  absWorkingDir: ROOT,
  entryPoints: { main: "src/cli/main.ts", "pool-child": "src/miner/pool-child.ts" },
  outdir: OUT,
  bundle: true,
  splitting: true,
  metafile: true,
  platform: "node",
  format: "esm",
  target: "node20",
  plugins: [command],
});

for (const name of readdirSync(OUT)) {
  const isOld = Date.now() - statSync(join(OUT, name)).mtimeMs > OLD_FILES_KEPT_MS;
  if (isOld && !(`dist/command/${name}` in metafile.outputs)) rmSync(join(OUT, name));
}
copyFileSync(join(ROOT, "node_modules/zod/LICENSE"), join(OUT, "zod.LICENSE"));
