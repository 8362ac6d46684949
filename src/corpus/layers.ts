// brat and CoNLL have one kind of span, which is read as the argument's components. `LAYER=PATH` says that it is another.
import type { Component, Document, LayerSpan } from "../document/document.ts";
import { LAYER_NAME } from "../document/schema.ts";
import { look } from "../io/find-files.ts";
import { type CorpusOptions, readCorpus } from "./corpus.ts";

/** The corpus at a path or, for `LAYER=PATH`, that corpus with its spans, links and attributes as the layer `LAYER`. */
export async function readLayerOrCorpus(argument: string, options: CorpusOptions): Promise<Document[]> {
  const [, layer = "", path = ""] = /^([^=]*)=(.+)$/s.exec(argument) ?? [];
  const isPath = !LAYER_NAME.test(layer) || (await look(argument.replace(/#\w+$/, "")));
  return isPath ? readCorpus(argument, options) : asLayer(await readCorpus(path, options), layer);
}

export function asLayer(documents: readonly Document[], name: string): Document[] {
  const hasLinks = documents.some(({ relations }) => relations.length > 0);
  // brat marks a switch only where it is on. On the other spans of those types it is off.
  const switches = new Map<string, Record<string, string>>();
  for (const { type, attributes = {} } of documents.flatMap(({ components }) => components)) {
    for (const [key, value] of Object.entries(attributes))
      if (value === true) switches.set(type, { ...switches.get(type), [key]: "false" });
  }
  const spanOf = ({ id, start, end, type, label = type, attributes }: Component): LayerSpan => {
    const labels = Object.entries({ ...switches.get(type), ...attributes }).filter(([key]) => LAYER_NAME.test(key));
    const named = Object.fromEntries(labels.map(([key, value]) => [key, String(value)]));
    return { id, start, end, type: label, ...(labels.length > 0 && { labels: named }) };
  };
  return documents.map(({ main: _main, standoff: _standoff, components, relations, ...document }) => {
    const links = relations.map(({ from, to, type, label = type }) => ({ from, to, type: label }));
    const layer = { spans: components.map(spanOf), ...(hasLinks && { links }) };
    return { ...document, components: [], relations: [], layers: { ...document.layers, [name]: layer } };
  });
}
