// The report and the served page in real Chromium. They are in one file so as to share one browser.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import type { Browser, BrowserContext, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { WRITERS } from "../src/formats/writers.ts";
import { feedbackOn } from "../src/review/feedback.ts";
import { launchChromium } from "./browser.ts";
import { argmine } from "./command.ts";
import { BODY, CLOSE, essay, OPENING } from "./essays.ts";
import { scratch } from "./scratch.ts";
import { ABSTRACT, serving } from "./serving.ts";
import { button, downloaded, expectAccessible, opened, reportOf, soon, tabTo, texts } from "./viewing.ts";
import { awkwardGraph, graph, withSentences, written } from "./writing.ts";

const PHONE = { width: 360, height: 740 };
const HOSTILE = `Pain fell </script><img src=x onerror="document.title='broken'"> <!-- <script> by half.`;

const trial = withSentences(
  graph(
    ["Tea eases pain.", "Pain fell in the tea arm.", "The effect had gone after a year.", "Sleep was better too."],
    ["2 support 1 0.9", "3 attack 2 0.8", "4 support 1 0.4"],
    { meta: { title: "Tea for pain", doi: "10.1000/tea" } },
  ),
  ["conclusion", "result", "result", "result"],
);
trial.components[3].confidence = 0.45;

let browser: Browser;
let context: BrowserContext;
beforeAll(async () => {
  browser = await launchChromium();
  context = await browser.newContext();
});
afterAll(() => browser?.close());

const lit = (page: Page, selector: string) =>
  soon(() =>
    page.locator(selector).evaluateAll((all) => all.map(({ dataset }) => `${dataset.id} ${dataset.light ?? "-"}`)),
  );

