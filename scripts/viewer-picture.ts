// Makes docs/viewer.png: the report of examples/green-tea.txt as the shipped model mines it, with a path lit.
// Usage: npm run build && npx tsx scripts/viewer-picture.ts
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { loadMiner, writeDocuments } from "../src/index.ts";
import { launchChromium } from "../test/browser.ts";

const miner = await loadMiner();
const mined = await miner.mine(readFileSync(new URL("../examples/green-tea.txt", import.meta.url), "utf8"));
const meta = { title: "Green tea extract for fatigue during chemotherapy" };
const folder = mkdtempSync(join(tmpdir(), "argmine-"));
const browser = await launchChromium();
try {
  const report = join(folder, "report.html");
  await writeDocuments([{ ...mined, id: "green-tea", meta }], report);
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: 1.4 });
  await page.goto(pathToFileURL(report).href);
  await page.locator(".node").last().waitFor();
  await page.locator(".node", { hasText: "However" }).click();
  await page.screenshot({ path: fileURLToPath(new URL("../docs/viewer.png", import.meta.url)) });
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
