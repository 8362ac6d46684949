import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Validator } from "@seriousme/openapi-schema-validator";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { ABSTRACT, formOf, started } from "../../test/serving.ts";
import { createApp } from "./app.ts";
import { ROUTES } from "./routes.ts";

// One server for all, since its worker takes a while to load the model.
let server: Awaited<ReturnType<typeof started>>;
const home = mkdtempSync(join(tmpdir(), "argmine-"));
beforeAll(async () => {
  server = await started(join(home, "workspace"), { maxWaiting: 2 });
});
afterEach(async () => {
  await server.call("DELETE /api/workspace");
  expect(readdirSync(home)).toEqual([]);
  expect(server.warnings.splice(0)).toEqual([]);
});
afterAll(async () => {
  await server.close();
  rmSync(home, { recursive: true });
});

const SHORT = "Pain scores were lower with tea than with placebo (p = 0.01). Tea is an effective treatment for pain.";

describe("the description", () => {
  test("is valid OpenAPI, and has just the routes that there are", async () => {
    const { json } = await server.call("GET /api/openapi.json");
    expect(await new Validator().validate(json)).toEqual({ valid: true });
    const served = createApp({}).routes.filter(({ method }) => method !== "ALL");
    const names = served.map(({ method, path }) => `${method} ${path.replace(":id", "{id}")}`);
    expect(names.sort()).toEqual(Object.keys(ROUTES).sort());
  });

  test("fits the routes that take nothing, and any other route or method is refused in JSON", async () => {
    for (const [route, { refusals, gives }] of Object.entries(ROUTES)) {
      if (!refusals) expect([route, (await server.call(route)).status]).toEqual([route, gives[0]]);
    }
    expect((await server.call("GET /api/models")).json.default).toBe("biomed");
    expect(await server.call("GET /api/mine")).toMatchObject({ status: 405, headers: { allow: "POST" } });
    expect(await server.call("GET /api")).toMatchObject({ status: 404, json: { error: { code: "not-found" } } });
  });
});

describe("POST /api/mine", () => {
  test("gives the document, and stores nothing", async () => {
    const { json } = await server.call("POST /api/mine", { text: SHORT, model: "biomed" });
    expect(json).toMatchObject({ text: SHORT, relations: [{ from: "C1", to: "C2", type: "support" }] });
    for (const text of ["", "Tea \ud83d helps.\0"])
      expect((await server.call("POST /api/mine", { text, model: "biomed" })).json).toMatchObject({
        text,
        model: { name: "biomed" },
      });
    expect(existsSync(server.workspace)).toBe(false);
  });

  test.each([
    ["{", "body"],
    [Buffer.from('{"text":"caf\xe9"}', "latin1"), "body"],
    [[], "body"],
    [{}, "text"],
    [{ text: 5 }, "text"],
    [{ text: "Tea.", modle: "biomed" }, "modle"],
    [{ text: "Tea.", model: "none" }, "model"],
    [{ text: "Tea.", model: "models/biomed" }, "model"],
    [{ text: "Tea.", model: "constructor" }, "model"],
  ])("%j gets 400 with the field named", async (body, field) => {
    const { status, json } = await server.call("POST /api/mine", body);
    expect([status, json.error.field, json.error.message.split(":")[0]]).toEqual([400, field, field]);
  });

  test("a text or a body over the limit gets 413, whether its length is declared or not", async () => {
    const long = await server.call("POST /api/mine", { text: "a".repeat(1_000_001) });
    expect([long.status, long.json.error.field]).toEqual([413, "text"]);
    const body = new Blob([Buffer.alloc(9_000_000, " ")]);
    for (const sent of [body, body.stream()])
      expect((await fetch(`${server.url}/api/mine`, { method: "POST", body: sent, duplex: "half" })).status).toBe(413);
    expect((await server.call("POST /api/imports", "", { "Content-Length": "600000000" })).status).toBe(413);
  });

  test("a full queue gets 503 with Retry-After, and the rest are answered", async () => {
    const answers = await Promise.all(
      Array.from({ length: 20 }, () => server.call("POST /api/mine", { text: ABSTRACT })),
    );
    const kinds = new Set(answers.map(({ status, headers }) => `${status} ${headers["retry-after"]}`));
    expect(kinds).toEqual(new Set(["200 undefined", "503 1"]));
  });
});

