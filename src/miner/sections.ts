import { byPosition, type Document, type Layer, type Span, totalInvalidAnswers } from "../document/document.ts";
import { countBelow } from "../document/offsets.ts";
import type { Prediction } from "../methods/method.ts";

/** Mines each of a paper's sections by itself, and joins the graphs. Ids run on from one section to the next. */
export async function bySection(
  document: Document,
  sections: readonly Span[],
  mine: (section: Document) => Promise<Prediction>,
): Promise<Prediction> {
  const headings = document.headings?.toSorted(byPosition) ?? [];
  const starts = headings.map(({ start }) => start);
  const parts: Prediction[] = [];
  let earlier = 0;
  for (const { start, end } of sections) {
    const own = headings.slice(countBelow(starts, start), countBelow(starts, end));
    const part = await mine({
      ...document,
      text: document.text.slice(start, end),
      headings: own.map((span) => shifted(span, -start)),
    });
    parts.push(moved(part, start, earlier, `${parts.length + 1}.`));
    earlier += part.components.length;
  }
  const layers: Record<string, Layer> = {};
  for (const [name, { spans, links }] of parts.flatMap((part) => Object.entries(part.layers ?? {}))) {
    layers[name] ??= { spans: [], ...(links && { links: [] }) };
    layers[name].spans.push(...spans);
    layers[name].links?.push(...(links ?? []));
  }
  // A paper's labels are those of its first section, which is its abstract.
  const { labels, confidences, discourse } = parts.at(0) ?? {};
  return {
    ...(labels && { labels, confidences }),
    ...(discourse && { discourse: parts.flatMap((part) => part.discourse ?? []) }),
    ...(Object.keys(layers).length > 0 && { layers }),
    paragraphs: parts.flatMap(({ paragraphs }) => paragraphs ?? []),
    sentences: parts.flatMap(({ sentences }) => sentences),
    headings: parts.flatMap(({ headings }) => headings ?? []),
    components: parts.flatMap(({ components }) => components),
    relations: parts.flatMap(({ relations }) => relations),
    ...totalInvalidAnswers(parts),
  };
}

function shifted<S extends Span>(span: S, offset: number): S {
  return { ...span, start: span.start + offset, end: span.end + offset };
}

function moved(part: Prediction, offset: number, earlier: number, section: string): Prediction {
  const renamed = (id: string): string => `C${Number(id.slice(1)) + earlier}`;
  const withPath = <T extends { generatedPath?: string[] }>(item: T): T =>
    item.generatedPath ? { ...item, generatedPath: item.generatedPath.map(renamed) } : item;
  const layers = Object.entries(part.layers ?? {}).map(([name, { spans, links }]): [string, Layer] => [
    name,
    {
      spans: spans.map((span) => ({ ...shifted(span, offset), id: section + span.id })),
      links: links?.map((link) => ({ ...link, from: section + link.from, to: section + link.to })),
    },
  ]);
  return {
    ...part,
    layers: Object.fromEntries(layers),
    paragraphs: part.paragraphs?.map((span) => shifted(span, offset)),
    discourse: part.discourse?.map((span) => shifted(span, offset)),
    sentences: part.sentences.map((span) => shifted(span, offset)),
    headings: part.headings?.map((span) => shifted(span, offset)),
    components: part.components.map(({ generatedAnswer: answer, generatedGraph: graph, ...component }) => ({
      ...withPath(shifted(component, offset)),
      id: renamed(component.id),
      ...(answer && { generatedAnswer: answer.map(renamed) }),
      ...(graph && { generatedGraph: { ...graph, groups: graph.groups.map((group) => group.map(renamed)) } }),
    })),
    relations: part.relations.map((link) => ({ ...withPath(link), from: renamed(link.from), to: renamed(link.to) })),
  };
}
