// Part of `npm run build`. It joins the command's modules into a few files in dist/command/, since finding and loading
// them one by one takes Node a quarter of the time to a first result. The library stays as `tsc` writes it.
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type Plugin } from "esbuild";
import { licencesOf } from "../viewer/licences.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const OUT = join(ROOT, "dist/command");

/** A command that is running may yet load a file of the build that it started with. */
const OLD_FILES_KEPT_MS = 10 * 60 * 1000;

/** The packages that are joined in: those of many files that every `mine` loads. */
const JOINED = /^(?:zod|commander|protobufjs|csv-parse|entities|p-map|@exodus\/bytes)(?:\/|$)/;

const command: Plugin = {
  name: "command",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[^./]/ }, ({ path, kind, importer }) =>
      kind === "entry-point" || JOINED.test(path) || /\.[cm]?js$/.test(importer) ? undefined : { external: true },
    );
    // Half of zod is its messages in other languages. It imports the English ones apart from this list.
    onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: "export {};" }));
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
  entryPoints: {
    main: "src/cli/main.ts",
    child: "src/cli/child.ts",
    "pool-child": "src/miner/pool-child.ts",
    "reader-child": "src/server/imports/reader-child.ts",
  },
  outdir: OUT,
  bundle: true,
  splitting: true,
  metafile: true,
  platform: "node",
  format: "esm",
  target: "node20",
  // The decoder's tables of East Asian encodings are not used. As a file of their own, they are never read.
  loader: { ".json": "copy" },
  // For the joined packages that are CommonJS.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  plugins: [command],
});

for (const name of readdirSync(OUT)) {
  const isOld = Date.now() - statSync(join(OUT, name)).mtimeMs > OLD_FILES_KEPT_MS;
  if (isOld && !(`dist/command/${name}` in metafile.outputs)) rmSync(join(OUT, name));
}
writeFileSync(join(OUT, "LICENSES"), licencesOf(ROOT, Object.keys(metafile.inputs)));
