import { byPosition, type Document, type Span, totalInvalidAnswers } from "../document/document.ts";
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
    parts.push(moved(part, start, earlier));
    earlier += part.components.length;
  }
  return {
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

function moved(part: Prediction, offset: number, earlier: number): Prediction {
  const renamed = (id: string): string => `C${Number(id.slice(1)) + earlier}`;
  const withPath = <T extends { generatedPath?: string[] }>(item: T): T =>
    item.generatedPath ? { ...item, generatedPath: item.generatedPath.map(renamed) } : item;
  return {
    ...part,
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
