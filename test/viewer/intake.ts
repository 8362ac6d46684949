import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratch } from "../scratch.ts";
import { ABSTRACT, cutUpload, serving } from "../serving.ts";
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

test("gives an essay its model unasked, and changes a genre without losing corrections in silence", async () => {
  const server = await serving();
  const page = await opened(server.url);
  const file = fileURLToPath(new URL("../../examples/essays/free-buses.txt", import.meta.url));
  await page.locator("input[type=file]").first().setInputFiles(file);
  await texts(page.locator("h1")).toEqual(["Class table"]);
  await texts(page.locator("td.name small").first()).toEqual([
    "English, Period 3 · 14 October · Free Buses for Everyone",
  ]);
  await server.edit((await server.call("GET /api/documents/free-buses")).json, { kind: "delete-component", id: "C2" });
  await page.getByRole("link", { name: "Open it" }).click();
  await soon(() => page.getByLabel("Genre").inputValue()).toBe("essay");
  await page.getByLabel("Genre").selectOption("research");
  await page.getByText("This document has 1 correction.").waitFor();
  await expectAccessible(page);
  await button(page, "Mine again, without the corrections").click();
  await page.getByText("Mined by the biomed model").waitFor();
});

test("reads a pasted export as records, and offers to go on with an upload that was cut", async () => {
  const server = await serving();
  await cutUpload(server, [["a.txt", "Tea helps."]], ["b.txt"]);
  const page = await opened(server.url);
  await page.getByLabel("Text to mine").fill("TY  - JOUR\nTI  - Tea\nDO  - 10.1000/tea\nER  - \n".repeat(2));
  await button(page, "Find the argument").click();
  await texts(page.locator(".counts p")).toEqual([
    "1 document: 0 mined, 1 without an abstract. 1 duplicate merged, 0 failed.",
  ]);
  await texts(page.locator(".interrupted p")).toEqual([
    "Not read yet: a.txt.",
    expect.stringContaining("did not arrive: b.txt"),
  ]);
  await expectAccessible(page);
  await button(page, "Go on").click();
  await texts(page.locator("td a")).toEqual(["Tea", "a"]);
  await texts(page.locator(".counts li")).toEqual([expect.stringMatching(/^b.txt: did not arrive/)]);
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
  await texts(page.locator(".counts li")).toEqual([expect.stringContaining("trials/broken.docx")]);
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
