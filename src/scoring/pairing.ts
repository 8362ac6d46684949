import { isAnnotated } from "../document/annotations.ts";
import { createDocument, type Document, type Span, UNKNOWN } from "../document/document.ts";
import { offsetsOf } from "../document/offsets.ts";
import { ArgmineError, type Warn } from "../errors.ts";
import { spanKey } from "./items.ts";
import { SHIPPED_RELATIONS, SHIPPED_TYPES } from "./protocol.ts";
import type { ScoreOptions } from "./score.ts";

export interface PairingOptions {
  /** Where the predictions were read from, for messages. */
  source: string;
  warn: Warn;
  /** Receives the fault of one prediction. The others are still paired. */
  fail(error: ArgmineError): void;
}

export interface Pairing {
  /** `predicted[i]` belongs to `gold[i]`. */
  predicted: Document[];
  /** How many of them are empty graphs that stand in for a prediction. */
  unanswered: number;
}

/** Refuses a gold that has nothing to score against. */
export function checkGold(gold: readonly Document[], path: string): void {
  if (!gold.some(isAnnotated)) {
    throw new ArgmineError("bad-input", {
      problem: `${path}: the gold has no components and no sentence roles`,
      fix: "Give the annotated corpus as the gold, and not a system's output or bare texts.",
      value: path,
    });
  }
}

/**
 * The prediction for each gold document, by id. Where there is none that fits, an empty graph stands in: leaving the
 * document out would reward a system for skipping the hard ones.
 */
export function pairById(
  gold: readonly Document[],
  predictions: readonly Document[],
  { source, warn, fail }: PairingOptions,
): Pairing {
  const byId = new Map(predictions.map((document) => [document.id, document]));
  const goldIds = new Set(gold.map(({ id }) => id));
  const missing = [...goldIds].filter((id) => !byId.has(id));
  const extra = [...byId.keys()].filter((id) => !goldIds.has(id));
  if (missing.length === goldIds.size) {
    throw new ArgmineError("bad-input", {
      problem: `${source}: no prediction has the id of a gold document (gold: ${some(missing)}; predictions: ${some(extra)})`,
      fix: "Give each prediction its gold document's id, which in a brat folder is the file's name.",
      value: source,
    });
  }
  if (missing.length > 0) {
    warn(
      `${source}: no prediction for ${missing.length} of ${gold.length} gold documents (${some(missing)}). Each counts as an empty graph.`,
    );
  }
  if (extra.length > 0) {
    warn(
      `${source}: no gold document for ${extra.length} of ${byId.size} predictions (${some(extra)}). Those are not scored.`,
    );
  }

  const fitting = gold.map(({ id, text }) => {
    const prediction = byId.get(id);
    // White space at the end moves no offset.
    if (!prediction || prediction.text.trimEnd() === text.trimEnd()) return prediction;
    fail(
      new ArgmineError("bad-input", {
        problem: `${source}: the text of ${id} differs from the gold's ${difference(text, prediction.text)}, so it counts as an empty graph`,
        fix: "Predict on the gold's text, unchanged.",
        value: id,
      }),
    );
    return undefined;
  });
  return {
    predicted: gold.map(({ id, text }, index) => fitting[index] ?? createDocument(id, text)),
    unanswered: fitting.filter((prediction) => !prediction).length,
  };
}

/** Warns of each sign that paired predictions were made for another task than the one being scored. */
export function warnOfMisfits(
  gold: readonly Document[],
  predicted: readonly Document[],
  { protocol, givenSpans, warn }: Pick<ScoreOptions, "protocol" | "givenSpans"> & { warn: Warn },
): void {
  const counted = (count: number, what: string, outcome: string): void => {
    if (count > 0) warn(`${what}: ${count}. ${outcome}`);
  };
  if (givenSpans) {
    counted(unmatched(gold, predicted, componentsOf), "Gold spans that the predictions lack", "Each counts as a miss.");
    counted(
      unmatched(predicted, gold, componentsOf),
      "Predicted spans that are not in the gold",
      "They and their links are scored only without --given-spans.",
    );
  }
  counted(
    unmatched(gold, predicted, ({ sentences }) => sentences.filter(({ role }) => role !== undefined)),
    "Gold sentences with no predicted role at the same span",
    "Each counts as a miss.",
  );

  const isShipped = (label: string): boolean => SHIPPED_TYPES.has(label) || SHIPPED_RELATIONS.has(label);
  const foreign = (["components", "relations"] as const).flatMap((kind) => {
    const [known, used] = [gold, predicted].map(
      (documents) => new Set(documents.flatMap((document) => document[kind].map(({ type }) => type))),
    );
    if (known.size === 0) return [];
    return [...used].filter(
      (label) => label !== UNKNOWN && !known.has(label) && (protocol === "plain" || !isShipped(label)),
    );
  });
  if (foreign.length > 0)
    warn(`Predicted labels that the gold never uses: ${some(foreign)}. Each use counts as wrong.`);
}

/** Whether there are components, and every one has the same span on both sides. */
export function haveSameSpans(gold: readonly Document[], predicted: readonly Document[]): boolean {
  return (
    gold.some(({ components }) => components.length > 0) &&
    unmatched(gold, predicted, componentsOf) + unmatched(predicted, gold, componentsOf) === 0
  );
}

function componentsOf({ components }: Document): Span[] {
  return components;
}

/** How many spans of `documents` are not in their counterpart among `others`. */
function unmatched(
  documents: readonly Document[],
  others: readonly Document[],
  spansOf: (document: Document) => Span[],
): number {
  return documents.reduce((count, document, index) => {
    const there = new Set(spansOf(others[index]).map(spanKey));
    return count + spansOf(document).filter((span) => !there.has(spanKey(span))).length;
  }, 0);
}

function difference(gold: string, predicted: string): string {
  let at = 0;
  while (gold[at] === predicted[at]) at++;
  const place = `at offset ${offsetsOf(gold).toCodePoint(at)}`;
  const blind = (text: string): string => text.replace(/\s/g, "");
  return blind(gold) === blind(predicted) ? `${place} (only in white space, line endings or a byte order mark)` : place;
}

function some(names: readonly string[]): string {
  return names.length > 3 ? `${names.slice(0, 3).join(", ")} and ${names.length - 3} more` : names.join(", ") || "none";
}
