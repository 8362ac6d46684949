import type { Document, Span } from "../document/document.ts";
import type { Prediction } from "../methods/method.ts";

/** Mines each of a paper's sections by itself, and joins the graphs. Ids run on from one section to the next. */
export async function bySection(
  document: Document,
  sections: readonly Span[],
  mine: (section: Document) => Promise<Prediction>,
): Promise<Prediction> {
  const parts: Prediction[] = [];
  let earlier = 0;
  for (const { start, end } of sections) {
    const part = await mine({ ...document, text: document.text.slice(start, end) });
    parts.push(moved(part, start, earlier));
    earlier += part.components.length;
  }
  const invalid = parts.flatMap(({ invalidAnswers }) => invalidAnswers ?? []);
  return {
    sentences: parts.flatMap(({ sentences }) => sentences),
    headings: parts.flatMap(({ headings }) => headings ?? []),
    components: parts.flatMap(({ components }) => components),
    relations: parts.flatMap(({ relations }) => relations),
    ...(invalid.length > 0 && { invalidAnswers: invalid.reduce((all, count) => all + count) }),
  };
}

function moved(part: Prediction, offset: number, earlier: number): Prediction {
  const shifted = <S extends Span>(span: S): S => ({ ...span, start: span.start + offset, end: span.end + offset });
  const renamed = (id: string): string => `C${Number(id.slice(1)) + earlier}`;
  const withPath = <T extends { generatedPath?: string[] }>(item: T): T =>
    item.generatedPath ? { ...item, generatedPath: item.generatedPath.map(renamed) } : item;
  return {
    ...part,
    sentences: part.sentences.map(shifted),
    headings: part.headings?.map(shifted),
    components: part.components.map(({ generatedAnswer: answer, generatedGraph: graph, ...component }) => ({
      ...withPath(shifted(component)),
      id: renamed(component.id),
      ...(answer && { generatedAnswer: answer.map(renamed) }),
      ...(graph && { generatedGraph: { ...graph, groups: graph.groups.map((group) => group.map(renamed)) } }),
    })),
    relations: part.relations.map((link) => ({ ...withPath(link), from: renamed(link.from), to: renamed(link.to) })),
  };
}
