import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, onTestFinished } from "vitest";
import { openApi } from "../src/server/openapi.ts";
import { type ServerOptions, startServer } from "../src/server/server.ts";
import { BIN } from "./command.ts";
import { scratch } from "./scratch.ts";

export const ABSTRACT = readFileSync(new URL("../examples/green-tea.txt", import.meta.url), "utf8");

const description = openApi("0");
const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(description, "api");

/** Fails unless the OpenAPI description has this status for the route, and a schema that the body fits. */
function expectDescribed(method: string, url: string, status: number, body: unknown) {
  const path = url.split("?")[0].replace(/^(\/api\/(?:documents|imports)\/)[^/]+/, "$1{id}");
  const operation = description.paths[path]?.[method.toLowerCase()];
  if (!operation) return expect([404, 405]).toContain(status);
  expect(Object.keys(operation.responses)).toContain(String(status));
  const schema = operation.responses[status].content?.["application/json"]?.schema;
  if (!schema) return;
  const validate = schema.$ref ? ajv.getSchema(`api${schema.$ref}`) : ajv.compile(schema);
  validate(body);
  expect(validate.errors).toBeNull();
}

/** A client that holds every answer to the description. It is not `fetch`, which would not send a made-up Host. */
export function clientOf(url: string) {
  async function call(route: string, body?: unknown, headers: Record<string, string> = {}) {
    const [method, path] = route.split(" ");
    const isRaw = body === undefined || typeof body === "string" || body instanceof Uint8Array;
    const encoded = body instanceof FormData || isRaw ? new Response(body) : Response.json(body);
    const sent = Buffer.from(await encoded.arrayBuffer());
    const all = { ...Object.fromEntries(encoded.headers), ...headers };
    const outgoing = request(url + path, { method, headers: all, agent: false }).on("error", () => {});
    const [response] = await once(outgoing.end(sent), "response");
    const bytes = await buffer(response);
    const json = response.headers["content-type"]?.includes("json") ? JSON.parse(bytes.toString()) : undefined;
    expectDescribed(method, path, response.statusCode, json);
    return { status: response.statusCode, headers: response.headers, bytes, json };
  }

  async function upload(files: [string, string | Uint8Array][], fields: Record<string, string> = {}) {
    return finished((await call("POST /api/imports", formOf(files, fields))).json);
  }

  async function finished(started) {
    let progress = started;
    while (["waiting", "running"].includes(progress.state)) {
      await sleep(50);
      progress = (await call(`GET /api/imports/${progress.id}`)).json;
    }
    return progress;
  }

  /** Gives the entry after the edit, which must succeed. */
  async function edit({ document, revision }, edit: object) {
    const { json } = await call(`POST /api/documents/${encodeURIComponent(document.id)}/edits`, { revision, edit });
    expect(json.error).toBeUndefined();
    return json;
  }

  const ids = async (query = "") => (await call(`GET /api/documents${query}`)).json.documents.map(({ id }) => id);
  return { url, call, upload, finished, edit, ids };
}

export function formOf(files: [string, string | Uint8Array][], fields: Record<string, string> = {}): FormData {
  const form = new FormData();
  for (const [name, content] of files) form.append("file", new Blob([content]), name);
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  return form;
}

/** Sends some files whole and the start of the next, then goes away as a closed tab does. Gives the import. */
export async function cutUpload({ url, call, workspace }, whole: [string, string][], [cut, ...unsent]: string[]) {
  const part = (header: string, content: string) =>
    `--b\r\nContent-Disposition: form-data; ${header}\r\n\r\n${content}\r\n`;
  const files = [...whole, [cut, "Half of"]].map(([name, text]) => part(`name="file"; filename="${name}"`, text));
  const names = [...whole.map(([name]) => name), cut, ...unsent];
  const headers = { "Content-Type": "multipart/form-data; boundary=b" };
  const outgoing = request(`${url}/api/imports`, { method: "POST", headers }).on("error", () => {});
  outgoing.write(part('name="expected"', names.join("\n")) + files.join(""));
  const last = async () => (await call("GET /api/imports")).json.imports.at(-1);
  const arrived = () => readdirSync(workspace, { recursive: true }).some((path) => path.endsWith(whole.at(-1)[0]));
  await expect.poll(arrived, { timeout: 30_000 }).toBe(true);
  outgoing.destroy();
  await expect.poll(last, { timeout: 30_000 }).toMatchObject({ state: "interrupted" });
  return last();
}

/** A server in this process, on a free port of loopback. It starts no worker until it is asked to mine. */
export async function started(workspace: string, options: Partial<ServerOptions> = {}) {
  const warnings: string[] = [];
  const onWarning = (line: string) => warnings.push(line);
  const server = await startServer({ host: "127.0.0.1", port: 0, jobs: 1, workspace, onWarning, ...options });
  return { ...server, ...clientOf(server.url), warnings };
}

/** The same, for as long as the test lasts. */
export async function serving(options: Partial<ServerOptions> = {}) {
  const server = await started(options.workspace ?? scratch(), options);
  onTestFinished(server.close);
  return server;
}

/** The built command. */
export async function spawnServer(args: string[]): Promise<ReturnType<typeof clientOf> & { child: ChildProcess }> {
  const all = [BIN, "serve", "--port", "0", "--no-open", "--jobs", "1", ...args];
  const child = spawn(process.execPath, all, { stdio: ["ignore", "pipe", "ignore"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  for await (const link of createInterface(child.stdout)) return { child, ...clientOf(new URL(link).origin) };
  throw new Error("argmine serve ended before it listened");
}
