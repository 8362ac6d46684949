// The Argument Interchange Format, in the JSON of AIFdb and in that of the OVA editor (xAIF). AIF has no place for
// component types, offsets or confidences. They go in fields named `argmine`, which other programs pass over.
import { byPosition, type Document, type Relation } from "../../document/document.ts";
import { isAgainst } from "../../document/labels.ts";
import { Series, Spool } from "../../io/spool.ts";
import type { WriterOptions } from "../../io/writer.ts";
import { outlineOf, stepsOf } from "../../present/outline.ts";
import { quoteOf } from "../../present/wording.ts";

/** For each kind of node between propositions: our type, and the name and number of OVA's default scheme. */
export const SCHEMES = {
  RA: { type: "support", name: "Default Inference", schemeID: "72" },
  CA: { type: "attack", name: "Default Conflict", schemeID: "71" },
  MA: { type: "rephrase", name: "Default Rephrase", schemeID: "144" },
  PA: { type: "preference", name: "Default Preference", schemeID: "161" },
};

export type SchemeKind = keyof typeof SCHEMES;

/** In OVA's pixels. A proposition's box is about 200 wide, and grows downwards with its text. */
const GRID = { margin: 150, column: 260, row: 320 };

interface Node {
  nodeID: string;
  text: string;
  type: "I" | SchemeKind;
  argmine: object;
}

interface Edge {
  edgeID: number;
  fromID: string;
  toID: string;
}

/** The documents of a file as one graph, in which each is an island. */
class Islands {
  readonly nodes = new Spool<Node>();
  readonly edges = new Spool<Edge>();
  readonly places = new Spool<{ nodeID: string; x: number; y: number }>();
  readonly html = new Spool<string>();
  /** What is left of each document without its graph. */
  readonly documents = new Spool<object>();
  #top = GRID.margin;

