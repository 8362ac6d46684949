import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { WRITERS } from "../../src/formats/writers.ts";
import { argmine } from "../command.ts";
import { scratch } from "../scratch.ts";
import { button, downloaded, expectAccessible, opened, PHONE, reportOf, soon, tabTo, texts } from "../viewing.ts";
import { awkwardGraph, graph, written } from "../writing.ts";
import { ESSAY, HOSTILE, TRIAL } from "./documents.ts";

const lit = (page: Page, selector: string) =>
  soon(() =>
    page.locator(selector).evaluateAll((all) => all.map(({ dataset }) => `${dataset.id} ${dataset.light ?? "-"}`)),
  );

test("shows the text beside its graph, and lights a path in both", async () => {
  const page = await opened(await reportOf([TRIAL]));
  await texts(page.locator(".margin")).toEqual(["Conclusion ", "Result ", "Result ", "Result ", "Method "]);
  await page.locator(".arrow.attack .line").first().waitFor({ state: "attached" });
  const boxes = await Promise.all((await page.locator(".node").all()).map((node) => node.boundingBox()));
  for (const [at, a] of boxes.entries()) {
    for (const b of boxes.slice(at + 1))
      expect(a.x + a.width < b.x || b.x + b.width < a.x || a.y + a.height < b.y || b.y + b.height < a.y).toBe(true);
  }
  await texts(page.locator(".link")).toEqual(["supports 0.90", "supports unsure 0.40", "attacks 0.80"]);
  const dashes = await page
    .locator(".arrows .line")
    .evaluateAll((all) => all.map((one) => getComputedStyle(one).strokeDasharray));
  expect(new Set(dashes).size).toBe(3);
  await texts(page.locator(".mark.unsure")).toEqual(["Sleep was better too."]);

  await page.locator(".node[data-id=C3]").click();
  for (const view of [".mark", ".node"]) await lit(page, view).toEqual(["C1 lit", "C2 lit", "C3 chosen", "C4 dim"]);
  await texts(page.locator(".path")).toEqual([expect.stringMatching(/C3 attacks Premise C2 which supports Claim C1/)]);
  await expectAccessible(page);

  await page.keyboard.press("Escape");
  await tabTo(page.locator(".mark[data-id=C4]"));
  await page.keyboard.press("Enter");
  await lit(page, ".node").toEqual(["C1 lit", "C2 dim", "C3 dim", "C4 chosen"]);
  await tabTo(page.locator(".node[data-id=C1]"));
  await page.keyboard.press("+");
  expect((await page.locator(".node[data-id=C1]").boundingBox()).width).toBeCloseTo(boxes[0].width * 1.3, 0);

  await page.getByRole("switch").click();
  await texts(page.locator(".text .topic")).toEqual(expect.arrayContaining(["tea arm", "effect", "year"]));
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize(PHONE);
  await expectAccessible(page);
});

test("is written by the command, and keeps users' text as text", async () => {
  const hostile = graph(["Tea helps.", HOSTILE], [`2 <b>x</b> 1`], { meta: { title: HOSTILE, doi: "javascript:1" } });
  hostile.components[1].type = '"><img src=x>';
  const folder = scratch({ "tea.json": JSON.stringify(hostile), "<img src=x>.ris": "" });
  expect(argmine(["convert", "tea.json", "<img src=x>.ris", "--out", "r.html"], { cwd: folder }).status).toBe(1);
  expect(readFileSync(join(folder, "r.html"), "utf8")).toMatch(
    /Policy" content="default-src 'none'; script-src 'sha256-/,
  );
  const page = await opened(pathToFileURL(join(folder, "r.html")).href);
  await texts(page.locator(".caution li")).toEqual([expect.stringContaining("<img src=x>.ris")]);
  await page.getByRole("link", { name: HOSTILE }).click();
  for (const place of [".title h1", ".mark[data-id=C2]", "[data-id=C2] .node-quote"])
    await texts(page.locator(place)).toEqual([HOSTILE]);
  expect(await page.locator("body :is(img, b, script, .title a)").count()).toBe(0);
  expect(await page.title()).toBe(`${HOSTILE} · argmine`);
});

