import { expect, test } from "vitest";
import { button, expectAccessible, opened, PHONE, reportOf, soon, texts } from "../viewing.ts";
import { graph } from "../writing.ts";
import { MIXED, servingOf } from "./documents.ts";

test("searches, filters and sorts 500 documents, and keeps all that in the address", async () => {
  const documents = Array.from({ length: 500 }, (_, n) =>
    graph(["Yes.", n === 321 ? "Café" : "So."], n % 100 ? ["2 support 1 0.9"] : [`2 attack 1 0.${n / 100 + 3}`], {
      id: `study-${n}`,
      sentences: [{ start: 0, end: 4 }],
    }),
  );
  const page = await opened(await reportOf(documents));
  const names = page.locator("td a");
  await soon(() => names.count()).toBe(50);
  await button(page, "Next").click();
  await page.reload();
  await texts(names.first()).toEqual(["study-50"]);
  await page.getByRole("searchbox").fill("CAFE yes");
  await texts(names).toEqual(["study-321"]);
  await page.getByRole("searchbox").fill("stud*");
  await button(page, "Has an attack 5").click();
  await button(page, "Has an unsupported claim 5").click();
  await button(page, "Median confidence").dblclick();
  await texts(names).toEqual([400, 300, 200, 100, 0].map((n) => `study-${n}`));
  await button(page, "Low confidence 2").click();
  await names.first().click();
  await page.reload();
  await page.getByLabel("Next document").click();
  await texts(page.locator("h1")).toEqual(["study-0"]);
  await page.getByRole("link", { name: "Documents" }).click();
  await texts(names).toEqual(["study-100", "study-0"]);
  await texts(page.locator(":focus")).toEqual(["study-0"]);
  for (let step = 0; step < 3; step++) await page.goBack();
  await page.reload();
  await texts(names).toEqual(["study-100", "study-0"]);
  expect(await page.getByRole("searchbox").inputValue()).toBe("stud*");

  await page.goto(page.url().replace(/#.*/, "#filter=constructor&sort=no&genre=%&page=99"));
  await texts(names.first()).toEqual(["study-450"]);
});

test("tells genres, retracted studies and records without an abstract apart", async () => {
  const page = await opened(await reportOf(MIXED));
  const names = page.locator("td a");
  await texts(page.locator("td .tag:not(.unsure)")).toEqual(["Retracted", "No abstract", "Essay", "Other text"]);
  await texts(page.locator("td.prose").last()).toEqual([expect.stringContaining("Not an argument")]);
  await page.setViewportSize(PHONE);
  await expectAccessible(page);
  expect((await page.locator("tbody tr").first().boundingBox()).height).toBeLessThan(150);
  for (const [control, rows] of [
    ["No abstract 1", ["A letter on pain"]],
    ["Retracted 1", ["Ketamine for pain"]],
    ["Essays 1", ["pupil"]],
  ] as const) {
    await button(page, control).click();
    await texts(names).toEqual(rows);
    await button(page, control).click();
  }
  await page.getByRole("link", { name: "Ketamine" }).click();
  await texts(page.locator(".title")).toEqual([expect.stringMatching(/^Retracted.*Research.*From a.nbib, b.ris$/)]);
  await page.goBack();
  await button(page, "Show the class table").click();
  await texts(names).toEqual(["pupil", "story"]);
  await names.last().click();
  await texts(page.locator(".title")).toEqual([expect.stringMatching(/Other text.*argument/)]);
});

test("deletes one document from its row, however the buttons are clicked", async () => {
  const server = await servingOf(MIXED);
  const page = await opened(`${server.url}/#q=pain`);
  await button(page, "Delete ketamine…").dblclick();
  await expectAccessible(page);
  await button(page, "Delete for good").dblclick();
  await texts(page.locator("td a")).toEqual(["Tea for pain", "A letter on pain"]);
  expect(await server.ids()).toEqual(["tea", "bare", "pupil", "story"]);
  expect(await page.getByRole("dialog").count()).toBe(0);
});
