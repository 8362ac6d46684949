import { type Document, type Layer, UNKNOWN } from "../document/document.ts";
import { labelKey } from "../document/label-key.ts";
import { ArgmineError, type Warn } from "../errors.ts";

/** `roles`, `types`, `relations`, `spans:LAYER` or `links:LAYER`, as in a document's `annotatedFor`. */
type Kind = string;

/** What a user wrote, before it is fitted to a corpus. */
export interface GivenMap {
  /** From the key of a label to the label that takes its place. */
  pairs: ReadonlyMap<string, string>;
  /** The targets of `*`. */
  others: readonly string[];
}

export interface LabelMap extends Pick<GivenMap, "pairs"> {
  /** For a kind of label: where those go that no pair names, and which of them stay as they are. */
  rest: ReadonlyMap<Kind, { to: string; spared?: ReadonlySet<string> }>;
}

const REST = "*";

/** They tell the kind of a target that the corpus does not have. */
const SHIPPED: Record<Kind, readonly string[]> = {
  roles: ["background", "method", "result", "conclusion", "other", "claim", "non-claim"],
  types: ["major-claim", "claim", "premise"],
  relations: ["support", "attack"],
};

/** Reads pairs such as `conclusion=claim`, given one by one or with commas between them. */
export function parseLabelMap(values: readonly string[]): GivenMap {
  const pairs = new Map<string, string>();
  const others = new Set<string>();
  for (const pair of values.flatMap((value) => value.split(","))) {
    const [from, to, extra] = pair.split("=").map((label) => label.trim());
    if (!from || !to || to === REST || extra !== undefined) {
      throw wrongMap(`"${pair}" is not a pair of labels`, "Write FROM=TO, as in --map conclusion=claim.");
    }
    if ((pairs.get(labelKey(from)) ?? to) !== to) throw wrongMap(`${from} is mapped twice`, "Give it one label.");
    if (from === REST) others.add(to);
    else pairs.set(labelKey(from), to);
  }
  return { pairs, others: [...others] };
}

/** The documents with their roles, component types, relation types and layers' types renamed. */
export function relabelled(documents: readonly Document[], map: LabelMap): Document[] {
  const rename = renamerOf(map);
  const all = <Item extends { type: string }>(kind: Kind, items: readonly Item[]): Item[] =>
    items.map((item) => ({ ...item, type: rename(kind, item.type) }));
  const inLayer = ({ spans, links }: Layer, name: string): Layer => ({
    spans: all(`spans:${name}`, spans),
    ...(links && { links: all(`links:${name}`, links) }),
  });
  const inSet = (labels: string[], kind: Kind): string[] =>
    /^(?:roles$|types$|relations$|spans:|links:)/.test(kind)
      ? [...new Set(labels.map((label) => rename(kind, label)))]
      : labels;
  return documents.map((document) => ({
    ...document,
    sentences: document.sentences.map((one) =>
      one.role === undefined ? one : { ...one, role: rename("roles", one.role) },
    ),
    components: all("types", document.components),
    relations: all("relations", document.relations),
    ...(document.layers && { layers: mapValues(document.layers, inLayer) }),
    ...(document.annotatedFor && { annotatedFor: mapValues(document.annotatedFor, inSet) }),
  }));
}

/** A map that names a label which the corpus lacks is refused, as a slip would cost a whole run. */
export function fittedForTraining(given: GivenMap, documents: readonly Document[]): LabelMap {
  const [unknown] = unused(given, documents);
  if (unknown === undefined) return withKinds(given, documents, "corpus");
  throw wrongMap(`the corpus has no label ${unknown}`, `Name one of ${labelsIn(documents).join(", ")}.`);
}

/** The map with its targets spelled as the gold spells them. A target that the gold could never have is refused. */
export function fittedToGold(given: GivenMap, gold: readonly Document[]): LabelMap {
  const spellings = new Map(labelsIn(gold).map((label) => [labelKey(label), label]));
  const pairs = new Map(Array.from(given.pairs, ([from, to]) => [from, spellings.get(labelKey(to)) ?? to]));
  const map = withKinds({ ...given, pairs }, gold, "gold");
  const roles = rolesIn(relabelled(gold, { ...map, rest: new Map() }));
  const to = map.rest.get("roles")?.to;
  // `*=other` says where a model's roles go in a gold that has its own.
  if (to !== undefined && roles.has(to)) map.rest = new Map([...map.rest, ["roles", { to, spared: roles }]]);
  const known = labelsIn(relabelled(gold, map));
  const stray = [...map.pairs.values()].find((label) => !known.includes(label));
  if (stray === undefined) return map;
  throw wrongMap(`the gold has no label ${stray}`, `Map to one of ${known.join(", ")}.`);
}

