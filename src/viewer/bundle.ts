// Part of `npm run build`. It writes the viewer's two pages to dist/viewer/, each with everything that it needs inside.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type Plugin } from "esbuild";
import { VERSION } from "../version.ts";
import { licencesOf } from "./licences.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PAGE = join(ROOT, "src/viewer/page");
const OUT = join(ROOT, "dist/viewer");

/** A report downloads with the real writers. These are the only parts of them that need Node. */
const standIns: Plugin = {
  name: "stand-ins",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\/report\/writer\.ts$/ }, () => ({ path: join(PAGE, "report/copy.ts") }));
    onResolve({ filter: /\/text-store\.ts$/ }, () => ({ path: join(PAGE, "report/text-store.ts") }));
    onResolve({ filter: /\/original\/original\.ts$/ }, () => ({ path: join(PAGE, "report/original.ts") }));
    onLoad({ filter: /src[\\/]version\.ts$/ }, () => ({ contents: `export const VERSION = "${VERSION}";` }));
  },
};

const { outputFiles, metafile } = await build({
  absWorkingDir: ROOT,
  entryPoints: {
    report: join(PAGE, "report/main.tsx"),
    served: join(PAGE, "workspace/main.tsx"),
    styles: join(PAGE, "styles/all.css"),
  },
  outdir: OUT,
  write: false,
  metafile: true,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2023",
  legalComments: "none",
  loader: { ".woff2": "dataurl" },
  alias: { "node:path": "pathe" },
  plugins: [standIns],
});

function built(name: string): string {
  return outputFiles.find(({ path }) => path === join(OUT, name))?.text ?? "";
}

/** The licences of the packages and fonts in these bundles ask to travel with them. */
function licences(bundles: string[]): string {
  const inputs = bundles.flatMap((name) => Object.keys(metafile.outputs[`dist/viewer/${name}`].inputs));
  return licencesOf(ROOT, inputs).replace(/-{2,}/g, "-");
}

/** Up to and with `<body>`. The policy lets this one script and style sheet run, and nothing be loaded. */
function opening(name: string, connect: string): string {
  // esbuild escapes "</script". After "<!--", a "<script" in the code would hide the element's end too.
  const script = built(`${name}.js`).replaceAll("<!--", "\\x3C!--");
  const styles = built("styles.css");
  const hash = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = [
    "default-src 'none'",
    `script-src ${hash(script)}`,
    `style-src ${hash(styles)}`,
    `connect-src ${connect}`,
    "font-src data:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  const icon = readFileSync(join(PAGE, "styles/icon.svg"), "base64");
  return `<!doctype html><html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="argmine ${VERSION}">
<title>argmine</title>
<link rel="icon" href="data:image/svg+xml;base64,${icon}">
<!--\n${licences([`${name}.js`, "styles.css"])}\n-->
<style>${styles}</style>
<script type="module">${script}</script>
</head><body><noscript>This page needs JavaScript. Save it, and open it in a browser.</noscript>\n`;
}

mkdirSync(OUT, { recursive: true });
writeFileSync(join(OUT, "report.html"), opening("report", "'none'"));
writeFileSync(join(OUT, "served.html"), `${opening("served", "'self'")}</body></html>\n`);
