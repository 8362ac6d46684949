import type { Component, Relation } from "../../document/document.ts";
import { badInput } from "../../errors.ts";
import { stemOf } from "../../io/ids.ts";
import type { InputFile } from "../../io/input-file.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import { sentenceDocument } from "../sentences/labelled.ts";
import { type Element, findAll } from "./elements.ts";
import { streamRecords } from "./stream.ts";

const TYPES = new Map([
  ["sup", "support"],
  ["exa", "support"],
  ["reb", "attack"],
  ["und", "attack"],
]);

export async function* readMicrotexts(file: InputFile, { notices }: ReaderOptions): AsyncGenerator<Outcome> {
  for await (const graph of streamRecords(file.path, file.text(notices), (name) => name === "arggraph")) {
    yield graph instanceof Error ? graph : microtext(graph, file.path);
  }
}

/**
 * An argumentative microtext, with its graph made one of links between components: an
 * undercutter attacks the source of the link that it undercuts, and a linked premise shares its partner's link.
 */
function microtext(graph: Element, path: string): Outcome {
  const units = findAll(graph, "edu")
    .map(({ attributes, children }) => ({
      id: attributes.id,
      text: children.filter((text) => typeof text === "string").join(""),
    }))
    .filter(({ text }) => text.trim() !== "");
  const document = sentenceDocument({
    id: graph.attributes.id || stemOf(path),
    meta: { source: path },
    sentences: units,
  });
  const edges = findAll(graph, "edge").map(({ attributes: { id = "", src = "", trg = "", type = "" } }) => ({
    id,
    src,
    trg,
    type,
  }));
  const links = new Map(edges.filter(({ type }) => type !== "seg").map((edge) => [edge.id, edge]));
  const owners = new Map(edges.filter(({ type }) => type === "seg").map(({ src, trg }) => [src, trg]));
  const sources = new Set(Array.from(links.values(), ({ src }) => src));

  const components = new Map<string, Component>();
  for (const [index, { start: own, end }] of document.sentences.entries()) {
    const owner = owners.get(units[index].id ?? "");
    // Units that argue only together reach their component through a joint.
    const id = owner && (owners.get(owner) ?? owner);
    const earlier = id ? components.get(id) : undefined;
    // A component that is said again further on keeps its first place.
    if (!id || (earlier && earlier.end + 1 < own)) continue;
    const start = earlier?.start ?? own;
    components.set(id, {
      id,
      start,
      end,
      text: document.text.slice(start, end),
      type: sources.has(id) ? "premise" : "claim",
    });
  }

  const relations: Relation[] = [];
  for (const edge of links.values()) {
    let link = edge;
    for (let step = 0; link.type === "add" && step < links.size; step++) link = links.get(link.trg) ?? link;
    const [to, type] = [links.get(link.trg)?.src ?? link.trg, TYPES.get(link.type)];
    if (!type || !components.has(edge.src) || !components.has(to))
      return badInput(path, `the edge ${edge.id} does not join two units of the text`, "Mend it, or remove it.");
    relations.push({ from: edge.src, to, type });
  }
  return { ...document, sentences: [], components: [...components.values()], relations };
}
