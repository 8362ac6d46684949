import { isAnnotated } from "../document/annotations.ts";
import type { Document } from "../document/document.ts";
import { findCycle } from "../document/graph.ts";
import { ArgmineError, type Warn } from "../errors.ts";
import type { Labels } from "../methods/labels.ts";
import { labelsTaughtBy } from "../methods/one-pass/heads/heads.ts";
import { Random } from "../random.ts";
import { hashOf } from "../store/model-folder.ts";

export interface GivenDocuments {
  train: readonly Document[];
  /** By default, a seeded tenth of `train`. */
  dev?: readonly Document[];
  warn: Warn;
  /** Is told of each document that is left out. */
  fail(error: ArgmineError): void;
}

/** The documents that a run learns from, and those that choose its epoch. */
export function splitDocuments(given: GivenDocuments, seed: number): Record<"train" | "dev", readonly Document[]> {
  const usable = learnable(given.train, given.fail);
  const { train, dev } = given.dev ? { train: usable, dev: given.dev } : holdOut(usable, seed);

  const texts = new Set(train.map(({ text }) => text));
  const seen = dev.filter(({ text }) => texts.has(text)).length;
  if (seen > 0)
    given.warn(`Dev texts that are also training texts: ${seen} of ${dev.length}. They make the dev scores too high.`);
  return { train, dev };
}

export function warnOfUnknownLabels(labels: Labels, dev: readonly Document[], warn: Warn): void {
  const known = Object.values(labels).flat();
  const unknown = Object.values(labelsTaughtBy(dev))
    .flat()
    .filter((label) => !known.includes(label));
  if (unknown.length > 0)
    warn(`Dev has labels that no training document has, so they cannot be learned: ${unknown.join(", ")}.`);
}

/** It leaves out where the documents were read from, so that a corpus can move between a run and its resumption. */
export function fingerprint(documents: readonly Document[]): string {
  const content = documents.map(({ text, sentences, components, relations, labels, layers, discourse }) =>
    JSON.stringify([
      text,
      components.map(({ id, start, end, type }) => [id, start, end, type]),
      relations.map(({ from, to, type }) => [from, to, type]),
      ...sentences.flatMap(({ start, end, role }) => (role === undefined ? [] : [[start, end, role]])),
      ...[labels, layers, discourse].filter(Boolean),
    ]),
  );
  return hashOf(content).slice(0, 12);
}

/** The documents that can be learned from. One with a cycle has no reasoning paths, and goes to `fail`. */
export function learnable(documents: readonly Document[], fail: GivenDocuments["fail"]): Document[] {
  const kept = documents.filter((document) => {
    const cycle = findCycle(document);
    if (!cycle) return true;
    const place = document.meta.source ?? document.id;
    const problem = `${place}: the relations form a cycle, ${[...cycle, cycle[0]].join(" -> ")}, so the document is left out`;
    fail(new ArgmineError("bad-input", { problem, fix: "Remove one of those relations.", value: cycle }));
    return false;
  });
  if (kept.some(isAnnotated)) return kept;
  const fix = "Give a corpus whose .ann files hold annotations, or one of labelled sentences.";
  throw new ArgmineError("bad-input", { problem: "no usable document has a component or a labelled sentence", fix });
}

/** Sets a seeded tenth of the documents aside as dev. Each part keeps its order, and has an annotated document. */
function holdOut(documents: readonly Document[], seed: number): Record<"train" | "dev", Document[]> {
  const shuffled = new Random(seed, "dev").shuffled(documents);
  const [forDev, forTrain] = shuffled.filter(isAnnotated);
  if (!forTrain) {
    const problem = "one annotated document is too few to set a part aside as dev";
    throw new ArgmineError("usage", { problem, fix: "Add more documents, or give --dev." });
  }
  const candidates = [forDev, ...shuffled.filter((one) => one !== forDev && one !== forTrain)];
  const held = new Set(candidates.slice(0, Math.max(1, Math.round(documents.length / 10))));
  return { train: documents.filter((one) => !held.has(one)), dev: documents.filter((one) => held.has(one)) };
}
