// JavaScript ignores an argument or an option that a function does not know, so a wrong call would quietly do something else.
import { z } from "zod";
import { ArgmineError } from "../errors.ts";

/** What one of the library's functions takes. */
export interface Signature {
  name: string;
  /** A right call, to show beside a wrong one. */
  example: string;
  /** In order, by their names. Each schema's description says what it takes. */
  parameters: Record<string, z.ZodType>;
}

/** A schema for every option, so that one which is added to the type and not here does not compile. */
export function optionsOf<Options>(shape: Record<keyof Options & string, z.ZodType>): z.ZodType {
  return z.strictObject(shape).describe("an object of options");
}

/** Throws a usage error for the first thing in a call that its function does not take. */
export function checkCall({ name, example, parameters }: Signature, given: readonly unknown[]): void {
  const refuse = (problem: string, value: unknown): never => {
    throw new ArgmineError("usage", { problem: `${name} ${problem}`, fix: `Call it as in ${example}.`, value });
  };
  const check = (what: string, schema: z.ZodType, value: unknown): void => {
    const [issue] = schema.safeParse(value).error?.issues ?? [];
    if (!issue) return;
    const inner = schema instanceof z.ZodOptional ? schema.unwrap() : schema;
    if (inner instanceof z.ZodObject && inner.def.catchall && isObject(value)) {
      const known = Object.keys(inner.shape);
      const unknown = Object.keys(value).find((key) => !known.includes(key));
      if (unknown !== undefined) refuse(`has no option ${shown(unknown)}, only ${known.join(", ")}`, unknown);
      for (const key of known) check(`the option ${key}`, inner.shape[key], value[key]);
    }
    refuse(`needs ${z.globalRegistry.get(inner)?.description} as ${what}, and got ${shown(value)}`, value);
  };
  const expected = Object.entries(parameters);
  for (const [index, [what, schema]] of expected.entries()) check(`its ${what}`, schema, given[index]);
  const extra = given.slice(expected.length).find((value) => value !== undefined);
  if (extra !== undefined) refuse(`takes nothing after its ${expected.at(-1)?.[0]}, and got ${shown(extra)}`, extra);
}

export function isObject(value: unknown): value is Record<PropertyKey, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "function") return "a function";
  if (value instanceof Promise) return "a promise";
  if (Array.isArray(value)) return "a list";
  return isObject(value) ? "an object" : String(value);
}
