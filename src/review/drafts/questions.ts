// What became of the questions. A model may ask of one draft what it does not ask of the same words in the other, so
// only the writer's words can answer a question or raise a new one.
import type { Feedback } from "../../document/document.ts";
import { countBelow } from "../../document/offsets.ts";
import type { Run } from "./alignment.ts";
import { type Quote, quoteOf } from "./changes.ts";
import { isProse } from "./draft.ts";
import type { Part } from "./parts.ts";
import type { Revision, Side } from "./revision.ts";

/** Its span and quote are the later draft's, unless it was asked of the earlier alone. */
export interface Question extends Feedback {
  /** `withdrawn`: its words are gone, or a person's correction shows that it was wrong. */
  status: "answered" | "remains" | "new" | "withdrawn";
  askedOf: "earlier" | "later" | "both";
  /** The new sentence that answers it. */
  answer?: Quote;
}

/** By kind of question, the parts that can answer it. A kind of a later release takes any. */
const ANSWERS: Partial<Record<Feedback["kind"], { parts: Part[]; isOfWhole?: true }>> = {
  "no-thesis": { parts: ["position"], isOfWhole: true },
  "no-opposing-view": { parts: ["counterclaim", "rebuttal"], isOfWhole: true },
  "no-conclusion": { parts: ["concluding-statement"], isOfWhole: true },
  "unsupported-claim": { parts: ["evidence"] },
  "paragraph-without-claim": { parts: ["claim", "counterclaim", "rebuttal", "position"] },
  "unanswered-objection": { parts: ["rebuttal", "claim"] },
};

/** In an essay of one long paragraph, what is more sentences away than this is about something else. */
const NEAR = 5;

export function questionsIn({ earlier, later }: Revision): Question[] {
  const [old, now] = [askedOf(earlier, later), askedOf(later, earlier)];
  const [oldKeys, newKeys] = [old, now].map((all) => new Set(all.map(({ key }) => key)));
  const questions = old.flatMap((asked): Question[] => {
    const { feedback, key } = asked;
    if (newKeys.has(key)) return [];
    const { answer, isRefuted } = fateOf(asked, later);
    if (answer) return [{ ...feedback, status: "answered", askedOf: "earlier", answer }];
    return [
      { ...feedback, status: isRefuted || asked.near.length === 0 ? "withdrawn" : "remains", askedOf: "earlier" },
    ];
  });
  // A question is new where, with the drafts exchanged, it would have been answered or its words would be gone.
  for (const asked of now) {
    if (oldKeys.has(asked.key)) {
      questions.push({ ...asked.feedback, status: "remains", askedOf: "both" });
      continue;
    }
    const { answer, isRefuted } = fateOf(asked, earlier);
    const status = isRefuted ? "withdrawn" : answer || asked.near.length === 0 ? "new" : "remains";
    questions.push({ ...asked.feedback, status, askedOf: "later" });
  }
  return questions;
}

interface Asked {
  feedback: Feedback;
  /** It is the same in both drafts for the same question. */
  key: string;
  /** The other draft's sentences in which an answer may stand. There are none if the words in question are not there. */
  near: number[];
}

function askedOf(side: Side, other: Side): Asked[] {
  const ends = side.sentences.map(({ end }) => end);
  return (side.document.feedback ?? []).map((feedback) => {
    const { kind, start, end } = feedback;
    if (ANSWERS[kind]?.isOfWhole) return { feedback, key: kind, near: [...other.sentences.keys()] };
    const [first, last] = [countBelow(ends, start + 1), countBelow(ends, end)];
    const match = side.passages.slice(first, last + 1).find(Boolean)?.match;
    if (!match) return { feedback, key: `${kind} ${side.index} ${start}`, near: [] };
    return { feedback, key: `${kind} ${match[0].first}`, near: around(other, match[other.index]) };
  });
}

/** A run and the sentences after and before it: those of its paragraph, and a wholly new start of the next. */
function around({ sentences, passages }: Side, { first, last }: Run): number[] {
  const { paragraph } = sentences[last];
  const near: number[] = [];
  for (let at = first; at < Math.min(last + NEAR + 1, sentences.length); at++) {
    if (at > last && sentences[at].paragraph !== paragraph && passages[at]) break;
    near.push(at);
  }
  for (let at = first - 1; at >= Math.max(first - NEAR, 0) && sentences[at].paragraph === paragraph; at--)
    near.push(at);
  return near;
}

/** Why the other draft was not asked: it has words of its own that answer, or a person marked an answer in words that both have. */
function fateOf({ feedback, near }: Asked, other: Side): { answer?: Quote; isRefuted?: boolean } {
  const { document, sentences, passages, index, elementOf } = other;
  const parts = ANSWERS[feedback.kind]?.parts;
  let isRefuted = false;
  for (const at of near.filter((at) => isProse(sentences[at]))) {
    const [{ words }, passage] = [sentences[at], passages[at]];
    const fresh = words.filter((word) => passage?.own[index].includes(word) ?? true);
    const isNews = fresh.length > 0 && (!passage || passage.isRewritten || passage.saysMore[index]);
    const element = elementOf(isNews ? fresh : words);
    if (!element || (parts && !parts.includes(element.type))) continue;
    if (isNews) return { answer: quoteOf(document, [sentences[at]]) };
    isRefuted ||= element.corrected === true;
  }
  return { isRefuted };
}
