// What the scores count as wrong, item by item.
import { byPosition, type Document, type Span } from "../document/document.ts";
import { counterpartsIn, type Typed } from "./half-overlap.ts";
import { grouped, linkKey, spanKey, typedComponents } from "./items.ts";
import { labelledSpans, labelNamesIn } from "./label-measures.ts";
import { typesLookedFor } from "./layer-measures.ts";
import { linksOf, type Protocol } from "./protocol.ts";

/** A span or, with `to`, a link from that span. */
export interface Item extends Typed {
  to?: Span;
}

export interface Mistake {
  kind: "missed" | "not in the gold" | "wrong label" | "wrong bounds" | "wrong bounds and label" | "reversed";
  gold?: Item;
  predicted?: Item;
}

/** One kind of annotation in one document, on both sides. */
export interface Compared {
  name: string;
  gold: Item[];
  predicted: Item[];
  mistakes: Mistake[];
}

export interface MistakeOptions {
  protocol: Protocol;
  givenSpans: boolean;
  /** The names of the scores. What none of them counts is left out. */
  scored: readonly string[];
}

/** One kind of annotation. */
interface View {
  name: string;
  /** The scores that count it. */
  scores: string[];
  itemsOf(document: Document): Item[];
  /** Of links: the spans that they join. */
  endsOf?(document: Document): Typed[];
  /** Only the gold's spans are asked about. */
  isGiven?: boolean;
  /** Its score takes half of the words for the whole span. */
  forgivesBounds?: boolean;
  /** The labels that count in a gold document, if not all do. */
  labelsIn?(gold: Document): readonly string[];
}

/** For each document, each kind of annotation that has a mistake. */
export function mistakesOf(
  gold: readonly Document[],
  predicted: readonly Document[],
  options: MistakeOptions,
): Compared[][] {
  const views = [...graphViews(options), ...otherViews(gold)].filter(({ scores }) =>
    scores.some((name) => options.scored.includes(name)),
  );
  return gold.map((document, index) =>
    views.map((view) => compared(view, document, predicted[index])).filter(({ mistakes }) => mistakes.length > 0),
  );
}

function graphViews({ protocol, givenSpans: isGiven, scored }: MistakeOptions): View[] {
  const components = (document: Document): Typed[] => typedComponents(document, { merged: protocol === "abstrct" });
  const typing = ["R-F1", "ARC", "ARIC"];
  const isTyped = typing.some((name) => scored.includes(name));
  const links = (document: Document): Item[] =>
    linksOf(document, protocol).map(({ from, to, type }) => link(from, to, isTyped ? type : "related"));
  return [
    { name: "components", scores: ["C-F1", "ACC"], itemsOf: components, isGiven },
    { name: "relations", scores: [...typing, "ARI"], itemsOf: links, endsOf: components, isGiven },
  ];
}

function otherViews(gold: readonly Document[]): View[] {
  const roles = ({ sentences }: Document): Item[] =>
    sentences.flatMap(({ start, end, role }) => (role === undefined ? [] : { start, end, type: role }));
  return [
    { name: "roles", scores: ["roles", "claim-mean"], itemsOf: roles, isGiven: true },
    { name: "elements", scores: ["elements"], itemsOf: ({ discourse = [] }) => discourse, forgivesBounds: true },
    ...[...new Set(gold.flatMap(({ layers = {} }) => Object.keys(layers)))].flatMap((layer) => layerViews(gold, layer)),
    ...labelNamesIn(gold).map(
      (name): View => ({ name, scores: [name], itemsOf: (document) => labelledSpans(document, name), isGiven: true }),
    ),
  ];
}

function layerViews(gold: readonly Document[], layer: string): View[] {
  const spans = ({ layers }: Document): (Typed & { id: string })[] => layers?.[layer]?.spans ?? [];
  const links = (document: Document): Item[] => {
    const byId = new Map(spans(document).map((span) => [span.id, span]));
    return (document.layers?.[layer]?.links ?? []).flatMap(({ from, to, type }) => {
      const [source, target] = [byId.get(from), byId.get(to)];
      return source && target ? link(source, target, type) : [];
    });
  };
  const about = (items: "spans" | "links"): Omit<View, "itemsOf"> => ({
    name: `${items}:${layer}`,
    scores: [`${items}:${layer}`],
    labelsIn: typesLookedFor(gold, layer, items),
  });
  return [
    { ...about("spans"), itemsOf: spans },
    { ...about("links"), itemsOf: links, endsOf: spans },
  ];
}

function link({ start, end }: Span, to: Span, type: string): Item {
  return { start, end, to, type };
}

function compared(view: View, expected: Document, given: Document): Compared {
  const { name, itemsOf, endsOf = itemsOf, isGiven, forgivesBounds, labelsIn } = view;
  const asked = new Set(endsOf(expected).map(spanKey));
  const labels = labelsIn?.(expected);
  const counts = (item: Item): boolean =>
    (labels?.includes(item.type) ?? true) &&
    (!isGiven || [item, item.to ?? item].every((end) => asked.has(spanKey(end))));
  const [gold, predicted] = [distinct(itemsOf(expected)), distinct(itemsOf(given).filter(counts))];
  const counterpartOf = counterpartsIn(expected.text, endsOf(expected), endsOf(given));
  const mistakes = mistakesAmong(gold, predicted, counterpartOf).filter(
    ({ kind }) => !(forgivesBounds && kind === "wrong bounds"),
  );
  return { name, gold, predicted, mistakes };
}

/** Each predicted item is paired with the gold one that it is most like, and no gold one is paired twice. */
function mistakesAmong(gold: Item[], predicted: Item[], counterpartOf: (span: Span) => Span): Mistake[] {
  const moved = ({ to, ...item }: Item): Item => {
    const { start, end } = counterpartOf(item);
    return { start, end, type: item.type, to: to && counterpartOf(to) };
  };
  const reversed = ({ to, ...item }: Item): Item => link(to ?? item, item, item.type);
  const passes: [kind: Mistake["kind"] | undefined, keyOf: (item: Item) => string, asGold: (item: Item) => Item][] = [
    [undefined, fullKey, (item) => item],
    ["wrong label", placeKey, (item) => item],
    ["wrong bounds", fullKey, moved],
    ["wrong bounds and label", placeKey, moved],
    ["reversed", placeKey, (item) => reversed(moved(item))],
  ];
  const [missed, extra] = [new Set(gold), new Set(predicted)];
  const mistakes: Mistake[] = [];
  for (const [kind, keyOf, asGold] of passes) {
    const open = grouped(Array.from(missed, (item) => [keyOf(item), item]));
    for (const item of extra) {
      const partner = open.get(keyOf(asGold(item)))?.shift();
      if (!partner) continue;
      missed.delete(partner);
      extra.delete(item);
      if (kind) mistakes.push({ kind, gold: partner, predicted: item });
    }
  }
  for (const item of missed) mistakes.push({ kind: "missed", gold: item });
  for (const item of extra) mistakes.push({ kind: "not in the gold", predicted: item });
  const startOf = (mistake: Mistake): number => (mistake.gold ?? mistake.predicted)?.start ?? 0;
  return mistakes.sort((a, b) => startOf(a) - startOf(b));
}

function placeKey(item: Item): string {
  return item.to ? linkKey({ from: item, to: item.to }) : spanKey(item);
}

function fullKey(item: Item): string {
  return `${placeKey(item)} ${item.type}`;
}

function distinct(items: readonly Item[]): Item[] {
  return [...new Map(items.map((item) => [fullKey(item), item])).values()].sort(byPosition);
}
