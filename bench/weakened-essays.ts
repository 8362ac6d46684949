// The corpus's essays nearly all have a thesis, and a claim with reasons in each paragraph. These copies lack one.
import type { Document, Span } from "../src/document/document.ts";
import { isThesis } from "../src/document/labels.ts";
import { overlap } from "../src/document/offsets.ts";
import { withoutSpans } from "../src/methods/one-pass/heads/graph/augmentation.ts";
import { type Essay, essayOf } from "../src/review/essay.ts";

/** The sentences that each weakening cuts. */
export const WEAKENINGS: Record<string, (essay: Essay) => Span[]> = {
  "thesis cut": ({ paragraphs, points }) => {
    const theses = points.map(({ component }) => component).filter(isThesis);
    return paragraphs.flatMap(({ sentences }) =>
      sentences.filter((one) => theses.some((thesis) => overlap(one, thesis))),
    );
  },
  "reasons cut": (essay) => aroundClaim(essay).at(0)?.others ?? [],
  "claim cut": (essay) => aroundClaim(essay).at(-1)?.own ?? [],
};

/** For each body paragraph with one claim, which is the writer's own: the claim's sentence, and the others. */
function aroundClaim({ paragraphs }: Essay): { own: Span[]; others: Span[] }[] {
  return paragraphs.flatMap(({ inBody, points, sentences }) => {
    const claims = points.filter(({ component }) => component.type !== "premise");
    if (!inBody || claims.length !== 1 || claims[0].opposing || isThesis(claims[0].component)) return [];
    const own = sentences.filter((sentence) => overlap(sentence, claims[0].component));
    return { own, others: sentences.filter((sentence) => !own.includes(sentence)) };
  });
}

export function weakened(document: Document, weakening: (essay: Essay) => Span[]): Document | undefined {
  const cuts = weakening(essayOf(document));
  return cuts.length > 0 ? withoutSpans(document, cuts) : undefined;
}
