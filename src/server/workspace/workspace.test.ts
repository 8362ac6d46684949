import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { annotated, TRIALS } from "../../../test/corpus.ts";
import { scratch } from "../../../test/scratch.ts";
import { serving } from "../../../test/serving.ts";
import { unpacked } from "../../formats/report/packing.ts";
import { feedbackOn } from "../../review/feedback.ts";
import { readDocuments } from "../../run/documents.ts";
import { Workspace } from "./workspace.ts";

const RETYPE = { kind: "retype-component", id: "T3", type: "major-claim" };
const UNLINK = { kind: "delete-relation", from: "T2", to: "T3" };

/** A server on a workspace that holds these documents, and the entry of the first. */
async function filled(documents = TRIALS) {
  const workspace = new Workspace(scratch());
  for (const document of documents) await workspace.add(document);
  const server = await serving({ workspace: workspace.folder });
  return { ...server, entry: (await server.call(`GET /api/documents/${documents[0].id}`)).json };
}

describe("corrections", () => {
  test("can be undone one by one, by another server too", async () => {
    const { entry, edit, workspace } = await filled();
    const first = await edit(entry, RETYPE);
    const second = await edit(first, UNLINK);
    expect(second).toMatchObject({ edits: 2, summary: { corrected: true, attacks: 0 } });

    const { call } = await serving({ workspace });
    const undo = async ({ revision }) => (await call("POST /api/documents/tea/undo", { revision })).json;
    const back = await undo(second);
    expect(back.document).toEqual(first.document);
    const start = await undo(back);
    expect([start.document, start.edits]).toEqual([entry.document, 0]);
    expect((await undo(start)).error.message).toContain("no edit to undo");
    expect((await undo(first)).error.code).toBe("conflict");
  });

  test("that were undone can be redone in order, until a new one is made", async () => {
    const { entry, edit, call } = await filled(TRIALS.slice(0, 1));
    const step = async (kind, { revision }) => (await call(`POST /api/documents/tea/${kind}`, { revision })).json;
    const both = await edit(await edit(entry, RETYPE), UNLINK);
    const none = await step("undo", await step("undo", both));
    expect(none).toMatchObject({ edits: 0, undone: 2, summary: { corrected: false } });
    const again = await step("redo", await step("redo", none));
    expect(again).toMatchObject({ edits: 2, undone: 0, document: both.document });
    const other = await edit(await step("undo", again), { ...RETYPE, type: "claim" });
    expect([other.undone, (await step("redo", other)).error.message]).toEqual([0, expect.stringContaining("to redo")]);
  });

  test("of tabs and servers that edit one revision, one is saved and the others get 409", async () => {
    const one = await filled();
    const two = await serving({ workspace: one.workspace });
    expect((await two.call("GET /api/workspace")).json).toMatchObject({ documents: 4, corrected: 0 });
    const body = (edit) => ({ revision: one.entry.revision, edit });
    const answers = await Promise.all(
      [one, two].flatMap(({ call }) =>
        [RETYPE, UNLINK].map((edit) => call("POST /api/documents/tea/edits", body(edit))),
      ),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
    expect((await two.call("GET /api/documents/tea")).json).toEqual(answers.find(({ status }) => status === 200).json);
    expect((await two.call("GET /api/workspace")).json).toMatchObject({ documents: 4, corrected: 1 });
  });

  test.each([
    [{ kind: "split" }, "edit.kind"],
    [{ kind: "delete-component", id: "C9" }, "edit.id"],
    [{ ...RETYPE, type: "cliam" }, "edit.type"],
    [{ kind: "add-relation", from: "T3", to: "T1", type: "support" }, "edit.to"],
  ])("%o gets 400, and changes nothing", async (edit, field) => {
    const { call, entry } = await filled(TRIALS.slice(0, 1));
    const { status, json } = await call("POST /api/documents/tea/edits", { revision: entry.revision, edit });
    expect([status, json.error.field]).toEqual([400, field]);
    expect((await call("GET /api/documents/tea")).json).toEqual(entry);
  });

  test("change the questions on an essay", async () => {
    const filler = "People have long talked about this matter in many towns and at many tables. ".repeat(3);
    const body = `[claim Bikes are cheap.] [premise They need no fuel.] [premise Repairs cost little.] ${filler}`;
    const marked = `${filler}[major-claim Towns should favour bikes.]\n\n${body}\n\n${filler}`;
    const essay = annotated("bikes", marked, ["2 support 1", "3 support 2", "4 support 2"]);
    const { entry, edit, call } = await filled([{ ...essay, feedback: feedbackOn(essay) }]);
    const kinds = ({ document }) => document.feedback.map(({ kind }) => kind);
    const edited = await edit(entry, { kind: "retype-component", id: "T1", type: "claim" });
    expect(kinds(entry)).not.toContain("no-thesis");
    expect(kinds(edited)).toContain("no-thesis");
    const undone = await call("POST /api/documents/bikes/undo", { revision: edited.revision });
    expect(kinds(undone.json)).toEqual(kinds(entry));
  });
});

describe("downloads", () => {
  function contentOf(extension: string, bytes: Buffer): string {
    if (extension === ".html")
      return JSON.stringify(
        unpacked(
          String(bytes)
            .split(/<\/?script[^<>]*>/)
            .at(-2),
        ),
      );
    return String(/zip|xlsx/.test(extension) ? Buffer.concat(Object.values(unzipSync(bytes))) : bytes);
  }

  test("every format marks the corrections, or says that it cannot", async () => {
    const { entry, edit, call } = await filled([{ ...TRIALS[0], sentences: [{ start: 0, end: 14 }] }, TRIALS[1]]);
    const retyped = await edit(await edit(entry, RETYPE), { ...UNLINK, kind: "retype-relation", type: "support" });
    await edit(retyped, { kind: "set-role", sentence: 0, role: "method" });
    for (const { name, extension } of (await call("GET /api/formats")).json.formats) {
      const marks = async (id: string) => {
        const { bytes, headers } = await call(`GET /api/download?format=${name}&id=${id}`);
        expect(headers["content-disposition"]).toContain(`filename="${id}${extension}"`);
        const all = contentOf(extension, bytes) + decodeURIComponent(headers["argmine-warnings"] ?? "");
        return all.match(/correct(?:ed|ion)/gi)?.length ?? 0;
      };
      expect(await marks("tea"), name).toBeGreaterThanOrEqual(
        (await marks("ice")) + (["conll", "docx", "sentences"].includes(name) ? 1 : 2),
      );
    }
  });

  test.each(["brat", "json", "jsonl", "aif", "xaif"])("the marks are read back from %s", async (format) => {
    const { entry, edit, call } = await filled();
    await edit(await edit(entry, RETYPE), { ...UNLINK, kind: "retype-relation", type: "support" });
    const { bytes } = await call("POST /api/download", { format, corrected: true });
    const documents = [];
    for await (const document of readDocuments(scratch(format === "brat" ? unzipSync(bytes) : { "a.json": bytes })))
      documents.push(document);
    expect(documents).toMatchObject([{ id: "tea", corrected: true }]);
    expect([...documents[0].components, ...documents[0].relations].filter(({ corrected }) => corrected)).toMatchObject([
      { type: "major-claim" },
      { from: "T2", type: "support" },
    ]);
  });

  test("an upload of corrected documents is not mined over", async () => {
    const { entry, edit, call } = await filled();
    const { document } = await edit(entry, RETYPE);
    const other = await serving();
    await other.upload([["mine.jsonl", (await call("GET /api/download?format=jsonl&corrected=true")).bytes]]);
    expect((await other.call("GET /api/documents/tea")).json.document).toEqual(document);
  });

  test("a corrected one of a document that is there is taken, or waits for a choice if that has corrections too", async () => {
    const [there, here] = [await filled(TRIALS.slice(0, 1)), await filled(TRIALS.slice(0, 1))];
    const add = async () => here.upload([["tea.json", (await there.call("GET /api/download?format=json")).bytes]]);
    const get = async () => (await here.call("GET /api/documents/tea")).json;
    const retyped = await there.edit(there.entry, RETYPE);
    expect(await add()).toMatchObject({ taken: 1, kept: 0 });
    expect(await get()).toMatchObject({ corrections: 1, document: retyped.document });
    expect(await add()).toMatchObject({ known: 1, offered: 0 });

    const theirs = await there.edit(retyped, { ...UNLINK, kind: "retype-relation", type: "support" });
    const ours = await here.edit(await get(), UNLINK);
    for (const [take, { document }] of Object.entries({ here: ours, uploaded: theirs })) {
      expect(await add()).toMatchObject({ offered: 1 });
      const [choice] = (await here.call("GET /api/workspace")).json.choices;
      expect([choice, (await get()).document]).toMatchObject([{ here: 2, uploaded: 2 }, ours.document]);
      const { json } = await here.call("POST /api/documents/tea/choice", { revision: choice.revision, take });
      expect(json.document).toEqual(document);
    }
    expect([await here.ids(), (await here.call("GET /api/workspace")).json.choices]).toEqual([["tea"], []]);
  });

  test("a large one is made in a thread, with its warnings and faults", async () => {
    const long = annotated("long", `[claim Tea helps.] ${"We waited. ".repeat(10_000)}`);
    const { entry, edit, call } = await filled([long]);
    await edit(entry, { ...RETYPE, id: "T1" });
    const { bytes, headers } = await call("GET /api/download?format=conll");
    expect(bytes.toString().trim().split("\n")).toHaveLength(30_003);
    expect(JSON.parse(decodeURIComponent(headers["argmine-warnings"]))).toEqual([
      expect.stringMatching(/^long: CoNLL/),
    ]);
    expect((await call("POST /api/download", { format: "csv", ids: ["long", "none"] })).status).toBe(404);
  });

  test("a wrong format gets 400, and no document 404", async () => {
    const { call } = await filled();
    expect((await call("GET /api/download?format=pdf")).json.error.field).toBe("format");
    expect((await call("GET /api/download?format=csv&id=tea&id=ice")).json.error.field).toBe("id");
    expect((await call("GET /api/download?format=csv&corrected=true")).status).toBe(404);
    expect((await call("POST /api/download", { format: "csv", ids: ["tea", "none"] })).status).toBe(404);
  });
});

describe("the folder", () => {
  test("a file of format 1 is read, and its edits undone", async () => {
    const original = { schema: 1, id: "a", meta: {}, text: "Tea helps.", sentences: [], components: [], relations: [] };
    const components = [{ id: "C1", start: 0, end: 10, text: "Tea helps.", type: "premise", corrected: true }];
    const edits = [
      { kind: "add-component", start: 0, end: 10, type: "claim" },
      { kind: "retype-component", id: "C1", type: "premise" },
    ];
    const document = { ...original, components, corrected: true };
    const file = JSON.stringify({ format: 1, revision: "r", added: 1, document, original, edits });
    const { call } = await serving({ workspace: scratch({ "renamed.argmine.json": file }) });
    const { json } = await call("POST /api/documents/renamed/undo", { revision: "r" });
    expect(json.document).toMatchObject({ id: "renamed", components: [{ type: "claim" }] });
  });

  test("copies that were all stored as duplicates get one row, and a second with corrections is marked until its twin goes", async () => {
    const copy = (id: string, added: number, text: string, more = {}) => {
      const meta = { doi: "10.1000/tea", source: `${id}.ris`, duplicateOf: "gone" };
      const document = { ...annotated(id, text), meta, flags: ["duplicate"], ...more };
      return [`${id}.argmine.json`, JSON.stringify({ format: 1, revision: "r", added, document, edits: [] })];
    };
    const text = "[claim Tea helps.]";
    const copies = [copy("a", 1, "", { flags: ["duplicate", "retracted"] }), copy("b", 2, text), copy("c", 3, text)];
    const { call, edit } = await serving({ workspace: scratch(Object.fromEntries(copies)) });
    const rows = async () => (await call("GET /api/documents")).json.documents.map(({ id, flags }) => [id, ...flags]);
    const correct = (id: string) => edit({ document: { id }, revision: "r" }, { ...RETYPE, id: "T1" });
    expect(await rows()).toEqual([["b", "retracted"]]);
    await correct("c");
    expect(await rows()).toEqual([["c", "retracted"]]);
    await correct("b");
    expect(await rows()).toEqual([
      ["b", "retracted"],
      ["c", "retracted", "duplicate"],
    ]);
    await call("DELETE /api/documents/b");
    expect((await rows()).map(([id, ...flags]) => [id, flags.includes("duplicate")])).toEqual([["c", false]]);
  });

  test("another text of the same name, and a file that is damaged or of a later format, are never overwritten", async () => {
    const files = { "tea.argmine.json": "{", "tea-2.argmine.json": '{"format":2}' };
    const workspace = new Workspace(scratch(files));
    for (const text of ["One.", "Two.", "One."]) await workspace.add({ ...annotated("tea", text) });
    const { cards, damaged } = await workspace.list();
    expect(cards.map(({ summary }) => [summary.id, summary.gist])).toEqual([
      ["tea-3", "One."],
      ["tea-4", "Two."],
    ]);
    expect(damaged.sort()).toEqual([expect.stringContaining("Upgrade argmine"), expect.stringContaining("Restore it")]);
    expect(readFileSync(join(workspace.folder, "tea.argmine.json"), "utf8")).toBe("{");
  });

  test("an id is no path", async () => {
    const { workspace } = await filled();
    const { call } = await serving({ workspace: join(workspace, "inner") });
    for (const id of ["..%2Ftea", "..%5Ctea", "%00", "a".repeat(300)])
      for (const method of ["GET", "DELETE"]) expect((await call(`${method} /api/documents/${id}`)).status).toBe(404);
  });

  test("deletion takes what a killed server left, and none of a person's own files", async () => {
    const { workspace, call, ids } = await filled();
    writeFileSync(join(workspace, ".argmine-lock"), "123\n");
    mkdirSync(join(workspace, ".argmine-upload-123-abc"));
    writeFileSync(join(workspace, "notes.json"), "{}");
    await call("DELETE /api/documents/ice");
    expect(await ids()).toEqual(["tea", "rest", "oil"]);
    await call("DELETE /api/workspace");
    expect([await ids(), readdirSync(workspace)]).toEqual([[], ["notes.json"]]);
  });
});
