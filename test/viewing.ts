import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import type { Document } from "../src/document/document.ts";
import { writeDocuments } from "../src/run/documents.ts";
import { launchChromium } from "./browser.ts";
import { scratch } from "./scratch.ts";

export const PHONE = { width: 360, height: 740 };

let browser: Promise<Browser> | undefined;

export async function closeBrowser() {
  await (await browser)?.close();
}

/** A tab that fails its test if a script throws, the policy is breached, or anything is asked of another address. */
export async function opened(url: string, options?: BrowserContextOptions): Promise<Page> {
  browser ??= launchChromium();
  const page = await (await browser).newPage(options);
  const own = url.split("#")[0];
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => /Content.Security|Trusted/.test(line.text()) && faults.push(line.text()));
  page.on(
    "request",
    (sent) => sent.url().startsWith(own) || /^(data|blob):/.test(sent.url()) || faults.push(sent.url()),
  );
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  await page.locator("h1").first().waitFor();
  return page;
}

/** The address of a report of these documents. */
export async function reportOf(documents: Document[]): Promise<string> {
  const path = join(scratch(), "report.html");
  await writeDocuments(documents, path);
  return pathToFileURL(path).href;
}

/** Waits for as long as a slow machine needs. */
export function soon<Value>(read: () => Promise<Value>) {
  return expect.poll(read, { timeout: 30_000 });
}

export function texts(locator: Locator) {
  return soon(() => locator.allTextContents());
}

export function button(page: Page, name: string | RegExp): Locator {
  return page.getByRole("button", { name, exact: true });
}

/** axe finds nothing, and nothing is wider than the window. */
export async function expectAccessible(page: Page) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    "axe.run({ preload: false, resultTypes: ['violations'] })",
  );
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  expect(await page.evaluate("document.documentElement.scrollWidth - innerWidth")).toBeLessThanOrEqual(0);
}

/** From the open dialog of downloads. */
export async function downloaded(page: Page, format: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator(`[value=${format}]`).click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Presses Tab until the target has the focus. */
export async function tabTo(target: Locator) {
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element.matches(":focus"))) return;
    await target.page().keyboard.press("Tab");
  }
  throw new Error(`Tab does not reach ${target}`);
}
