// Reading what a request brings, within limits, and naming the field that is wrong.
import type { IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import { z } from "zod";
import { reason } from "../errors.ts";
import { type FieldError, wrongField } from "./refusal.ts";

export interface Env {
  Bindings: HttpBindings;
}

/** The longest text fits, even if JSON spells each of its characters as `\uXXXX`. */
const MAX_BODY_BYTES = 8_000_000;

/** A body may take any time, so long as it never pauses for this long. */
export const STALL_MS = 120_000;

const SEE_DESCRIPTION = "/api/openapi.json describes the request.";

/** A body that declares more than `limit` bytes is refused unread, and any other once it has brought as many. */
export function limitedBody(incoming: IncomingMessage, limit: number): AsyncGenerator<Buffer> {
  const tooLarge = (): FieldError =>
    wrongField("body", { problem: `over the limit of ${limit / 1e6} MB`, fix: "Send it in parts." }, "too-large");
  if (Number(incoming.headers["content-length"]) > limit) throw tooLarge();
  async function* chunks(): AsyncGenerator<Buffer> {
    let size = 0;
    const watch = (): NodeJS.Timeout => setTimeout(() => incoming.destroy(), STALL_MS);
    let stall = watch();
    try {
      // The connection has yet to carry the refusal.
      for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
        // The time that a slow disk takes over a chunk is not the client's.
        clearTimeout(stall);
        size += chunk.length;
        if (size > limit) throw tooLarge();
        yield chunk;
        stall = watch();
      }
    } finally {
      clearTimeout(stall);
    }
  }
  return chunks();
}

export async function jsonOf<Body>({ env }: Context<Env>, schema: z.ZodType<Body>): Promise<Body> {
  const bytes = await buffer(limitedBody(env.incoming, MAX_BODY_BYTES));
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (cause) {
    const isForm = env.incoming.headers["content-type"]?.startsWith("multipart/");
    const fix = isForm ? "Send files to /api/mine/files or /api/imports." : SEE_DESCRIPTION;
    throw wrongField("body", { problem: `not JSON in UTF-8 (${isForm ? "it is a form" : reason(cause)})`, fix, cause });
  }
  return checked(schema, json);
}

/** A small multipart form, held in memory. */
export async function formOf<Form>({ env, req }: Context<Env>, schema: z.ZodType<Form>): Promise<Form> {
  const bytes = await buffer(limitedBody(env.incoming, MAX_BODY_BYTES));
  const body = new Response(bytes, { headers: { "Content-Type": req.header("Content-Type") ?? "" } });
  const form = await body.formData().catch((cause) => Promise.reject(notAForm(cause)));
  return checked(schema, Object.fromEntries(form));
}

/** The token is the guard's, and may come with any request. */
export function queryOf<Query>({ req }: Context<Env>, schema: z.ZodType<Query>): Query {
  const { token: _token, ...query } = req.queries();
  const fields = Object.entries(query).map(([name, values]) => [name, values.length > 1 ? values : values[0]]);
  return checked(schema, Object.fromEntries(fields));
}

export function notAForm(cause: unknown): FieldError {
  const fix = "Send multipart/form-data, as curl -F file=@NAME does.";
  return wrongField("file", { problem: "the body is not a whole multipart form", fix, cause });
}

export function checked<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const isUnknown = issue.code === "unrecognized_keys";
  const field = z.core.toDotPath(isUnknown ? [...issue.path, issue.keys[0].slice(0, 100)] : issue.path) || "body";
  if (issue.code === "too_big" && issue.origin === "string") {
    const problem = `over the limit of ${issue.maximum.toLocaleString("en")} characters`;
    throw wrongField(field, { problem, fix: "Send a shorter one." }, "too-large");
  }
  const problem = isUnknown ? "no such field" : issue.message.replace(/^Invalid input: /, "");
  throw wrongField(field, { problem, fix: SEE_DESCRIPTION });
}
