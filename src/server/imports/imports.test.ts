import { once } from "node:events";
import { readdirSync } from "node:fs";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { cutUpload, formOf, serving, spawnServer, started } from "../../../test/serving.ts";
import { unpacked } from "../../formats/report/packing.ts";

/** Records without abstracts, which need no model. */
function records(count: number): string {
  return Array.from({ length: count }, (_, n) => `TY  - JOUR\nTI  - Tea ${n}\nDO  - 10.1000/${n}\nER  - \n`).join("");
}

/** The workbook's last sheet as words, and what the report holds besides its documents. */
async function downloads({ call }) {
  const files = Object.entries(unzipSync((await call("GET /api/download?format=xlsx")).bytes));
  const [, sheet] = files.findLast(([name]) => name.includes("worksheets/sheet") && name.endsWith(".xml"));
  const page = String((await call("GET /api/download?format=html")).bytes);
  const { failures, unread } = unpacked(page.split(/<\/?script[^<>]*>/).at(-2));
  return { workbook: String(Buffer.from(sheet)).replace(/(?:<[^>]*>)+/g, "|"), report: { failures, unread } };
}

test("failures are counted alike in the list, the workbook and the report, after a restart, until their file is mended", async () => {
  const first = await started(scratch());
  const files = [
    ["a.ris", records(3)],
    ["b.ris", records(2)],
    ["photo.jpg", Buffer.from("ffd8ffe000104a46494600010100000100010000", "hex")],
    ["logo.svg", '<svg xmlns="http://www.w3.org/1000/svg"><circle r="4"/></svg>'],
    ["c.ris", ""],
  ];
  await first.upload(files);
  await first.upload(files);
  await first.close();

  const server = await serving({ workspace: first.workspace });
  const info = async () => (await server.call("GET /api/workspace")).json;
  const { counts, failures } = await info();
  expect(counts).toMatchObject({ read: 3, withoutAbstract: 3, duplicates: 0, merged: 2, failed: 3 });
  expect(failures).toEqual(
    [/^photo.jpg: .*(image|picture)/, /^logo.svg: .*(image|picture|drawing)/, /^c.ris: /].map((line) =>
      expect.stringMatching(line),
    ),
  );
  const { workbook, report } = await downloads(server);
  for (const row of ["Studies|3", "Without an abstract|3", "not counted above|2", "Failed records or files|3"])
    expect(workbook).toContain(`${row}|`);
  expect(report).toEqual({ failures, unread: [] });

  await server.upload([["c.ris", records(1)]]);
  expect((await info()).counts).toMatchObject({ merged: 3, failed: 2 });
  await server.call("DELETE /api/workspace/failures");
  expect((await info()).counts.failed).toBe(0);
});

test.each(["SIGINT", "SIGKILL"])(
  "after %s in mid-upload, the next server says what was not read, and goes on",
  async (signal) => {
    const workspace = scratch();
    const { child, call } = await spawnServer(["--workspace", workspace]);
    const { json: sent } = await call("POST /api/imports", formOf([["a.ris", records(100)]]));
    const done = async () => (await call(`GET /api/imports/${sent.id}`)).json.done;
    await expect.poll(done, { timeout: 30_000, interval: 5 }).toBeGreaterThan(1);
    child.kill(signal);
    await once(child, "exit");

    const server = await serving({ workspace });
    const [left] = (await server.call("GET /api/imports")).json.imports;
    const line = `Not read yet: ${100 - left.done} of 100 documents, in a.ris.`;
    expect(left).toMatchObject({ id: sent.id, state: "interrupted", unread: [line] });
    const { workbook, report } = await downloads(server);
    expect([workbook, report.unread]).toEqual([expect.stringContaining(`Not read yet: ${100 - left.done} of`), [line]]);

    const resumed = await server.finished((await server.call(`POST /api/imports/${left.id}/resume`)).json);
    expect(resumed).toMatchObject({ state: "done", done: 100, unread: [] });
    expect([(await server.ids()).length, readdirSync(workspace).length]).toEqual([100, 100]);
  },
);

test("what Stop left out of a running or a waiting upload is named in downloads, until it is added again", async () => {
  const server = await serving();
  const send = async (name) => (await server.call("POST /api/imports", formOf([[name, records(100)]]))).json.id;
  const [running, waiting] = [await send("a.ris"), await send("b.ris")];
  await server.call(`DELETE /api/imports/${waiting}`);
  const done = async () => (await server.call(`GET /api/imports/${running}`)).json.done;
  await expect.poll(done, { timeout: 30_000, interval: 5 }).toBeGreaterThan(1);
  const { json: stopped } = await server.call(`DELETE /api/imports/${running}`);
  const lines = ["b.ris:", `a.ris: ${100 - stopped.done} of its 100 documents`].map(
    (start) => `${start} not read, as the upload was stopped. Add it again.`,
  );
  const { workbook, report } = await downloads(server);
  expect([workbook, report.failures]).toEqual([expect.stringContaining(lines[1]), lines]);
  await server.upload([["a.ris", records(1)]]);
  expect((await server.call("GET /api/workspace")).json.failures).toEqual([lines[0]]);
});

test("an upload whose sender went away names the files that did not arrive, and ends when they all come again", async () => {
  const server = await serving();
  const files = ["a", "b", "c"].map((name) => [`in/${name}.ris`, records(1)]);
  const unread = async () => (await server.call("GET /api/imports")).json.imports.flatMap(({ unread }) => unread);
  expect(await cutUpload(server, files.slice(0, 1), ["in/b.ris", "in/c.ris"])).toMatchObject({ files: 3, missing: 2 });
  expect(await unread()).toEqual(["Not read yet: in/a.ris.", expect.stringContaining("arrive: in/b.ris, in/c.ris.")]);
  await server.upload([["b.ris", records(1)]]);
  expect(await unread()).toEqual(["Not read yet: in/a.ris.", expect.stringContaining("arrive: in/c.ris.")]);
  await server.upload(files);
  expect(await unread()).toEqual([]);
});
