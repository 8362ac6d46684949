import { expect, test } from "vitest";
import { scratch } from "../../test/scratch.ts";
import { createDocument } from "../document/document.ts";
import { without } from "./exclude.ts";

test("held-out text of any format is left out, and a path that leads nowhere stops the run", async () => {
  const folder = scratch({ "held.csv": "title,abstract\nTea,Pain fell; tea helps.\n" });
  const [tea, ice] = [createDocument("tea", "pain fell tea helps"), createDocument("ice", "Ice melts.")];
  expect(await without([tea, ice], [folder])).toEqual([ice]);
  await expect(without([tea], [folder])).rejects.toThrow(/every training document/);
  await expect(without([tea], [`${folder}/none`])).rejects.toMatchObject({ code: "not-found" });
});
