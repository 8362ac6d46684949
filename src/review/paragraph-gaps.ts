// What one paragraph lacks: a claim for its evidence, or evidence for its claim.
import type { Document } from "../document/document.ts";
import { isThesis } from "../document/labels.ts";
import { countBelow, wordCount } from "../document/offsets.ts";
import type { Point } from "../document/sides.ts";
import type { Essay, Paragraph } from "./essay.ts";
import { type Gap, isClaim, least, sureOfType } from "./gap.ts";

/** A shorter paragraph is a bridge between two others. */
const WORDS_OF_A_PARAGRAPH = 25;
/** A sentence of this many words in which a model found nothing may hold what it missed. */
const WORDS_OF_A_POINT = 6;

export function paragraphGaps(document: Document, { paragraphs }: Essay): Gap[] {
  const body = paragraphs.filter(({ inBody }) => inBody);
  // An annotator has missed nothing.
  const sureOfAll = (paragraph: Paragraph): number =>
    document.model && hasUnreadSentence(document.text, paragraph) ? 0 : least(paragraph.points, sureOfType);
  return [
    ...body.flatMap((paragraph) => withoutClaim(paragraph, sureOfAll(paragraph))),
    // The opening announces claims and the close sums them up. Their reasons are in the body.
    ...(body.length > 0 ? body : paragraphs).flatMap((paragraph) => unsupportedClaims(paragraph, sureOfAll(paragraph))),
  ];
}

/** Evidence that backs no claim. A reply to an objection makes a point of its own. */
function withoutClaim({ sentences, words, points }: Paragraph, sureness: number): Gap[] {
  const makesPoint = (point: Point): boolean =>
    isClaim(point) || isThesis(point.component) || point.link?.type === "attack";
  if (words < WORDS_OF_A_PARAGRAPH || points.length === 0 || points.some(makesPoint)) return [];
  return [{ kind: "paragraph-without-claim", at: sentences[0], sureness }];
}

/**
 * A model is seldom right that a claim has no share in the reasons of its paragraph. So a mined claim is asked about only
 * where it stands alone, or among claims.
 */
function unsupportedClaims({ points, inBody }: Paragraph, sureOfAll: number): Gap[] {
  const sureness = points.every(isClaim) ? sureOfAll : 0;
  return points.flatMap((point, i): Gap[] => {
    const { component, opposing, children, link } = point;
    // A claim that is attacked, and on no known side, may be the other side's.
    if (!isClaim(point) || opposing || children.some((child) => !child.opposing || !link)) return [];
    // In an essay of one paragraph, a claim beside the thesis announces or sums up.
    if (!inBody && [points[i - 1], points[i + 1]].some((other) => other && isThesis(other.component))) return [];
    return [{ kind: "unsupported-claim", at: component, sureness: component.confidence === undefined ? 1 : sureness }];
  });
}

function hasUnreadSentence(text: string, { sentences, points }: Paragraph): boolean {
  const starts = points.map(({ component }) => component.start);
  return sentences.some(({ start, end }) => {
    const isRead = points[countBelow(starts, end) - 1]?.component.end > start;
    return !isRead && wordCount(text, { start, end }) >= WORDS_OF_A_POINT;
  });
}
