import type * as api from "../../../server/api.ts";
import type { Collection } from "../collection.ts";

/** The server's answer from 400 up. */
export class Refused extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

async function send(method: string, path: string, body?: object): Promise<Response> {
  const content =
    body instanceof FormData || body === undefined
      ? { body }
      : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(`/api/${path}`, { method, cache: "no-store", ...content }).catch(() => {
    throw new Error("argmine does not answer. If it has stopped, run “argmine serve” again: what was saved is kept");
  });
  if (response.ok) return response;
  // A proxy that stands before the server refuses in its own words.
  const refusal: Partial<api.Refusal> = await response.json().catch(() => ({}));
  const advice = response.status === 413 ? "Send fewer files at once, or raise its limit" : "Check that argmine runs";
  throw new Refused(response.status, refusal.error?.message ?? `A proxy answered ${response.status}. ${advice}`);
}

export async function ask<Answer>(method: "GET" | "POST", path: string, body?: object): Promise<Answer> {
  return (await send(method, path, body)).json();
}

export async function remove(path: string): Promise<void> {
  await send("DELETE", path);
}

export function pathOf(id: string): string {
  return `documents/${encodeURIComponent(id)}`;
}

export const WORKSPACE: Collection = {
  list: async (q) => (await ask<api.List>("GET", `documents?${new URLSearchParams({ q })}`)).documents,
  document: async (id) => (await ask<api.Entry>("GET", pathOf(id))).document,
  topics: async (id) => (await ask<api.Words>("GET", `${pathOf(id)}/words`)).words.filter((word) => !word.framing),
  formats: async () => (await ask<api.Formats>("GET", "formats")).formats,
  async download(format, ids) {
    const response = await send("POST", "download", { format, ids } satisfies api.DownloadRequest);
    const warnings = JSON.parse(decodeURIComponent(response.headers.get("Argmine-Warnings") ?? "[]"));
    return { file: await response.blob(), warnings };
  },
};