describe("an upload", () => {
  const record = (doi: string, abstract: string) =>
    `TY  - JOUR\nTI  - Tea ${doi}\nDO  - 10.1000/${doi}\nAB  - ${abstract}\nER  - \n`;

  test("is mined in order under its own names, and a bad file does not stop the rest", async () => {
    const progress = await server.upload([
      ["broken.pdf", "%PDF-1.4 and no more"],
      ["export.ris", record("a", SHORT) + record("b", "")],
      ["trials/.DS_Store", "\0"],
      ["trials/logo.png", "\0"],
      ["trials/thé 100%.txt", SHORT],
      ["../../outside.txt", "Tea helps."],
      ["outside.txt", "Ice helps."],
      [`${"long".repeat(80)}.txt`, "Oil helps."],
      ["-", "Rest helps."],
    ]);
    expect(progress).toMatchObject({ state: "done", files: 9, total: 6, done: 6, kept: 0, first: "export-1" });
    expect(progress.failures).toEqual([
      expect.stringMatching(/^(long)+\.txt: /),
      expect.stringMatching(/^broken.pdf: /),
    ]);
    expect(progress.warnings).toContainEqual(expect.stringMatching(/^trials.logo.png: skipped/));
    expect(await server.ids()).toEqual(["export-1", "export-2", "thé 100%", "outside", "outside-2", "_"]);
    expect(await server.ids("?q=THE%20100%25+placebo")).toEqual(["thé 100%"]);
    expect(readdirSync(server.workspace).filter((name) => !name.endsWith(".json"))).toEqual([]);

    const { document } = (await server.call(`GET /api/documents/${encodeURIComponent("thé 100%")}`)).json;
    const { json: mined } = await server.call("POST /api/mine", { text: SHORT });
    expect(document).toEqual({ ...mined, id: "thé 100%", meta: { source: join("trials", "thé 100%.txt") } });
  });

  test("keeps corrections when it comes again, and merges a study that another upload brought", async () => {
    const file = ["export.csv", `Key,DOI,Words\n1,10.1000/a,${SHORT}\n2,10.1000/b,Ice helps.\n`];
    await server.upload([file], { textColumn: "Words" });
    const { json: entry } = await server.call("GET /api/documents/export-1");
    const edited = await server.edit(entry, { kind: "delete-component", id: "C1" });

    const again = await server.upload([file, ["more.ris", record("b", "Ice helps.")]], { textColumn: "Words" });
    expect(again).toMatchObject({ done: 3, kept: 1 });
    expect((await server.call("GET /api/documents/export-1")).json).toEqual(edited);
    const { documents } = (await server.call("GET /api/documents")).json;
    expect(documents).toMatchObject([{ id: "export-1" }, { id: "export-2", sources: ["export.csv", "more.ris"] }]);
  });

  test("of overlapping exports gives one row a study, the copy with an abstract, and changes nothing the second time", async () => {
    const first = ["a.ris", record("a", "") + record("b", SHORT) + record("c", "")];
    await server.upload([first]);
    expect((await server.upload([["b.ris", record("b", SHORT) + record("a", SHORT)]])).first).toBe("a-2");
    const { json: list } = await server.call("GET /api/documents");
    expect(list.documents.map(({ id, flags, sources }) => [id, flags, sources])).toEqual([
      ["b-2", [], ["b.ris", "a.ris"]],
      ["a-2", [], ["a.ris", "b.ris"]],
      ["a-3", ["no-abstract"], undefined],
    ]);
    expect(await server.upload([first])).toMatchObject({ done: 3, known: 3 });
    expect((await server.call("GET /api/documents")).json).toEqual(list);
    await server.edit((await server.call("GET /api/documents/a-2")).json, { kind: "delete-component", id: "C1" });
    await server.upload([["a.json", (await server.call("GET /api/download?format=json&id=a-2")).bytes], first]);
    expect((await server.call("GET /api/workspace")).json.counts).toMatchObject({ read: 3, merged: 2 });
    await server.call("DELETE /api/documents/b-2");
    expect(await server.ids()).toEqual(["a-2", "a-3"]);
  });

  test("of a table fills its empty rows once the column of text is named", async () => {
    const files: [string, string][] = [["form.csv", "Pupil,Work\nAda,Tea helps.\nBo,Milk harms.\n"]];
    expect((await server.upload(files)).failures).toEqual([
      expect.stringMatching(/no abstract column.*the field textColumn/),
    ]);
    await server.upload(files, { textColumn: "Work" });
    expect((await server.call("GET /api/workspace")).json.failures).toEqual([]);
    const { documents } = (await server.call("GET /api/documents?q=form")).json;
    expect(documents.map(({ id, flags }) => [id, ...flags])).toEqual([["form-1"], ["form-2"]]);
  });

  test("to /api/mine/files is answered with its documents, and stores nothing", async () => {
    const { json } = await server.call(
      "POST /api/mine/files",
      formOf([
        ["empty.ris", ""],
        ["tea.txt", SHORT],
      ]),
    );
    expect(json).toMatchObject({
      documents: [{ id: "tea", relations: [{ type: "support" }] }],
      failures: [expect.stringMatching(/^empty.ris: /)],
    });
    expect(existsSync(server.workspace)).toBe(false);
  });

  test("can be cancelled, running or waiting", async () => {
    const form = formOf([["many.ris", Array.from({ length: 2000 }, (_, n) => record(`${n}`, SHORT)).join("")]]);
    const started = [await server.call("POST /api/imports", form), await server.call("POST /api/imports", form)];
    for (const { json } of started.reverse())
      expect((await server.call(`DELETE /api/imports/${json.id}`)).json.state).toBe("cancelled");
    expect((await server.call("GET /api/imports/none")).status).toBe(404);
  });

  test("that is wrong gets 400 with the field named", async () => {
    const file = ["a.txt", "Tea."];
    const cut = '--b\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\nTea';
    const misnamed = new FormData();
    misnamed.append("files", new Blob(["Tea."]), "a.txt");
    for (const [field, body, headers] of [
      ["file", { text: "Tea." }],
      ["file", formOf([], { file: "a.txt" })],
      ["file", cut, { "Content-Type": "multipart/form-data; boundary=b" }],
      ["files", misnamed],
      ["model", formOf([file], { model: "none" })],
      ["wholeText", formOf([file], { wholeText: "yes" })],
    ]) {
      const { status, json } = await server.call("POST /api/imports", body, headers);
      expect([status, json.error.field]).toEqual([400, field]);
    }
  });
});

