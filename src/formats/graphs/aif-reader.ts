import {
  byPosition,
  type Component,
  createDocument,
  type Document,
  MAX_TEXT_LENGTH,
  type Relation,
} from "../../document/document.ts";
import { ArgmineError, badInput, reason } from "../../errors.ts";
import { decode } from "../../io/decoding.ts";
import { readBytes, tooLarge } from "../../io/files.ts";
import { stemOf } from "../../io/ids.ts";
import type { InputFile } from "../../io/input-file.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import { quoteOf } from "../../present/wording.ts";
import { squeezed } from "../brat/offsets.ts";
import { toDocument } from "../json/reader.ts";
import { TEXT_LIMIT } from "../text/plain-text.ts";
import { type AifNode, type Nodeset, nodesetOf, tooMany } from "./aif-nodeset.ts";
import { placesOf, type SourceText, sourceTextOf, transcriptOf } from "./aif-text.ts";
import { kindOf, SCHEMES, type SchemeKind } from "./aif-writer.ts";

const MAX_PROPOSITIONS = 5_000;
const MAX_RELATIONS = 50_000;

type Note = (message: string) => void;

export async function* readAif(file: InputFile, options: ReaderOptions): AsyncGenerator<Outcome> {
  yield* parseAif(file.path, decode(file.path, await file.bytes(), options.notices), options);
}

export async function* readAifPair(path: string, textPath: string, options: ReaderOptions): AsyncGenerator<Outcome> {
  const text = decode(textPath, await readBytes(textPath, TEXT_LIMIT), options.notices);
  yield* parseAif(path, decode(path, await readBytes(path), options.notices), options, text);
}

/** The documents of an AIF, xAIF or OVA file. `beside` serves where the file holds no source text. */
function parseAif(path: string, json: string, options: ReaderOptions, beside = ""): Outcome[] {
  const nodeset = nodesetOf(path, jsonOf(path, json));
  const note: Note = (message) => options.notices.add(path, message);
  const own = ownDocuments(path, nodeset, options);
  if (own) return own;
  if (nodeset.kept) note("the map was changed after argmine wrote it, so it is read as any other, in one document.");
  const inside = sourceTextOf(nodeset.html);
  const others = [beside, nodeset.kept?.flatMap(({ text }) => (typeof text === "string" ? text : [])).join("\n\n")];
  const text = [inside.text, ...others].find((candidate) => candidate?.trim()) ?? transcriptOf(nodeset.nodes);
  const document = documentOf(path, nodeset, { ...inside, text }, note);
  if (options.annotations === "all") return [{ ...document, ...graphOf(path, nodeset, document.components, note) }];
  return [options.annotations === "spans" ? document : { ...document, components: [] }];
}

function jsonOf(path: string, json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw badInput(path, `not valid JSON (${reason(error)})`, "Save the map again if it was cut short, one to a file.");
  }
}

/** The documents just as we wrote them, provided that no other program has changed the nodes or edges since. */
function ownDocuments(path: string, { nodes, kept }: Nodeset, options: ReaderOptions): Outcome[] | undefined {
  if (!kept?.length) return undefined;
  const graphs = new Map(kept.map(({ id }) => [id, { components: [] as object[], relations: [] as object[] }]));
  const quotes = new Map<string, string>();
  for (const node of nodes.filter((one) => one.type === "I" || isRelation(one))) {
    const { document, ...item } = node.kept ?? {};
    const graph = graphs.get(document);
    const isOnly = (ends: AifNode[], id: unknown): boolean => ends.length === 1 && ends[0].kept?.id === id;
    if (!graph || (node.type !== "I" && !(isOnly(node.sources, item.from) && isOnly(node.targets, item.to)))) {
      return undefined;
    }
    if (isRelation(node) && kindOf({ type: String(item.type) }) !== node.type) return undefined;
    graph[node.type === "I" ? "components" : "relations"].push(item);
    if (node.type === "I") quotes.set(`${document}\0${item.id}`, node.text);
  }
  const outcomes = kept.map((rest) =>
    toDocument({ ...rest, ...graphs.get(rest.id) }, { path, place: path, number: 1 }, options),
  );
  for (const outcome of outcomes) {
    if (outcome instanceof ArgmineError) return undefined;
    if (outcome.components.some((one) => quoteOf(one) !== quotes.get(`${outcome.id}\0${one.id}`))) return undefined;
    outcome.components.sort(byPosition);
  }
  return outcomes;
}

