// The size of a report of 5,000 documents, and how quickly its page answers. Fewer documents are repeated to that number.
// Usage: npm run build && npx tsx bench/viewer-speed.ts INPUT...   (mined JSON lines, or an annotated corpus)
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Document, readDocuments, writeDocuments } from "../src/index.ts";
import { launchChromium } from "../test/browser.ts";

const COUNT = 5000;

const read: Document[] = [];
for await (const document of readDocuments(process.argv.slice(2))) read.push(document);
const documents = Array.from({ length: COUNT }, (_, n) => ({ ...read[n % read.length], id: `study-${n}` }));
const folder = mkdtempSync(join(tmpdir(), "argmine-"));
const report = join(folder, "report.html");
const before = process.cpuUsage();
await writeDocuments(documents, report);
const writing = (process.cpuUsage(before).user / 1e6).toFixed(1);
console.log(`${(statSync(report).size / 1e6).toFixed(1)} MB, written in ${writing} CPU-seconds; load ${loadavg()[0]}`);

const browser = await launchChromium();
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(300_000);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async (): Promise<number> =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ?? 0;
  /** The CPU time of the page's thread, which a busy machine does not stretch as it does the clock's. */
  const timed = async (name: string, act: () => Promise<unknown>, result: string): Promise<void> => {
    const start = await busy();
    await act();
    await page.waitForSelector(result, { state: "attached" });
    console.log(`${name}: ${Math.round(((await busy()) - start) * 1000)} ms`);
  };
  const search = page.locator("[type=search]");
  await timed("open", () => page.goto(pathToFileURL(report).href), "td a");
  await timed("first search", () => search.fill("study-4321"), "tr:only-child td a");
  await timed("next search", () => search.fill("study-4"), "tr:nth-child(50)");
  await timed("a phrase", () => search.fill('"study 432*"'), "tr:nth-child(11):last-child");
  await timed("clear", () => search.fill(""), "a[href$=study-0]");
  await timed("sort", () => page.locator("th.prose button").click(), "[aria-sort]");
  await timed("filter", () => page.locator(".filter").first().click(), "[aria-pressed=true]");
  await timed("a document", () => page.locator("td a").first().click(), ".arrows");
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
