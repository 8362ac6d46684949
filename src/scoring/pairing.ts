import { createDocument, type Document } from "../document/document.ts";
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

/** A line for each sign that paired predictions were made for another task than the one being scored. */
export function misfits(
  gold: readonly Document[],
  predicted: readonly Document[],
  { protocol, givenSpans }: Omit<ScoreOptions, "intervals">,
): string[] {
  const lines: string[] = [];
  const lacking = spansWithoutMatch(gold, predicted);
  const added = spansWithoutMatch(predicted, gold);
  if (givenSpans && lacking > 0) lines.push(`Gold spans that the predictions lack: ${lacking}. Each counts as a miss.`);
  if (givenSpans && added > 0) {
    lines.push(
      `Predicted spans that are not in the gold: ${added}. They and their links are scored only without --given-spans.`,
    );
  }
  if (!givenSpans && lacking + added === 0 && gold.some(({ components }) => components.length > 0)) {
    lines.push(
      "The predicted spans are exactly the gold's. If the system was given them, add --given-spans for the scores of that task.",
    );
  }

  const foreign = (["components", "relations"] as const).flatMap((kind) => {
    const used = (documents: readonly Document[]): Set<string> =>
      new Set(documents.flatMap((document) => document[kind].map(({ type }) => type)));
    const known = used(gold);
    const shipped = (label: string): boolean => SHIPPED_TYPES.has(label) || SHIPPED_RELATIONS.has(label);
    const isForeign = (label: string): boolean => !known.has(label) && (protocol === "plain" || !shipped(label));
    return known.size === 0 ? [] : [...used(predicted)].filter(isForeign);
  });
  if (foreign.length > 0) {
    lines.push(
      `Predicted labels that the gold never uses: ${some(foreign)}. Labels must match exactly to count as right.`,
    );
  }
  return lines;
}

function spansWithoutMatch(documents: readonly Document[], others: readonly Document[]): number {
  return documents.reduce((count, { components }, index) => {
    const spans = new Set(others[index].components.map(spanKey));
    return count + components.filter((component) => !spans.has(spanKey(component))).length;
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
