// The viewer's main flows in Firefox, over WebDriver BiDi. It takes Puppeteer: Playwright needs a command of that protocol,
// emulation.setMediaFeaturesOverride, that Firefox ESR lacks.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { firefoxPath } from "./browser.ts";
import { scratch } from "./scratch.ts";
import { MIXED, servingOf } from "./viewer/documents.ts";
import { PHONE, reportOf, soon } from "./viewing.ts";

const executablePath = firefoxPath();

test.runIf(executablePath)("Firefox searches and downloads a report, and corrects a served document", async () => {
  const downloads = scratch();
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: { width: 1280, height: 720 },
    extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": downloads },
    timeout: 120_000,
  });
  onTestFinished(() => browser.close());
  const [page] = await browser.pages();
  const faults: unknown[] = [];
  page.on("pageerror", (error) => faults.push(error));
  const texts = (selector: string) => soon(() => page.$$eval(selector, (all) => all.map((one) => one.textContent)));
  const click = async (selector: string, count = 1) => (await page.waitForSelector(selector)).click({ count });

  await page.goto(await reportOf(MIXED));
  await (await page.waitForSelector("[type=search]")).type('"for pain"');
  await texts("td a").toEqual(["Tea for pain", "Ketamine for pain"]);
  await click(".filter::-p-text(Retracted)");
  await click("td a[data-id=ketamine]");
  await page.reload();
  await page.waitForSelector(".arrows .line");
  await click(".node[data-id=C3]");
  await texts(".path .step").toEqual(["Premise C3", "Premise C2", "Claim C1"]);
  await click(".bar nav a");
  await texts("td a").toEqual(["Ketamine for pain"]);
  await click("button ::-p-text(Download)");
  await click("[value=csv]");
  const file = join(downloads, "ketamine.csv");
  await soon(async () => existsSync(file) && readFileSync(file, "utf8")).toContain("Tea eases pain.");

  const server = await servingOf(MIXED);
  await page.goto(`${server.url}/#document=tea`);
  await click(".bar button[aria-pressed]");
  await click(".mark[data-id=C1]");
  await click("[aria-label='Delete the relation from C2 to C1']", 2);
  await texts(".foot [role=status]").toEqual(["Saved. 1 correction kept."]);
  const line = await (await page.$(".block:last-child p")).boundingBox();
  await page.mouse.move(line.x + 8, line.y + line.height / 2);
  await page.mouse.down();
  await page.mouse.move(line.x + 40, line.y + line.height / 2);
  await page.mouse.up();
  await click(".fields .primary");
  await texts(".foot [role=status]").toEqual(["Saved. 2 corrections kept."]);
  const { components, relations } = (await server.stored("tea")).document;
  expect([components.at(-1).text, relations.length]).toEqual(["We gave", 2]);

  await page.setViewport(PHONE);
  await click(".bar button[aria-pressed]");
  await page.mouse.move(150, (await (await page.$(".frame")).boundingBox()).y + 50);
  await page.mouse.wheel({ deltaY: 40 });
  await soon(() => page.evaluate("scrollY")).toBeGreaterThan(0);
  expect(await page.evaluate("document.documentElement.scrollWidth - innerWidth")).toBeLessThanOrEqual(0);
  expect(faults).toEqual([]);
});
