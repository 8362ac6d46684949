// Graphviz DOT and Mermaid draw the same picture: conclusions on top, and an arrow from each reason to what it is for.
import type { Document } from "../../document/document.ts";
import { isAgainst, isClaim } from "../../document/labels.ts";
import type { WriterOptions } from "../../io/writer.ts";
import { outlineOf, stepsOf } from "../../present/outline.ts";
import { printable, wrap } from "../../present/terminal.ts";
import { cautionsOf, findingOf, headingOf, linkOf, quoteOf, titleOf } from "../../present/wording.ts";

const BOX_WIDTH = 40;
const FILLS = { main: "#bcd7f5", claim: "#e0edfb", other: "#f5f5f5" };
const AGAINST = "#b3261e";

/** Mermaid's own `maxTextSize` and `maxEdges`, which a diagram cannot raise. */
const MERMAID_LIMITS = { characters: 50_000, edges: 500 };

/** One document's frame. Names are made here, so that they are distinct in a file and are no keyword. */
interface Panel {
  name: string;
  title: string;
  boxes: { name: string; lines: string[]; kind: keyof typeof FILLS }[];
  arrows: { from: string; to: string; label: string; against: boolean }[];
}

function panelOf(document: Document, number: number): Panel {
  const name = `d${number}`;
  const names = new Map(document.components.map(({ id }, index) => [id, `${name}c${index + 1}`]));
  const nameOf = (id: string): string => names.get(id) ?? name;
  const outline = outlineOf(document);
  const panel: Panel = { name, title: titleOf(document), boxes: [], arrows: [] };
  for (const { component, link, repeated } of stepsOf(outline)) {
    const from = nameOf(component.id);
    if (link) {
      const { relation } = link;
      panel.arrows.push({ from, to: nameOf(relation.to), label: linkOf(relation), against: isAgainst(relation) });
    }
    if (repeated) continue;
    const kind = component === outline.main ? "main" : isClaim(component) ? "claim" : "other";
    panel.boxes.push({ name: from, lines: [headingOf(component), quoteOf(component)], kind });
  }
  const notes = [...cautionsOf(document), findingOf(document) ?? []].flat();
  if (notes.length > 0) panel.boxes.push({ name: `${name}note`, lines: notes, kind: "other" });
  return panel;
}

/** https://graphviz.org/doc/info/lang.html */
export async function* writeDot(documents: AsyncIterable<Document>): AsyncGenerator<string> {
  const head = `digraph arguments {
  graph [rankdir=BT, fontname="Helvetica", labelloc=b, labeljust=l, color="#c0c0c0"];
  node [shape=box, style="rounded,filled", fontname="Helvetica", fontsize=11, margin="0.15,0.08"];
  edge [fontname="Helvetica", fontsize=10];
`;
  let count = 0;
  for await (const document of documents) {
    const { name, title, boxes, arrows } = panelOf(document, ++count);
    const statements = [
      `label=${dotLabel([title], 2 * BOX_WIDTH)}`,
      ...boxes.map(({ name, lines, kind }) => {
        const border = kind === "main" ? ", penwidth=2" : "";
        return `${name} [label=${dotLabel(lines, BOX_WIDTH)}, fillcolor="${FILLS[kind]}"${border}]`;
      }),
      ...arrows.map(({ from, to, label, against }) => {
        const look = against ? `, style=dashed, arrowhead=tee, color="${AGAINST}", fontcolor="${AGAINST}"` : "";
        return `${from} -> ${to} [label=${dotLabel([label], BOX_WIDTH)}${look}]`;
      }),
    ];
    const body = statements.map((statement) => `    ${statement};\n`).join("");
    yield `${count === 1 ? head : ""}  subgraph cluster_${name} {\n${body}  }\n`;
  }
  if (count > 0) yield "}\n";
}

/** Graphviz wraps nothing, reads HTML entities in any label, and may refuse one quoted string of over 16,384 bytes. */
function dotLabel(paragraphs: string[], width: number): string {
  const lines = paragraphs.flatMap((paragraph) => wrap(paragraph, width));
  const escaped = lines.map((line) => `${line.replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;")}\\l`);
  return `"${escaped.map((line, index) => (index % 40 === 39 ? `${line}" + "` : line)).join("")}"`;
}

/** https://mermaid.js.org/syntax/flowchart.html */
export async function* writeMermaid(
  documents: AsyncIterable<Document>,
  { notices }: WriterOptions,
): AsyncGenerator<string> {
  const head = `flowchart BT
  classDef main fill:${FILLS.main},color:#000,stroke-width:3px
  classDef claim fill:${FILLS.claim},color:#000
  classDef other fill:${FILLS.other},color:#000
`;
  const size = { characters: 0, edges: 0 };
  let count = 0;
  for await (const document of documents) {
    const { name, title, boxes, arrows } = panelOf(document, ++count);
    const statements = [
      "direction BT",
      ...boxes.map(({ name, lines, kind }) => `${name}(${mermaidLabel(lines)}):::${kind}`),
      ...arrows.map(
        ({ from, to, label, against }) => `${from} ${against ? "-.-x" : "-->"}|${mermaidLabel([label])}| ${to}`,
      ),
    ];
    const body = statements.map((statement) => `    ${statement}\n`).join("");
    const piece = `${count === 1 ? head : ""}  subgraph ${name} [${mermaidLabel([title])}]\n${body}  end\n`;
    size.characters += piece.length;
    size.edges += arrows.length;
    if (size.characters > MERMAID_LIMITS.characters || size.edges > MERMAID_LIMITS.edges) {
      const cure = "Give --out a folder for a diagram of each document, or use --format dot.";
      notices.add(document.id, `past the 50,000 characters or 500 links that Mermaid draws by default. ${cure}`);
    }
    yield piece;
  }
}

/**
 * Whatever could be syntax, HTML or Markdown becomes an entity code. So does the space of "direction TB", which the
 * parser sees even in quotes, and the two characters with which Mermaid marks those codes internally.
 */
function mermaidLabel(paragraphs: string[]): string {
  const special = /["#$%&*:;<>@[\\\]_`{|}~ﬂ¶]|(?<=direction)\s|^[-+]|(?<=^\d{1,9})[.)]/gu;
  const lines = paragraphs.map((text) =>
    printable(text)
      .trim()
      .replace(special, (mark) => `#${mark.codePointAt(0)};`),
  );
  return `"${lines.join("<br>") || " "}"`;
}