/** Finds the kind of each target of `*`: that in which the documents have it, or else the shipped models. */
function withKinds({ pairs, others }: GivenMap, documents: readonly Document[], name: string): LabelMap {
  const mapped = relabelled(documents, { pairs, rest: new Map() });
  const byKind = [...labelsByKind(mapped)];
  const rest = new Map<Kind, { to: string }>();
  for (const target of others) {
    const among = (labels: Iterable<string> = []): string[] =>
      [...labels].filter((one) => labelKey(one) === labelKey(target));
    const own = byKind.flatMap(([kind, labels]) =>
      among(labels)
        .slice(0, 1)
        .map((to) => ({ kind, to })),
    );
    const found = own.length > 0 ? own : byKind.flatMap(([kind]) => among(SHIPPED[kind]).map((to) => ({ kind, to })));
    if (found.length === 0) {
      const fix = `Map to one of ${labelsIn(mapped).join(", ")}, or add a pair FROM=${target} for one of them.`;
      throw wrongMap(`the ${name} has no label ${target}, so the labels that * stands for are not known`, fix);
    }
    for (const { kind, to } of found) {
      if (rest.has(kind)) throw wrongMap(`* is mapped twice among the ${kind}`, "Give it one label of each kind.");
      rest.set(kind, { to });
    }
  }
  return { pairs, rest };
}

/**
 * If the gold has two roles and the map leads to one of them, the other takes each predicted role that is left over. So
 * `conclusion=claim` is all that SAE's transfer needs.
 */
export function completed(
  map: LabelMap,
  gold: readonly Document[],
  predicted: readonly Document[],
  warn: Warn,
): LabelMap {
  const idle = unused(map, [...gold, ...predicted]);
  if (idle.length > 0) warn(`--map names labels that neither the gold nor the predictions use: ${idle.join(", ")}.`);
  const roles = rolesIn(relabelled(gold, map));
  if (roles.size === 0 || map.rest.has("roles")) return map;
  const unreached = [...roles].filter((role) => ![...map.pairs.values()].includes(role));
  if (roles.size === 2 && unreached.length === 1)
    return { ...map, rest: new Map([...map.rest, ["roles", { to: unreached[0], spared: roles }]]) };

  const foreign = [...rolesIn(relabelled(predicted, map))].filter((role) => !roles.has(role));
  // A model may call a notice `other` where the gold has no such class, and no map would mend that.
  if (foreign.some((role) => role !== "other")) {
    const advice = `To count one as a label of the gold (${[...roles].join(", ")}), add --map FROM=TO.`;
    warn(`Predicted roles that the gold never uses: ${foreign.join(", ")}. Each use counts as wrong. ${advice}`);
  }
  return map;
}

/** The map's pairs, and one for each other label of the documents that it renames. */
export function pairsUsed(map: LabelMap, documents: readonly Document[]): Map<string, string> {
  const rename = renamerOf(map);
  const changes = [...labelsByKind(documents)].flatMap(([kind, labels]) =>
    [...labels].flatMap((label) =>
      rename(kind, label) === label ? [] : [[labelKey(label), rename(kind, label)] as const],
    ),
  );
  return new Map([...map.pairs, ...changes]);
}

function renamerOf({ pairs, rest }: LabelMap): (kind: Kind, label: string) => string {
  const targets = new Map(Array.from(pairs.values(), (to) => [labelKey(to), to]));
  return (kind, label) => {
    const [key, others] = [labelKey(label), rest.get(kind)];
    const isLeft = !others || others.spared?.has(label) || label === UNKNOWN;
    return pairs.get(key) ?? (isLeft ? label : (targets.get(key) ?? others.to));
  };
}

function unused({ pairs }: Pick<GivenMap, "pairs">, documents: readonly Document[]): string[] {
  const keys = new Set(labelsIn(documents).map(labelKey));
  return [...pairs.keys()].filter((from) => !keys.has(from));
}

/** Only the kinds of which there is a label. */
function labelsByKind(documents: readonly Document[]): Map<Kind, Set<string>> {
  const byKind = new Map<Kind, Set<string>>();
  const note = (kind: Kind, items: readonly { type: string }[] = []): void => {
    for (const { type } of items) byKind.set(kind, (byKind.get(kind) ?? new Set<string>()).add(type));
  };
  note(
    "roles",
    Array.from(rolesIn(documents), (type) => ({ type })),
  );
  for (const { components, relations, layers = {} } of documents) {
    note("types", components);
    note("relations", relations);
    for (const [name, { spans, links }] of Object.entries(layers)) {
      note(`spans:${name}`, spans);
      note(`links:${name}`, links);
    }
  }
  return byKind;
}

function rolesIn(documents: readonly Document[]): Set<string> {
  return new Set(documents.flatMap(({ sentences }) => sentences.flatMap(({ role }) => role ?? [])).sort());
}

function labelsIn(documents: readonly Document[]): string[] {
  return [...new Set([...labelsByKind(documents).values()].flatMap((labels) => [...labels]))];
}

function mapValues<Value>(record: Record<string, Value>, change: (value: Value, key: string) => Value): typeof record {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

function wrongMap(problem: string, fix: string): ArgmineError {
  return new ArgmineError("usage", { problem: `--map: ${problem}`, fix });
}
