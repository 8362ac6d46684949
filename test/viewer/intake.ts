import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratch } from "../scratch.ts";
import { ABSTRACT, serving } from "../serving.ts";
import { button, expectAccessible, opened, PHONE, soon, texts } from "../viewing.ts";
import { HOSTILE } from "./documents.ts";

test("mines pasted text, and shows the result on a phone's first screen", async () => {
  const server = await serving();
  const page = await opened(server.url, { viewport: PHONE });
  await page.getByLabel("Text to mine").fill(`${ABSTRACT}\n${HOSTILE}`);
  await page.getByLabel("Title").fill("tea");
  await button(page, "Find the argument").dblclick();
  await texts(page.locator(".title h1")).toEqual(["tea"]);
  await texts(page.locator(".text")).toEqual([expect.stringContaining("</script><img src=x")]);
  await page.locator(".arrows").waitFor({ state: "attached" });
  for (const result of [".main-sentence", ".node.top"]) {
    const { y, height } = await page.locator(result).boundingBox();
    expect([y > 0, y + height < PHONE.height], result).toEqual([true, true]);
  }
});

test("leads a teacher to the essay model, and remembers it", async () => {
  const server = await serving();
  const page = await opened(server.url);
  const file = fileURLToPath(new URL("../../examples/essays/free-buses.txt", import.meta.url));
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
  const page = await opened(server.url);
  const folder = scratch({ "trials/a.txt": "Tea helps.", "trials/more/b.txt": "Coffee harms.", "c/c.txt": "Milk." });
  writeFileSync(join(folder, "trials/broken.docx"), "no archive");
  await page.getByLabel("Text to mine").waitFor();
  const session = await page.context().newCDPSession(page);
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
