import { STATUS_CODES } from "node:http";
import { z } from "zod";
import { documentSchema } from "../document/schema.ts";
import * as api from "./api.ts";
import { ROUTES, type Route } from "./routes.ts";

const NAMED: Record<string, z.ZodType> = { ...api, Document: documentSchema };

/** The routes in OpenAPI 3.1, whose schemas are JSON Schema 2020-12. */
export function openApi(version: string): Record<string, unknown> {
  const paths: Record<string, Record<string, object>> = {};
  for (const [key, route] of Object.entries(ROUTES)) {
    const [method, path] = key.split(" ");
    paths[path] = { ...paths[path], [method.toLowerCase()]: operationOf(path, route) };
  }
  const used = new Set(Object.values(ROUTES).flatMap(({ json, form, gives }) => [json, form, gives[1], api.Refusal]));
  const schemas = Object.entries(NAMED).flatMap(([name, schema]) => (used.has(schema) ? [[name, inFull(schema)]] : []));
  return {
    openapi: "3.1.0",
    info: { title: "argmine", version, description: "Turns text into an argument graph, and keeps corrections to it." },
    paths,
    // The empty requirement is that of a server without a token.
    security: [{}, { token: [] }],
    components: {
      schemas: Object.fromEntries(schemas),
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
    },
  };
}

function operationOf(path: string, { summary, query, json, form, gives, orGives, refusals = [] }: Route): object {
  const given = [gives, ...(orGives ? [orGives] : [])].map(([status, body]) => [status, responseOf(status, body)]);
  const parameters = [
    ...(path.includes("{id}") ? [{ name: "id", in: "path", required: true, schema: { type: "string" } }] : []),
    ...Object.entries(query?.shape ?? {}).map(([name, schema]) => {
      return { name, in: "query", required: !schema.safeParse(undefined).success, schema: inFull(schema) };
    }),
  ];
  const request = json ?? form;
  const refused = [...refusals, 401, 403, 500].map((code) => [code, responseOf(code, api.Refusal)]);
  return {
    summary,
    ...(parameters.length > 0 && { parameters }),
    ...(request && { requestBody: { required: true, content: contentOf(request, form && "multipart/form-data") } }),
    responses: Object.fromEntries([...given, ...refused]),
  };
}

function responseOf(status: number, body: Route["gives"][1]): object {
  const wait = { "Retry-After": { description: "In seconds.", schema: { type: "integer" } } };
  return {
    description: STATUS_CODES[status],
    ...(status === 503 && { headers: wait }),
    ...(body && { content: typeof body === "string" ? { [body]: {} } : contentOf(body) }),
  };
}

function contentOf(schema: z.ZodType, type = "application/json"): object {
  const name = Object.keys(NAMED).find((candidate) => NAMED[candidate] === schema);
  return { [type]: { schema: name ? { $ref: `#/components/schemas/${name}` } : inFull(schema) } };
}

function inFull(schema: z.ZodType): object {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return rest;
}