test("a pasted text is named for its first words, has framing words, and keeps its corrections if pasted again", async () => {
  const { json: entry } = await server.call("POST /api/documents", { text: SHORT });
  expect(entry.document.id).toBe("pain-scores-were-lower-with");
  const { words } = (await server.call(`GET /api/documents/${entry.document.id}/words`)).json;
  expect(words).toContainEqual({ start: 12, end: 16, framing: true });
  expect(words).toContainEqual({ start: 28, end: 31, framing: false });
  const edited = await server.edit(entry, { kind: "retype-relation", from: "C1", to: "C2", type: "attack" });
  expect((await server.call("POST /api/documents", { text: SHORT })).json).toEqual(edited);
  expect((await server.call("POST /api/documents", { text: " \n" })).json.error.field).toBe("text");
});

test("a pasted export is read as records", async () => {
  const ris = ["Tea", "Ice"].map((title) => `TY  - JOUR\nTI  - ${title}\nAB  - ${SHORT}\nER  - \n`).join("");
  const { status, json } = await server.call("POST /api/documents", { text: ris });
  expect([status, await server.finished(json)]).toMatchObject([202, { done: 2 }]);
  expect((await server.call("GET /api/documents")).json.documents).toMatchObject([{ title: "Tea" }, { title: "Ice" }]);
});

describe("the genre", () => {
  const essay = readFileSync(new URL("../../examples/essays/free-buses.txt", import.meta.url), "utf8");
  const mined = ({ genre, model }) => `${genre} ${model.name}`;
  const change = ({ document, revision }, request: object) =>
    server.call(`POST /api/documents/${document.id}/genre`, { revision, ...request });

  test("chooses the model, unless one is named", async () => {
    const answers = [];
    for (const body of [{ text: essay }, { text: ABSTRACT }, { text: essay, model: "biomed" }])
      answers.push(mined((await server.call("POST /api/mine", body)).json));
    expect(answers).toEqual(["essay school", "research biomed", "research biomed"]);
  });

  test("is changed in one step, stays when the text comes again, and loses no correction unasked", async () => {
    const get = async (id = "tea") => (await server.call(`GET /api/documents/${id}`)).json;
    await server.upload([["tea.txt", ABSTRACT]]);
    expect(mined((await change(await get(), { genre: "essay" })).json.document)).toBe("essay school");
    await server.upload([
      ["tea.txt", ABSTRACT],
      ["renamed.txt", ABSTRACT],
    ]);
    expect([await get(), await get("renamed")].map(({ document }) => mined(document))).toEqual([
      "essay school",
      "essay school",
    ]);

    const edited = await server.edit(await get(), { kind: "delete-component", id: "C1" });
    expect((await change(edited, { genre: "research" })).json.error.field).toBe("corrections");
    const { json: kept } = await change(edited, { genre: "research", corrections: "keep" });
    expect(kept).toMatchObject({ edits: 1, document: { genre: "research", components: edited.document.components } });
    expect(kept.document.feedback).toBeUndefined();
    const { json: other } = await change(kept, { genre: "other", corrections: "discard" });
    expect(other).toMatchObject({ corrections: 0, document: { genre: "other", components: [] } });
  });
});

