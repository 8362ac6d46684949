import type { Fault } from "../../../errors.ts";

/** Within a report this takes the place of what marks a Word file that was handed in. */
export async function markedOriginal(): Promise<Fault> {
  return {
    problem: "a report does not hold the original",
    fix: "To keep its own, use the command or the served page.",
  };
}