  add(document: Document, { notices }: WriterOptions): void {
    const { components: _components, relations: _relations, ...rest } = document;
    const placed = new Map<string, { nodeID: string; x: number; y: number }>();
    const used: number[] = [];
    const node = (type: Node["type"], text: string, kept: object, x: number, y: number) => {
      const nodeID = String(this.nodes.length + 1);
      this.nodes.push({ nodeID, text, type, argmine: { document: document.id, ...kept } });
      this.places.push({ nodeID, x, y });
      return { nodeID, x, y };
    };
    let column = 0;
    for (const { component, depth, repeated } of stepsOf(outlineOf(document))) {
      if (repeated) continue;
      // A first reason stands under its target, and each other one in a new column.
      if (used[depth] === column) column++;
      used[depth] = column;
      const { text: _text, ...kept } = component;
      const [x, y] = [GRID.margin + column * GRID.column, this.#top + depth * GRID.row];
      placed.set(component.id, node("I", quoteOf(component), kept, x, y));
    }
    for (const relation of document.relations) {
      const [from, to] = [placed.get(relation.from), placed.get(relation.to)];
      if (!from || !to) continue;
      const kind = kindOf(relation);
      const isOwn = relation.type !== SCHEMES[kind].type;
      if (isOwn)
        notices.add(document.id, `AIF has no relation "${relation.type}", so it is an ${kind} node of that name.`);
      const name = isOwn ? relation.type : String(relation.attributes?.Scheme ?? SCHEMES[kind].name);
      const { nodeID } = node(kind, name, relation, Math.round((3 * from.x + to.x) / 4), from.y - GRID.row / 4);
      this.edges.push({ edgeID: this.edges.length + 1, fromID: from.nodeID, toID: nodeID });
      this.edges.push({ edgeID: this.edges.length + 1, fromID: nodeID, toID: to.nodeID });
    }
    this.#top += used.length * GRID.row;
    this.html.push(htmlOf(document, (id) => placed.get(id)?.nodeID));
    this.documents.push(rest);
  }
}

export async function* writeAif(documents: AsyncIterable<Document>, options: WriterOptions): AsyncGenerator<string> {
  const set = await islandsOf(documents, options);
  if (set.documents.length === 0) return;
  const edges = set.edges.map((edge) => ({ ...edge, edgeID: String(edge.edgeID), formEdgeID: null }));
  yield* piecesOf({ nodes: set.nodes, edges, locutions: [], argmine: { version: 1, documents: set.documents } });
}

export async function* writeXaif(documents: AsyncIterable<Document>, options: WriterOptions): AsyncGenerator<string> {
  const { nodes, edges, places, html, documents: kept } = await islandsOf(documents, options);
  if (kept.length === 0) return;
  const schemefulfillments = nodes.flatMap(({ nodeID, type, text }) =>
    type !== "I" && text === SCHEMES[type].name ? [{ nodeID, schemeID: SCHEMES[type].schemeID }] : [],
  );
  const unused = { participants: [], locutions: [], descriptorfulfillments: [], cqdescriptorfulfillments: [] };
  yield* piecesOf({
    AIF: { nodes, edges, schemefulfillments, ...unused },
    text: new Joined(html, "<br><br>"),
    // OVA draws only what this block lists as visible.
    OVA: {
      firstname: "argmine",
      surname: "",
      url: "",
      nodes: places.map((place) => ({ ...place, visible: true, timestamp: "" })),
      edges: edges.map(({ fromID, toID }) => ({ fromID, toID, visible: true })),
    },
    argmine: { version: 1, documents: kept },
  });
}

async function islandsOf(documents: AsyncIterable<Document>, options: WriterOptions): Promise<Islands> {
  const set = new Islands();
  for await (const document of documents) set.add(document, options);
  return set;
}

export function kindOf(relation: Pick<Relation, "type">): SchemeKind {
  if (relation.type === SCHEMES.MA.type) return "MA";
  if (relation.type === SCHEMES.PA.type) return "PA";
  return isAgainst(relation) ? "CA" : "RA";
}

/** The text with each component highlighted, as OVA marks the passage that a node was made from. */
function htmlOf({ text, components }: Document, nodeOf: (id: string) => string | undefined): string {
  const escaped = (start: number, end?: number): string =>
    text
      .slice(start, end)
      .replaceAll("&", "&amp;")
      .replaceAll("<", "&lt;")
      .replaceAll(">", "&gt;")
      .replace(/\r\n?|\n/g, "<br>");
  let html = "";
  let done = 0;
  for (const { id, start, end } of components.toSorted(byPosition)) {
    if (start < done) continue;
    html += `${escaped(done, start)}<span class="highlighted" id="node${nodeOf(id)}">${escaped(start, end)}</span>`;
    done = end;
  }
  return html + escaped(done);
}

/** One string, which is written part by part. */
class Joined {
  readonly #parts: Iterable<string>;
  readonly #separator: string;

  constructor(parts: Iterable<string>, separator: string) {
    this.#parts = parts;
    this.#separator = separator;
  }

  *json(): Generator<string> {
    let index = 0;
    yield '"';
    for (const part of this.#parts) yield JSON.stringify(index++ > 0 ? this.#separator + part : part).slice(1, -1);
    yield '"';
  }
}

/** JSON with an item of a list on each line, in pieces, as the whole may be longer than a string can be. */
function* piecesOf(value: unknown, indent = ""): Generator<string> {
  const inner = `\n${indent}  `;
  if (value instanceof Joined) yield* value.json();
  else if (value instanceof Series) {
    let count = 0;
    for (const item of value) yield `${count++ > 0 ? "," : "["}${inner}${JSON.stringify(item)}`;
    yield count > 0 ? `\n${indent}]` : "[]";
  } else if (value instanceof Object && !Array.isArray(value)) {
    for (const [index, [key, child]] of Object.entries(value).entries()) {
      yield `${index > 0 ? "," : "{"}${inner}"${key}": `;
      yield* piecesOf(child, `${indent}  `);
    }
    yield indent === "" ? "\n}\n" : `\n${indent}}`;
  } else yield JSON.stringify(value);
}
