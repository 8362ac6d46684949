import { z } from "zod";
import type { Document, Span } from "../../document/document.ts";
import { countBelow } from "../../document/offsets.ts";
import { layOut } from "../../text/layout.ts";

/** The habits of a corpus, which its model keeps to. */
export const Profile = z.object({
  /** The types that links usually point at. */
  claimTypes: z.array(z.string()),
  /** Most texts have several paragraphs, so a span's paragraph is worth learning from. */
  paragraphs: z.boolean(),
  /** No link leaves its paragraph. */
  linksStayInParagraph: z.boolean(),
  /** No component points at two others. */
  oneParent: z.boolean(),
  /** The types of which every component points at something. */
  linkedTypes: z.array(z.string()),
});
export type Profile = z.infer<typeof Profile>;

/** A habit becomes a rule of decoding only when this many cases show no exception. */
const EVIDENCE = 200;
const SHIPPED_CLAIM_TYPES = ["claim", "major-claim"];

export function profileOf(documents: readonly Document[], types: readonly string[]): Profile {
  const paragraphs = documents.map(({ text }) => paragraphStarts(text));
  const components = documents.flatMap(({ components, relations }, index) => {
    const paragraphOf = ({ start }: Span): number => countBelow(paragraphs[index], start + 1);
    const byId = new Map(components.map((one) => [one.id, { ...one, parents: new Set<Span>(), pointedAt: false }]));
    for (const { from, to } of relations) {
      const target = byId.get(to);
      if (!target) continue;
      byId.get(from)?.parents.add(target);
      target.pointedAt = true;
    }
    return [...byId.values()].map(({ type, parents, pointedAt, ...span }) => {
      const leaves = [...parents].some((parent) => paragraphOf(parent) !== paragraphOf(span));
      return { type, parents: parents.size, pointedAt, leaves };
    });
  });
  const share = <T>(all: readonly T[], test: (one: T) => boolean): number => all.filter(test).length / all.length;
  const always = <T>(all: readonly T[], test: (one: T) => boolean): boolean =>
    all.length >= EVIDENCE && all.every(test);
  const ofType = (type: string): typeof components => components.filter((one) => one.type === type);
  const sources = components.filter((one) => one.parents > 0);
  const usual = share(components, (one) => one.pointedAt);
  const inParagraphs = share(paragraphs, (starts) => starts.length > 1) > 0.5;
  return {
    claimTypes: types.filter(
      (type) => SHIPPED_CLAIM_TYPES.includes(type) || share(ofType(type), (one) => one.pointedAt) > usual,
    ),
    paragraphs: inParagraphs,
    linksStayInParagraph: inParagraphs && always(sources, (one) => !one.leaves),
    oneParent: always(sources, (one) => one.parents === 1),
    linkedTypes: types.filter((type) => always(ofType(type), (one) => one.parents > 0)),
  };
}

function paragraphStarts(text: string): number[] {
  return layOut(text)
    .sentences.filter(({ paragraph }, index, all) => paragraph !== all[index - 1]?.paragraph)
    .map(({ start }) => start);
}
