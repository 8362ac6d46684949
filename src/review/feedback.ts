import type { Document, Feedback } from "../document/document.ts";
import { gapsIn } from "./gaps.ts";

type Kind = Feedback["kind"];

const QUESTIONS: Record<Kind, string> = {
  "no-thesis": "What do you most want your reader to believe? Could you say it in one sentence, near here?",
  "unsupported-claim": "What reason or example would help a reader to believe this?",
  "paragraph-without-claim": "What is the point of the paragraph that starts here? Could one sentence say it?",
  "no-opposing-view": "What might someone who disagrees with this say, and how would you reply?",
  "unanswered-objection": "This seems to speak against your view. How would you answer it?",
};

/**
 * A question is held back below these. They were chosen on the dev essays, with `bench/feedback.ts --sweep`. They look low
 * because a calibrated confidence also doubts a span's exact bounds, and a link's doubts both its ends.
 */
export const THRESHOLDS: Record<Kind, number> = {
  "no-thesis": 0.25,
  "unsupported-claim": 0.45,
  "paragraph-without-claim": 0.56,
  "no-opposing-view": 0.25,
  "unanswered-objection": 0.5,
};

/** Questions for an essay's writer, in text order. The graph may be mined, corrected or annotated. */
export function feedbackOn(document: Document): Feedback[] {
  return gapsIn(document)
    .filter(({ kind, sureness }) => sureness >= THRESHOLDS[kind])
    .map(({ kind, at }) => ({
      kind,
      question: QUESTIONS[kind],
      start: at.start,
      end: at.end,
      quote: document.text.slice(at.start, at.end),
      ...("id" in at && { component: at.id }),
    }));
}