describe("a report", () => {
  test("shows the text beside its graph, and lights a path in both", async () => {
    const page = await opened(context, await reportOf([trial]));
    await texts(page.locator(".margin")).toEqual(["Conclusion ", "Result ", "Result ", "Result "]);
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
    await texts(page.locator(".path")).toEqual([
      expect.stringMatching(/C3 attacks Premise C2 which supports Claim C1/),
    ]);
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
    const page = await opened(context, pathToFileURL(join(folder, "r.html")).href);
    await texts(page.locator(".caution li")).toEqual([expect.stringContaining("<img src=x>.ris")]);
    await page.getByRole("link", { name: HOSTILE }).click();
    for (const place of [".title h1", ".mark[data-id=C2]", "[data-id=C2] .node-quote"])
      await texts(page.locator(place)).toEqual([HOSTILE]);
    expect(await page.locator("body :is(img, b, script, .title a)").count()).toBe(0);
    expect(await page.title()).toBe(`${HOSTILE} · argmine`);
  });

  test("downloads what the command writes, in every format", async () => {
    const documents = [trial, { ...awkwardGraph(), id: "awkward" }];
    const page = await opened(context, await reportOf(documents));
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
    const copy = await opened(context, pathToFileURL(join(scratch({ [name]: bytes }), "tea.html")).href);
    await texts(copy.locator("h1")).toEqual(["Tea for pain"]);
  });

  test("searches, filters and sorts 5,000 documents, with a page of them drawn", async () => {
    const documents = Array.from({ length: 5000 }, (_, n) =>
      graph(["Yes.", n === 4321 ? "Café" : "So."], n % 1000 ? ["2 support 1 0.9"] : [`2 attack 1 0.${n / 1000 + 3}`], {
        id: `study-${n}`,
        sentences: [{ start: 0, end: 4 }],
      }),
    );
    const page = await opened(context, await reportOf(documents));
    const names = page.locator("td a");
    await soon(() => names.count()).toBe(50);
    await button(page, "Next").click();
    await texts(names.first()).toEqual(["study-50"]);
    await page.getByRole("searchbox").fill("CAFE yes");
    await texts(names).toEqual(["study-4321"]);
    await page.getByRole("searchbox").fill("");
    await button(page, "Has an attack 5").click();
    await button(page, "Has an unsupported claim 5").click();
    await button(page, "Median confidence").dblclick();
    await texts(names).toEqual([4000, 3000, 2000, 1000, 0].map((n) => `study-${n}`));
    await button(page, "Low confidence 2").click();
    await names.first().click();
    await page.getByLabel("Next document").click();
    await texts(page.locator("h1")).toEqual(["study-0"]);
    await page.getByRole("link", { name: "Documents" }).click();
    await texts(names).toEqual(["study-1000", "study-0"]);
    await texts(page.locator(":focus")).toEqual(["study-0"]);
    await page.setViewportSize(PHONE);
    await expectAccessible(page);
    expect((await page.locator("tbody tr").first().boundingBox()).height).toBeLessThan(150);
  });

  test("gives essays their questions, a class table and a printed page each", async () => {
    const draft = withSentences(essay(OPENING, BODY, "Second, [C5 >M1|tea is cheap].", CLOSE));
    draft.feedback = feedbackOn(draft);
    const { question, quote } = draft.feedback.find(({ kind }) => kind === "unsupported-claim");
    const page = await opened(context, await reportOf([draft, draft, draft]));
    await texts(page.locator("h1")).toEqual(["Class table"]);
    await texts(page.locator("td.prose")).toEqual(Array(3).fill("Schools should serve tea"));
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
});

describe("the served page", () => {
  test("mines pasted text, and keeps every kind of correction through a reload and a second tab", async () => {
    const server = await serving();
    const page = await opened(context, server.url);
    await page.getByLabel("Text to mine").fill(`${ABSTRACT}\n${HOSTILE}`);
    await page.getByLabel("Title").fill("tea");
    await button(page, "Find the argument").click();
    await texts(page.locator(".title h1")).toEqual(["tea"]);
    await texts(page.locator(".text")).toEqual([expect.stringContaining("</script><img src=x")]);
    await page.getByRole("switch").click();
    await texts(page.locator(".text .topic")).toContain("placebo");
    const stored = async () => (await server.call("GET /api/documents/tea")).json.document;
    const mined = await stored();
    const saved = (count: number) => page.getByText(new RegExp(`${count} corrections? kept`)).waitFor();
    const press = async (target, ...keys: string[]) => {
      await tabTo(target);
      for (const key of keys) await page.keyboard.press(key);
    };

    // By keyboard alone: the first sentence becomes a component, loses two tokens, and supports another.
    await button(page, "Correct").press("Enter");
    await press(button(page, "Add component"), "Enter");
    await saved(1);
    const { id } = (await stored()).components[0];
    await texts(page.locator(".editor h2")).toEqual([`Premise ${id}`]);
    await press(page.getByLabel("Type", { exact: true }), "c");
    await saved(2);
    await press(button(page, "End a word earlier"), "Enter", "Enter");
    await saved(4);
    await press(button(page, "Add relation"), "Enter");
    await saved(5);
    await page.keyboard.press("Escape");
    await soon(() => page.locator(":focus").getAttribute("data-id")).toBe(id);
    await page.keyboard.press("Enter");
    await press(page.getByLabel(`Relation from ${id} to C1`, { exact: true }), "a");
    await saved(6);
    await page.getByLabel("Role of “We randomly").selectOption("other");
    await saved(7);
    await expectAccessible(page);
    const corrected = await stored();
    expect(corrected.components[0]).toMatchObject({
      type: "claim",
      text: expect.stringMatching(/^We tested.*breast$/),
    });
    expect(corrected.relations.at(-1)).toEqual({ from: id, to: "C1", type: "attack", corrected: true });
    expect(corrected.sentences[1]).toMatchObject({ role: "other", corrected: true });

    const word = page.locator(".text .topic", { hasText: "chemotherapy" }).first();
    const { width } = await word.boundingBox();
    await word.dragTo(word, { sourcePosition: { x: 1, y: 9 }, targetPosition: { x: width - 1, y: 9 } });
    await button(page, "Fit to the selection").click();
    await texts(page.locator(`.mark[data-id=${id}]`)).toEqual(["chemotherapy"]);
    await button(page, `Delete the relation from ${id} to C1`).click();
    await button(page, `Delete ${id}`).click();
    await saved(10);
    expect(await stored()).toMatchObject({
      components: mined.components.map(({ id }) => ({ id })),
      relations: mined.relations,
    });
    await button(page, "Undo").click();
    await page.keyboard.press("Control+z");
    await page.keyboard.press("Control+z");
    await saved(7);
    expect(await stored()).toEqual(corrected);

    await page.reload();
    await texts(page.locator(`.node[data-id=${id}] .sureness`)).toEqual(["corrected"]);
    const second = await opened(context, `${server.url}/#document=tea`);
    for (const tab of [page, second]) {
      await button(tab, "Correct").click();
      await tab.locator(`.mark[data-id=${id}]`).click();
    }
    await button(page, "Start a word later").click();
    await saved(8);
    await button(second, `Delete ${id}`).click();
    await texts(second.getByRole("alert")).toEqual([expect.stringContaining("changed in another tab")]);
    await texts(second.locator(`.mark[data-id=${id}]`)).toEqual([expect.stringMatching(/^tested/)]);
    await second.setViewportSize(PHONE);
    await second.emulateMedia({ colorScheme: "dark" });
    await expectAccessible(second);

    await button(page, "Download").click();
    expect(JSON.parse(String((await downloaded(page, "json")).bytes))).toEqual(await stored());
  });

  test("leads a teacher to the essay model, and remembers it", async () => {
    const server = await serving();
    const page = await opened(context, server.url);
    const file = fileURLToPath(new URL("../examples/essays/free-buses.txt", import.meta.url));
    const add = () => page.locator("input[type=file]").first().setInputFiles(file);
    await page.getByLabel("Text to mine").fill(readFileSync(file, "utf8"));
    await texts(page.locator(".misfit")).toEqual(["This reads like an essay, so choose “essay”."]);
    await add();
    await texts(page.locator(".import li")).toEqual([expect.stringMatching(/Choose the model “essay”, and add/)]);
    await expectAccessible(page);
    await page.getByText("Done: 1 document").waitFor();
    await page.getByLabel("Model").selectOption("essay");
    await add();
    await texts(page.locator("h1")).toEqual(["Class table"]);
    await texts(page.locator(".import li")).toEqual([]);
    await texts(page.locator("td.name small")).toEqual(["English, Period 3 · 14 October · Free Buses for Everyone"]);
    await page.getByRole("link", { name: "Open it" }).click();
    await page.locator(".node", { hasText: "the council should" }).click();
    await texts(page.locator(".path")).toEqual([expect.stringContaining("also states the thesis")]);
    await page.goto(server.url);
    await page.reload();
    await soon(() => page.getByLabel("Model").inputValue()).toBe("essay");
  });

  test("takes dropped and chosen folders, tells what failed, and deletes its workspace", async () => {
    const server = await serving();
    const page = await opened(context, server.url);
    const folder = scratch({ "trials/a.txt": "Tea helps.", "trials/more/b.txt": "Coffee harms.", "c/c.txt": "Milk." });
    writeFileSync(join(folder, "trials/broken.docx"), "no archive");
    await page.getByLabel("Text to mine").waitFor();
    const session = await context.newCDPSession(page);
    const data = { items: [], files: [join(folder, "trials")], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const)
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 150, data });
    await page.getByText("Done: 2 documents from 3 files.").waitFor();
    await texts(page.locator(".import li")).toEqual([expect.stringContaining("trials/broken.docx")]);
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose a folder").click()]);
    await chooser.setFiles(join(folder, "c"));
    await texts(page.locator("td a")).toEqual(["a", "b", "c"]);
    await page.getByRole("searchbox").fill("coffee");
    await texts(page.locator("td a")).toEqual(["b"]);
    await texts(page.locator(".place code")).toEqual([server.workspace]);
    await expectAccessible(page);

    await button(page, "Delete everything…").click();
    await button(page, "Delete for good").click();
    await soon(() => server.ids()).toEqual([]);
    await texts(page.locator("td a")).toEqual([]);
    expect(existsSync(join(folder, "trials/a.txt"))).toBe(true);
  });
});
