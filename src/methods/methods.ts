import { ArgmineError } from "../errors.ts";
import type { Method } from "./method.ts";
import { onePass } from "./one-pass/one-pass.ts";

const METHODS: ReadonlyMap<string, Method> = new Map([["one-pass", onePass]]);

export function methodNamed(name: string): Method {
  const method = METHODS.get(name);
  if (method) return method;
  const fix = `Use one of ${[...METHODS.keys()].join(", ")}, or upgrade argmine.`;
  throw new ArgmineError("usage", { problem: `there is no method named ${name}`, fix, value: name });
}
