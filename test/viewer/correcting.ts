import { expect, test } from "vitest";
import type { Document } from "../../src/document/document.ts";
import { button, downloaded, expectAccessible, opened, PHONE, soon, tabTo, texts } from "../viewing.ts";
import { ESSAY, servingOf, TRIAL } from "./documents.ts";

async function correcting(document: Document) {
  const server = await servingOf([document]);
  const page = await opened(`${server.url}/#document=tea`);
  await button(page, "Correct").press("Enter");
  const stored = async () => (await server.stored("tea")).document;
  return {
    server,
    page,
    stored,
    saved: (count: number) => page.getByText(new RegExp(` ${count} corrections? kept`)).waitFor(),
    links: async () => (await stored()).relations.map(({ from, to }) => `${from}>${to}`).join(" "),
  };
}

test("keeps every kind of correction through undo, redo and a reload", async () => {
  const { page, stored, saved } = await correcting(TRIAL);
  await page.getByRole("switch").click();
  const mined = await stored();
  const press = async (target, ...keys: string[]) => {
    await tabTo(target);
    for (const key of keys) await page.keyboard.press(key);
  };

  // By keyboard alone: the last sentence becomes a component, loses two tokens, and supports another.
  await press(button(page, "Add component"), "Enter");
  await saved(1);
  const { id } = (await stored()).components.at(-1);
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
  await page.getByLabel("Role of “Pain fell").selectOption("other");
  await saved(7);
  await expectAccessible(page);
  const corrected = await stored();
  expect(corrected.components.at(-1)).toMatchObject({
    type: "claim",
    text: "We gave tea during chemotherapy for",
  });
  expect(corrected.relations.at(-1)).toEqual({ from: id, to: "C1", type: "attack", corrected: true });
  expect(corrected.sentences[1]).toMatchObject({ role: "other", corrected: true });

  // A selection that cuts a word takes all of it.
  const word = page.locator(".text .topic", { hasText: "chemotherapy" }).first();
  const { width } = await word.boundingBox();
  await word.dragTo(word, { sourcePosition: { x: width / 3, y: 9 }, targetPosition: { x: width - 15, y: 9 } });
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
  await button(page, "Correct").click();
  await button(page, "Redo").click();
  await page.keyboard.press("Control+Shift+Z");
  await saved(9);
  await texts(page.locator(`.mark[data-id=${id}]`)).toEqual(["chemotherapy"]);
  await button(page, "Download").click();
  expect(JSON.parse(String((await downloaded(page, "json")).bytes))).toEqual(await stored());
});

test("takes a double click, or Enter held down, as one step", async () => {
  const { page, saved, links } = await correcting(TRIAL);
  await page.locator(".mark[data-id=C1]").click();
  for (const [name, count, expected] of [
    ["Delete the relation from C2 to C1", 1, "C3>C2 C4>C1"],
    ["Reverse the relation from C4 to C1", 2, "C3>C2 C1>C4"],
    ["Add relation", 3, "C3>C2 C1>C4 C1>C2"],
    ["Undo", 2, "C3>C2 C1>C4"],
    ["Undo", 1, "C3>C2 C4>C1"],
    ["Redo", 2, "C3>C2 C1>C4"],
  ] as const) {
    await button(page, name).dblclick({ delay: 50 });
    await saved(count);
    expect(await links(), name).toBe(expected);
  }
  await button(page, "Add relation").focus();
  for (let repeats = 0; repeats < 3; repeats++) await page.keyboard.down("Enter");
  await saved(3);
  expect(await links()).toBe("C3>C2 C1>C4 C1>C2");
});

test("keeps on screen what could not be saved, with the cause and a retry", async () => {
  const { server, page, saved, links } = await correcting(TRIAL);
  const [alert, arrows] = [page.getByRole("alert"), page.locator(".arrows .line")];
  const unlink = (from: string, to: string) => button(page, `Delete the relation from ${from} to ${to}`).click();
  await page.locator(".mark[data-id=C1]").click();

  // The first edit reaches the server and its answer is lost. The second does not reach it.
  await page.route("**/edits", (route) => route.abort());
  await page.route("**/edits", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await unlink("C2", "C1");
  await texts(alert).toEqual([expect.stringMatching(/1 correction not saved.*does not answer/)]);
  await unlink("C4", "C1");
  await page.getByRole("link", { name: "Documents" }).click();
  await texts(alert).toEqual([expect.stringContaining("tea: 2 corrections not saved")]);
  await alert.getByRole("link").click();
  await soon(() => arrows.count()).toBe(1);
  await page.setViewportSize(PHONE);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);
  await page.unrouteAll();
  await button(page, "Try again").click();
  await saved(2);
  expect([await links(), await alert.count()]).toEqual(["C3>C2", 0]);

  for (const [choice, from, count, expected] of [
    ["Discard", "C2", 3, "C3>C2 C2>C1"],
    ["Try again", "C4", 5, "C2>C1 C4>C1"],
  ] as const) {
    await server.edit(await server.stored("tea"), { kind: "add-relation", from, to: "C1", type: "support" });
    await page.locator(".mark[data-id=C3]").press("Enter");
    await unlink("C3", "C2");
    await texts(alert).toEqual([expect.stringMatching(/not saved.*changed in another tab/)]);
    await button(page, choice).click();
    await saved(count);
    expect([await links(), await arrows.count()]).toEqual([expected, 2]);
    await page.keyboard.press("Escape");
  }
});

test("speaks of an essay's thesis and reasons", async () => {
  const { page } = await correcting(ESSAY);
  await page.locator(".mark[data-id=P3]").click();
  await texts(page.locator(".editor h2")).toEqual(["Reason P3"]);
  await texts(page.getByLabel("Type", { exact: true }).locator("option")).toEqual(["Thesis", "Claim", "Reason"]);
  expect(await page.locator("main").innerHTML()).not.toMatch(/Premise|Major claim/);
});
