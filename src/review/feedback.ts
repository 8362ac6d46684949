import type { Document, Feedback } from "../document/document.ts";
import type { Gap } from "./gap.ts";
import { gapsIn } from "./gaps.ts";

type Kind = Feedback["kind"];

const QUESTIONS: Record<Kind, string> = {
  "no-thesis": "What do you most want your reader to believe? Could you say it in one sentence, near here?",
  "unsupported-claim": "What reason or example would help a reader to believe this?",
  "paragraph-without-claim": "What is the point of the paragraph that starts here? Could one sentence say it?",
  "no-opposing-view": "What might someone who disagrees with this say, and how would you reply?",
  "unanswered-objection": "This seems to speak against your view. How would you answer it?",
  "no-conclusion": "The essay seems to stop here. What should your reader take away from it?",
};

/**
 * A mined essay's question is held back below these, which were chosen on dev essays with `bench/feedback.ts --sweep`. At
 * 1, no model is sure enough: the question is asked only of what a person annotated or corrected.
 */
const THRESHOLDS: Record<"elements" | "graph", Record<Kind, number>> = {
  elements: {
    "no-thesis": 1,
    "unsupported-claim": 1,
    "paragraph-without-claim": 1,
    "no-opposing-view": 0.88,
    "unanswered-objection": 1,
    "no-conclusion": 1,
  },
  // These look low because a calibrated confidence also doubts a span's exact bounds, and a link's doubts both its ends.
  graph: {
    "no-thesis": 0.25,
    "unsupported-claim": 0.45,
    "paragraph-without-claim": 0.56,
    "no-opposing-view": 0.25,
    "unanswered-objection": 0.5,
    "no-conclusion": 1,
  },
};

export function thresholdsFor({ discourse }: Pick<Document, "discourse">): Record<Kind, number> {
  return THRESHOLDS[discourse ? "elements" : "graph"];
}

/**
 * Questions for an essay's writer, in text order. The graph may be mined, corrected or annotated. `uncorrected` is the
 * document before a person's edits, which is the only trace of what they deleted.
 */
export function feedbackOn(document: Document, uncorrected?: Document): Feedback[] {
  const isSettled = settledByPerson(document, uncorrected);
  const thresholds = thresholdsFor(document);
  return gapsIn(document)
    .filter((gap) => gap.sureness >= thresholds[gap.kind] || isSettled(gap))
    .map(({ kind, at }) => ({
      kind,
      question: QUESTIONS[kind],
      start: at.start,
      end: at.end,
      quote: document.text.slice(at.start, at.end),
      ...("id" in at && { component: at.id }),
    }));
}

/**
 * A person's correction wins over thresholds, which only allow for a model's mistakes. So a gap is certain
 * if it is at a point that they made, changed or linked, or if their edits opened it. Nor does an edit take back a
 * question unless it closes the gap.
 */
function settledByPerson({ components, relations }: Document, uncorrected?: Document): (gap: Gap) => boolean {
  const touched = new Set([
    ...components.flatMap(({ id, corrected }) => (corrected ? id : [])),
    ...relations.flatMap(({ from, corrected }) => (corrected ? from : [])),
  ]);
  const keyOf = ({ kind, at }: Gap): string => `${kind} ${"id" in at ? at.id : at.start}`;
  const asked = new Set(uncorrected?.feedback?.map(({ kind, component, start }) => `${kind} ${component ?? start}`));
  const before = uncorrected && new Set(gapsIn(uncorrected).map(keyOf));
  return (gap) =>
    ("id" in gap.at && touched.has(gap.at.id)) ||
    asked.has(keyOf(gap)) ||
    (before !== undefined && !before.has(keyOf(gap)));
}
