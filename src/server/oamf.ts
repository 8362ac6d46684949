// A module of the Open Argument Mining Framework: it takes an xAIF map, and gives it back with more in it.
import { z } from "zod";
import { type Component, createDocument, type Document, MAX_TEXT_LENGTH } from "../document/document.ts";
import { countBelow } from "../document/offsets.ts";
import { ArgmineError, badInput, reason } from "../errors.ts";
import { type AifNode, type Nodeset, nodesetOf } from "../formats/graphs/aif-nodeset.ts";
import { documentOf, isRelation } from "../formats/graphs/aif-reader.ts";
import { sourceTextOf, transcriptOf } from "../formats/graphs/aif-text.ts";
import { kindOf, SCHEMES } from "../formats/graphs/aif-writer.ts";
import { isTooDeep } from "../formats/json/reader.ts";
import { TEXT_LIMIT } from "../formats/text/plain-text.ts";
import { decode } from "../io/decoding.ts";
import { tooLarge } from "../io/files.ts";
import type { Notices } from "../io/notices.ts";
import { quoteOf } from "../present/wording.ts";
import type { Mine } from "./models.ts";
import { FieldError, wrongField } from "./refusal.ts";
import { XaifMap } from "./xaif-map.ts";

export const OAMF_ABOUT =
  "argmine, as an oAMF module. POST xAIF in the multipart field `file`. It finds propositions (I, YA) in the " +
  "locutions (L) that have none, and the inferences (RA) and conflicts (CA) between propositions.\n";

const FIELD = "file";

/** Locutions as one text, with the id and the place of each. */
interface Raw {
  text: string;
  ids: string[];
  starts: number[];
}

/** The map with its argument added. All that was in it stays as it was. */
export async function oamf(bytes: Uint8Array, mine: Mine, notices: Notices): Promise<object> {
  const { map, nodeset, raw, given } = inField(() => partsOf(decode(FIELD, bytes, notices)));
  if (given) addRelations(map, await mine(given, { givenSpans: true }), nodeOfGiven(given), nodeset.nodes);
  if (raw.starts.length === 0) return map.json;

  const mined = await mine(createDocument(FIELD, raw.text));
  if (mined.flags?.includes("not-english")) notices.add(FIELD, "not in English, so no argument was looked for.");
  const added = new Map<string, string>();
  for (const component of mined.components) {
    const { type, confidence, start, end } = component;
    const proposition = map.addNode("I", quoteOf(component), { type, confidence });
    for (const locution of raw.ids.slice(countBelow(raw.starts, start + 1) - 1, countBelow(raw.starts, end)))
      map.addPath(locution, map.addNode("YA", "Default Illocuting"), proposition);
    added.set(component.id, proposition);
  }
  addRelations(map, mined, ({ id }) => added.get(id), []);
  return map.json;
}

/** What there is to mine: the propositions that an earlier module found, and the locutions that none has analysed. */
function partsOf(content: string): { map: XaifMap; nodeset: Nodeset; raw: Raw; given?: Document } {
  const map = new XaifMap(jsonOf(content));
  let nodeset = nodesetOf(FIELD, map.json);
  const source = sourceTextOf(nodeset.html);
  if (!nodeset.nodes.some(({ type }) => type === "L" || type === "I")) {
    if (source.text.trim() === "") throw badInput(FIELD, "no L node, I node or text", "Put the text in an L node.");
    map.addLocution(source.text);
    nodeset = nodesetOf(FIELD, map.json);
  }
  const text = source.text.trim() ? source.text : transcriptOf(nodeset.nodes);
  const parts = { map, nodeset, raw: rawText(nodeset) };
  if (!nodeset.nodes.some(({ type }) => type === "I")) return parts;
  // What the reader notes is about the text that it makes, which is not given back.
  return { ...parts, given: documentOf(FIELD, nodeset, { ...source, text }, () => {}) };
}

/** The first module of a pipeline is sent the input file as it is, which may be plain text. */
function jsonOf(content: string): unknown {
  const isMeantAsMap = /^\s*(?:\{|\[\s*[{\]])/.test(content) || /"(?:AIF|aif|nodes)" ?:/.test(content);
  if (!isMeantAsMap) return { text: content.replaceAll("&", "&amp;").replaceAll("<", "&lt;") };
  let json: unknown;
  try {
    json = JSON.parse(content);
  } catch (error) {
    throw badInput(FIELD, `not valid JSON (${reason(error)})`, "Send one whole xAIF map.");
  }
  if (isTooDeep(json)) throw badInput(FIELD, "nested more deeply than a map is", "Send one xAIF map.");
  return json;
}

/** A segmenter makes a locution of each sentence, so they are mined together. One without a stop ends its paragraph. */
function rawText({ nodes }: Nodeset): Raw {
  const raw: Raw = { text: "", ids: [], starts: [] };
  let gap = "";
  for (const { id, type, text, targets } of nodes) {
    const words = text.trim();
    if (type !== "L" || words === "" || targets.some((target) => target.type === "YA")) continue;
    raw.ids.push(id);
    raw.starts.push(raw.text.length + gap.length);
    raw.text += gap + words;
    gap = /[.!?,;]["'’”)]?$/.test(words) && !words.includes("\n") ? " " : "\n\n";
  }
  if (raw.text.length > MAX_TEXT_LENGTH) throw tooLarge(FIELD, TEXT_LIMIT);
  return raw;
}

/** The miner numbers components afresh, but leaves them where they stand. */
function nodeOfGiven({ components }: Document): (mined: Component) => string | undefined {
  const byStart = new Map(components.map(({ id, start }) => [start, id]));
  return ({ start }) => byStart.get(start);
}

/** Two propositions that one of `earlier` joins already get no second relation. */
function addRelations(
  map: XaifMap,
  { components, relations }: Document,
  nodeOf: (component: Component) => string | undefined,
  earlier: AifNode[],
): void {
  const nodes = new Map(components.map((component) => [component.id, nodeOf(component)]));
  const byId = new Map(earlier.map((node) => [node.id, node]));
  const points = (from: string, to: string): boolean | undefined =>
    byId.get(from)?.targets.some((link) => isRelation(link) && link.targets.some(({ id }) => id === to));
  for (const relation of relations) {
    const [from, to] = [nodes.get(relation.from), nodes.get(relation.to)];
    if (from === undefined || to === undefined || points(from, to) || points(to, from)) continue;
    const { type, confidence } = relation;
    const kind = kindOf(relation);
    map.addPath(from, map.addNode(kind, SCHEMES[kind].name, { type, confidence }), to);
  }
}

function inField<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof z.ZodError) {
      const [{ path, message }] = error.issues;
      const problem = `not xAIF (${[z.core.toDotPath(path), message].filter(Boolean).join(": ")})`;
      throw wrongField(FIELD, { problem, fix: "Send one map, as an oAMF module gives it." });
    }
    throw error instanceof ArgmineError ? new FieldError(FIELD, error, error.code) : error;
  }
}
