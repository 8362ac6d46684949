import { expect, test } from "vitest";
import { draft, FIRST, OTHER, SECOND } from "../drafts.ts";
import { expectAccessible, opened, PHONE, reportOf, texts } from "../viewing.ts";

test("compares two folders of drafts, and two essays that are chosen", async () => {
  const page = await opened(
    await reportOf([
      draft("ana", FIRST, "draft 1/ana.txt"),
      draft("ben", OTHER, "draft 1/ben.txt"),
      draft("cy", "Buses ought to be free for children.", "draft 1/cy.txt"),
      draft("ana-2", SECOND, "draft 2/ana.txt"),
      draft("pitch", OTHER, "draft 2/pitch.txt"),
    ]),
    { viewport: PHONE },
  );
  await page.getByRole("link", { name: "Compare drafts" }).click();
  await texts(page.locator(".pairs td")).toEqual([
    ...["ana → ana-2", "changed", "2 added, 1 dropped, 1 changed", "2 answered, 1 open, 1 new"],
    ...["ben → pitch", "kept", "none", "none"],
  ]);
  await texts(page.locator(".caution li")).toEqual([
    "draft 1/cy.txt (earlier): no later draft is like it.",
    expect.stringContaining("again unchanged"),
  ]);
  await expectAccessible(page);

  await page.getByRole("link", { name: "ana → ana-2" }).click();
  await page.reload();
  await texts(page.locator("ins")).toEqual(["vegetable", "by next spring"]);
  await expectAccessible(page);

  await page.getByLabel("Earlier").selectOption("draft 1/cy.txt");
  await texts(page.getByRole("status")).toEqual(["0 pairs, 3 not paired"]);
  await page.getByLabel("Later").selectOption("draft 2/pitch.txt");
  await page.getByText("may not be drafts of one essay").waitFor();
});