describe("/oamf", () => {
  const [evidence, claim] = SHORT.split(/(?<=\)\.) /);
  const send = (map: unknown) =>
    server.call("POST /oamf", formOf([["map.json", typeof map === "string" ? map : JSON.stringify(map)]]));

  /** Each chain from a node through a YA, RA or CA node to another, in words. */
  function chainsOf({ nodes, edges }) {
    const node = (id) => nodes.find(({ nodeID }) => nodeID === id);
    expect(new Set(nodes.map(({ nodeID }) => nodeID)).size).toBe(nodes.length);
    expect(new Set(edges.map(({ edgeID }) => edgeID)).size).toBe(edges.length);
    return edges.flatMap(({ fromID, toID }) => {
      const next = node(toID).type.endsWith("A") && edges.find((edge) => edge.fromID === toID);
      return next ? [[node(fromID).text, node(toID).type, node(next.toID).text]] : [];
    });
  }

  test("adds propositions to a segmenter's locutions, and a relation across them, in the map's own ids", async () => {
    const nodes = [evidence, claim].map((text, index) => ({ nodeID: 4 * index, type: "L", text }));
    const locutions = nodes.map(({ nodeID }) => ({ nodeID, personID: 0 }));
    const { json } = await send({
      AIF: { nodes, edges: [], locutions, schemefulfillments: null },
      dialog: false,
      OVA: [],
    });
    expect(json).toMatchObject({ dialog: false, OVA: [], AIF: { locutions } });
    expect(json.AIF.nodes.slice(0, 3)).toMatchObject([
      ...nodes,
      { nodeID: 5, type: "I", argmine: { type: "premise" } },
    ]);
    expect(chainsOf(json.AIF)).toEqual([
      [evidence, "YA", evidence],
      [claim, "YA", claim],
      [evidence, "RA", claim],
    ]);
    expect((await send(json)).json).toEqual(json);
  });

  test("only links the propositions that another module found, and draws what it adds", async () => {
    const nodes = [claim, evidence].map((text, index) => ({ nodeID: `${index + 1}_77`, type: "I", text }));
    const { json } = await send({ AIF: { nodes, edges: [] }, text: SHORT, OVA: { nodes: [], edges: [] } });
    expect(chainsOf(json.AIF)).toEqual([[evidence, "RA", claim]]);
    expect(json.OVA.nodes).toMatchObject([{ nodeID: "3_77", visible: true }]);
  });

  test("takes a text that has no locution yet", async () => {
    for (const input of [SHORT, { AIF: { nodes: [], edges: [] }, text: { txt: SHORT } }]) {
      const { json } = await send(input);
      expect(json.AIF.locutions).toEqual([{ nodeID: 0, personID: json.AIF.participants[0].participantID }]);
      expect(chainsOf(json.AIF).map(([from, type]) => [from, type])).toEqual([
        [SHORT, "YA"],
        [SHORT, "YA"],
        [evidence, "RA"],
      ]);
    }
  });

  test("refuses what is no map with 400", async () => {
    const deep = `{"text":"Tea.","x":${"[".repeat(9999)}${"]".repeat(9999)}}`;
    const answers = [await server.call("POST /oamf", { AIF: {} }), await server.call("POST /oamf", formOf([]))];
    for (const map of [
      "",
      '{"AIF": {',
      "[]",
      '// saved\n{"AIF": {}}',
      {},
      { AIF: 5 },
      { AIF: { nodes: [{ type: "L" }] } },
      deep,
    ])
      answers.push(await send(map));
    for (const { status, json } of answers) expect([status, json.error?.field]).toEqual([400, "file"]);
  });
});