test("downloads what the command writes, in every format", async () => {
  const documents = [TRIAL, { ...awkwardGraph(), id: "awkward" }];
  const page = await opened(await reportOf(documents));
  await button(page, "Download").click();
  await expectAccessible(page);
  const unzipped = (bytes) => Object.entries(unzipSync(bytes)).map(([name, file]) => [name, strFromU8(file)]);
  const undated = (text) => JSON.stringify(text).replace(/\d{4}-\d\d-\d\d/g, "");
  for (const { name: format } of WRITERS.filter(({ name }) => name !== "html")) {
    const { name, bytes } = await downloaded(page, format);
    if (format === "brat") {
      expect([name, strFromU8(unzipSync(bytes)["awkward.txt"])]).toEqual(["argmine.zip", documents[1].text]);
      continue;
    }
    if (format === "docx") {
      const files = unzipSync(bytes);
      expect([name, ...Object.keys(files)]).toEqual(["argmine.zip", "tea.docx", "awkward.docx"]);
      expect(unzipped(files["awkward.docx"])).toEqual(unzipped((await written(format, [documents[1]])).bytes));
      continue;
    }
    const read = format === "xlsx" ? unzipped : String;
    expect(undated(read(bytes)), format).toBe(undated(read((await written(format, documents)).bytes)));
    // Chromium drops a page's downloads beyond ten a second.
    await page.waitForTimeout(100);
  }

  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Tea for pain" }).click();
  await page.locator(".node").first().waitFor();
  await button(page, "Download").click();
  const { name, bytes } = await downloaded(page, "html");
  const copy = await opened(pathToFileURL(join(scratch({ [name]: bytes }), "tea.html")).href);
  await texts(copy.locator("h1")).toEqual(["Tea for pain"]);
});

test("gives essays their questions, a class table and a printed page each", async () => {
  const { question, quote } = ESSAY.feedback.find(({ kind }) => kind === "unsupported-claim");
  const page = await opened(await reportOf([ESSAY, ESSAY, ESSAY]));
  await texts(page.locator("h1")).toEqual(["Class table"]);
  await texts(page.locator("td.prose")).toEqual(Array(3).fill("Schools should serve tea."));
  await page.getByRole("link", { name: "tea-2" }).click();
  await page.getByText(question).waitFor();
  await button(page, `“${quote}”`).click();
  await texts(page.locator(".mark[data-light=chosen]")).toEqual([quote]);
  await expectAccessible(page);
  await page.goBack();
  await page.getByRole("link", { name: "Print essays" }).click();
  await texts(page.locator("article h1")).toEqual(["tea", "tea-2", "tea-3"]);
  expect((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(3);
});

test("on a phone, shows the result first, and leaves the wheel and one finger to the page", async () => {
  const page = await opened(await reportOf([ESSAY]), { viewport: PHONE, hasTouch: true });
  await texts(page.locator(".main-sentence:visible")).toEqual(["Thesis Schools should serve tea."]);
  await page.locator(".arrows").waitFor({ state: "attached" });
  const frame = await page.locator(".frame").boundingBox();
  expect(frame.y + frame.height).toBeLessThan(PHONE.height);
  const view = () => page.locator(".canvas").evaluate((canvas) => canvas.style.transform);
  const fitted = await view();
  const y = frame.y + frame.height - 20;
  const session = await page.context().newCDPSession(page);
  const slide = async (...fingers: number[]) => {
    const send = (type, up: number) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map((x) => ({ x, y: y - up })) });
    await send("touchStart", 0);
    for (const up of [30, 60]) await send("touchMove", up);
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  const scrolled = () => page.evaluate<number>("scrollY");

  await slide(100, 200);
  const moved = await view();
  expect([moved === fitted, await scrolled()]).toEqual([false, 0]);
  await page.mouse.move(150, y - 100);
  await page.mouse.wheel(0, 10);
  await soon(scrolled).toBe(10);
  await slide(100);
  await soon(scrolled).toBeGreaterThan(20);
  expect(await view()).toBe(moved);
});
