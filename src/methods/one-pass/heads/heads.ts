import type { Document } from "../../../document/document.ts";
import { ArgmineError } from "../../../errors.ts";
import type { Measures } from "../../../scoring/measure.ts";
import { type Labels, NO_LABELS } from "../../labels.ts";
import { discourse } from "./discourse/head.ts";
import { graph } from "./graph/head.ts";
import type { Head, HeadKind } from "./head.ts";
import { label } from "./label/head.ts";
import { links } from "./links/head.ts";
import { roles } from "./roles/head.ts";
import { spans } from "./spans/head.ts";

/** In the order in which heads run: one may read what an earlier one has written. */
const KINDS: readonly HeadKind[] = [graph, roles, discourse, spans, links, label];

/** The scores of all that the gold is annotated for. */
export const allMeasures: Measures = (gold, options) => KINDS.flatMap(({ measures }) => measures(gold, options));

/** The heads of these names, each once, in the order in which they run. */
export function headsNamed(names: readonly string[]): Head[] {
  const isOf = ({ kind }: HeadKind, name: string): boolean => name.split(":")[0] === kind;
  const unknown = names.find((name) => !KINDS.some((kind) => isOf(kind, name)));
  if (unknown !== undefined) {
    const problem = `the model has a head ${unknown}, which this argmine does not know`;
    throw new ArgmineError("bad-model", { problem, fix: "Upgrade argmine.", value: unknown });
  }
  return KINDS.flatMap((kind) => [...new Set(names)].filter((name) => isOf(kind, name)).map(kind.named));
}

export function headsTaughtBy(documents: readonly Document[]): Head[] {
  return KINDS.flatMap((kind) => [...new Set(kind.namesIn(documents))].sort().map(kind.named));
}

/** Every label that the documents teach. */
export function labelsTaughtBy(documents: readonly Document[]): Labels {
  return Object.assign({ ...NO_LABELS }, ...headsTaughtBy(documents).map((head) => head.labelsOf(documents)));
}

/** The documents of one corpus, each marked with that corpus's labels. Of any other label it then teaches nothing. */
export function asCorpus(documents: readonly Document[]): Document[] {
  const annotatedFor = labelsTaughtBy(documents);
  return documents.map((document) => ({ annotatedFor, ...document }));
}