/** The text, and a component for each proposition. One that is not in the text is added to it, on a line of its own. */
export function documentOf(path: string, { nodes }: Nodeset, source: SourceText, note: Note): Document {
  const all = nodes.filter(({ type }) => type === "I");
  const propositions = all.filter(({ text }) => text.trim() !== "");
  if (propositions.length < all.length) note("propositions without text are left out.");
  if (propositions.length > MAX_PROPOSITIONS) throw tooMany(path, MAX_PROPOSITIONS, "propositions");
  if (source.text.length > MAX_TEXT_LENGTH) throw tooLarge(path, TEXT_LIMIT);
  const places = placesOf(propositions, source);
  if (places.size < propositions.length) {
    note(
      source.text === ""
        ? "no source text, so the text is the propositions, one a line."
        : "propositions that are not in the source text are added at its end.",
    );
  }
  let text = source.text;
  const components = propositions.map((node): Component => {
    const { id } = node;
    const place = places.get(node);
    const words = node.text.trim();
    if (!place) text += text === "" ? words : `\n${words}`;
    const { start, end } = place ?? { start: text.length - words.length, end: text.length };
    const quote = place ? source.text.slice(start, end) : words;
    // An analyst may reword a passage to make it stand alone.
    const notes = squeezed(quote) === squeezed(words) ? {} : { notes: [words] };
    return { id, start, end, text: quote, type: "claim", ...notes };
  });
  if (text.length > MAX_TEXT_LENGTH) throw tooLarge(path, TEXT_LIMIT);
  const id = stemOf(path).replace(/\.x?aif$/i, "");
  return { ...createDocument(id, text, { source: path }), components: components.sort(byPosition) };
}

/** AIF has no component types: a proposition that supports or attacks another is a premise, and any other a claim. */
function graphOf(path: string, nodeset: Nodeset, components: Component[], note: Note): Partial<Document> {
  const ids = new Set(components.map(({ id }) => id));
  const among = (ends: AifNode[]): string[] => ends.flatMap(({ id }) => (ids.has(id) ? id : []));
  const schemes = nodeset.nodes.filter(isRelation);
  const premises = new Map<AifNode, string[]>(schemes.map((node) => [node, among(node.sources)]));
  const relations: Relation[] = [];
  if (nodeset.dangling > 0) note("edges to nodes that are not in the file are left out.");
  for (const node of schemes) {
    const sources = premises.get(node) ?? [];
    const inner = node.targets.filter(isRelation);
    const count = inner.reduce((sum, target) => sum + (premises.get(target)?.length ?? 0), node.targets.length);
    if (relations.length + Math.max(sources.length, 1) * count > MAX_RELATIONS)
      throw tooMany(path, MAX_RELATIONS, "relations");
    const targets = [...among(node.targets), ...inner.flatMap((target) => premises.get(target) ?? [])];
    if (sources.length === 0 || targets.length === 0) note("relations that do not join two propositions are left out.");
    else if (inner.length > 0) note("an undercut, or other link to an inference, is read as a link to its premises.");
    if (sources.length > 1) note("linked premises are read as one relation each.");
    const { type, name } = SCHEMES[node.type];
    const scheme = node.text.trim();
    const named = ["", node.type, name].includes(scheme) ? {} : { attributes: { Scheme: scheme } };
    for (const from of sources) for (const to of targets) if (from !== to) relations.push({ from, to, type, ...named });
  }
  const reasons = new Set(relations.flatMap(({ from, type }) => (type === "support" || type === "attack" ? from : [])));
  return { components: components.map((one) => (reasons.has(one.id) ? { ...one, type: "premise" } : one)), relations };
}

export function isRelation(node: AifNode): node is AifNode & { type: SchemeKind } {
  return Object.hasOwn(SCHEMES, node.type);
}
