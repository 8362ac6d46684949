import type { Document } from "../document/document.ts";
import { labelKey } from "../document/label-key.ts";
import { ArgmineError, type Warn } from "../errors.ts";

/** From the key of a label to the label that takes its place. */
export type LabelMap = ReadonlyMap<string, string>;

/** Stands for each predicted role that the gold does not have. */
const REST = "*";

/** Reads pairs such as `conclusion=claim`, given one by one or with commas between them. */
export function parseLabelMap(values: readonly string[]): LabelMap {
  const map = new Map<string, string>();
  for (const pair of values.flatMap((value) => value.split(","))) {
    const [from, to, extra] = pair.split("=").map((label) => label.trim());
    if (!from || !to || extra !== undefined) {
      throw wrongMap(`"${pair}" is not a pair of labels`, "Write FROM=TO, as in --map conclusion=claim.");
    }
    if ((map.get(labelKey(from)) ?? to) !== to) throw wrongMap(`${from} is mapped twice`, "Give it one label.");
    map.set(labelKey(from), to);
  }
  return map;
}

/** The documents with their roles, component types and relation types renamed. */
export function relabelled(documents: readonly Document[], map: LabelMap): Document[] {
  const renamed = (label: string): string => map.get(labelKey(label)) ?? label;
  return documents.map((document) => ({
    ...document,
    sentences: document.sentences.map((one) => (one.role === undefined ? one : { ...one, role: renamed(one.role) })),
    components: document.components.map((one) => ({ ...one, type: renamed(one.type) })),
    relations: document.relations.map((one) => ({ ...one, type: renamed(one.type) })),
  }));
}

/** Refuses a map that names a label which the corpus lacks, as a slip would cost a whole run. */
export function checkForTraining(map: LabelMap, documents: readonly Document[]): void {
  const [unknown] = unused(map, documents);
  if (unknown === undefined && !map.has(REST)) return;
  throw wrongMap(`the corpus has no label ${unknown ?? REST}`, `Name one of ${[...labelsIn(documents)].join(", ")}.`);
}

/** The map with its targets spelled as the gold spells them. A target that the gold could never have is refused. */
export function fittedToGold(map: LabelMap, gold: readonly Document[]): LabelMap {
  const spellings = new Map(Array.from(labelsIn(gold), (label) => [labelKey(label), label]));
  const fitted = new Map(Array.from(map, ([from, to]) => [from, spellings.get(labelKey(to)) ?? to]));
  const known = labelsIn(relabelled(gold, fitted));
  const stray = [...fitted.values()].find((to) => !known.has(to));
  if (stray === undefined) return fitted;
  throw wrongMap(`the gold has no label ${stray}`, `Map to one of ${[...known].join(", ")}.`);
}

/**
 * The map, with a pair for each predicted role that it leaves outside the gold's: to the label of `*` or, if the gold has
 * two roles and the map leads to one of them, to the other. So `conclusion=claim` is all that SAE's transfer needs.
 */
export function completed(
  map: LabelMap,
  gold: readonly Document[],
  predicted: readonly Document[],
  warn: Warn,
): LabelMap {
  const roles = rolesIn(relabelled(gold, map));
  const unreached = [...roles].filter((role) => ![...map.values()].includes(role));
  const rest = map.get(REST) ?? (roles.size === 2 && unreached.length === 1 ? unreached[0] : undefined);
  const foreign = roles.size === 0 ? [] : [...rolesIn(relabelled(predicted, map))].filter((role) => !roles.has(role));
  const idle = unused(map, [...gold, ...predicted]);
  if (idle.length > 0) warn(`--map names labels that neither the gold nor the predictions use: ${idle.join(", ")}.`);
  // A model may call a notice `other` where the gold has no such class, and no map would mend that.
  if (rest === undefined && foreign.some((role) => role !== "other")) {
    const advice = `To count one as a label of the gold (${[...roles].join(", ")}), add --map FROM=TO.`;
    warn(`Predicted roles that the gold never uses: ${foreign.join(", ")}. Each use counts as wrong. ${advice}`);
  }
  const added = rest === undefined ? [] : foreign.map((role) => [labelKey(role), rest] as const);
  return new Map([...[...map].filter(([from]) => from !== REST), ...added]);
}

function unused(map: LabelMap, documents: readonly Document[]): string[] {
  const keys = new Set(Array.from(labelsIn(documents), labelKey));
  return [...map.keys()].filter((from) => from !== REST && !keys.has(from));
}

function rolesIn(documents: readonly Document[]): Set<string> {
  return new Set(documents.flatMap(({ sentences }) => sentences.flatMap(({ role }) => role ?? [])).sort());
}

function labelsIn(documents: readonly Document[]): Set<string> {
  const types = documents.flatMap(({ components, relations }) => [...components, ...relations].map(({ type }) => type));
  return new Set([...rolesIn(documents), ...types]);
}

function wrongMap(problem: string, fix: string): ArgmineError {
  return new ArgmineError("usage", { problem: `--map: ${problem}`, fix });
}
