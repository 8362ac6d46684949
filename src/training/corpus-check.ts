import type { Document } from "../document/document.ts";
import { findCycle } from "../document/graph.ts";
import { ArgmineError } from "../errors.ts";

/** The documents that can be learned from. One with a cycle has no reasoning paths, and goes to `fail`. */
export function learnable(documents: readonly Document[], fail: (error: ArgmineError) => void): Document[] {
  const kept = documents.filter((document) => {
    const cycle = findCycle(document);
    if (!cycle) return true;
    const place = document.meta.source ?? document.id;
    const problem = `${place}: the relations form a cycle, ${[...cycle, cycle[0]].join(" -> ")}, so the document is left out`;
    fail(new ArgmineError("bad-input", { problem, fix: "Remove one of those relations.", value: cycle }));
    return false;
  });
  if (kept.some(({ components }) => components.length > 0)) return kept;
  throw new ArgmineError("bad-input", {
    problem: "no usable document has a component",
    fix: "Give a corpus whose .ann files hold annotations.",
  });
}
