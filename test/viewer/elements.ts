import { expect, test } from "vitest";
import { EVERY_ELEMENT, pupilsEssay } from "../pupil.ts";
import { button, expectAccessible, opened, PHONE, reportOf, soon, texts } from "../viewing.ts";
import { servingOf } from "./documents.ts";

const ESSAY = pupilsEssay(...EVERY_ELEMENT);
const namesOn = (page) =>
  soon(() => page.locator(".mark[data-name]").evaluateAll((marks) => marks.map((mark) => mark.dataset.name)));

test("are named, underlined and explained, and the class is shown at a glance", async () => {
  const oneSided = { ...pupilsEssay(EVERY_ELEMENT[0], EVERY_ELEMENT[1]), id: "short" };
  const page = await opened(await reportOf([ESSAY, oneSided]), { viewport: PHONE, colorScheme: "dark" });
  await texts(page.locator(".gaps li")).toEqual(["Counterclaim  1 of 2", "Conclusion  1 of 2"]);
  await button(page, "Who has which elements").click();
  await texts(page.locator("td[data-header=Counterclaim]")).toEqual(["✓", "not found"]);
  await expectAccessible(page);
  await button(page, "Theses side by side").click();
  await texts(page.locator(".theses p")).toEqual(Array(2).fill("Schools should serve tea."));

  await page.getByRole("link", { name: "tea", exact: true }).click();
  await namesOn(page).toEqual([
    ...["Opening", "Thesis C1", "Claim C2", "Evidence C3", "Counterclaim C4 (other side)"],
    ...["Evidence C5 (other side)", "Rebuttal C6", "Evidence C7", "Conclusion"],
  ]);
  await page.getByRole("button", { name: /^Opening\s+Have you ever/ }).waitFor();
  await expectAccessible(page);
  await page.emulateMedia({ media: "print" });
  const lines = (selector: string) =>
    page
      .locator(selector)
      .evaluateAll((all) => [...new Set(all.map((one) => getComputedStyle(one).textDecorationStyle))]);
  expect(await lines(".mark.underlined")).toEqual(["double", "solid", "dotted", "wavy", "dashed"]);
  expect(await page.locator(".element-legend li:visible").count()).toBe(8);
});

test("are added, resized, retyped and deleted, with undo and redo", async () => {
  const server = await servingOf([ESSAY]);
  const page = await opened(`${server.url}/#document=tea`);
  const stored = async () => (await server.stored("tea")).document;
  const saved = (count: number) => page.getByText(new RegExp(` ${count} corrections? kept`)).waitFor();
  const type = page.getByLabel("Type", { exact: true });
  await button(page, "Correct").click();
  expect(await type.locator("option").count()).toBe(7);
  await type.selectOption("concluding-statement");
  await button(page, "Add element").click();
  await texts(page.locator(".editor h2")).toEqual(["Conclusion"]);
  await button(page, "Start a word earlier").press("Enter");
  await page.keyboard.press("Enter");
  await texts(page.locator(".mark[data-light=chosen]")).toEqual(["awake. I like mint."]);
  await type.selectOption("counterclaim");
  await texts(page.locator(".editor h2")).toEqual(["Counterclaim C8 (other side)"]);
  await expectAccessible(page);
  await page.getByLabel("Relation from C8 to C1", { exact: true }).selectOption("support");
  await texts(page.locator(".editor h2")).toEqual(["Claim C8"]);
  await page.locator(".mark", { hasText: "Have you ever" }).click();
  await button(page, "Delete opening").click();
  await saved(6);
  const corrected = await stored();
  expect(corrected.discourse.slice(0, 4).map(({ type, end }) => [type, ESSAY.text.slice(end - 5, end)])).toEqual([
    ["position", " tea."],
    ["claim", "work."],
    ["evidence", "class"],
    ["claim", "mint."],
  ]);
  await button(page, "Undo").click();
  await saved(5);
  expect((await stored()).discourse[0].type).toBe("lead");
  await button(page, "Redo").click();
  await saved(6);
  expect(await stored()).toEqual(corrected);
});
