import type { Document, Sentence } from "../../../../document/document.ts";
import { argmax } from "../../../../tensor/value.ts";
import { ROLES, roleOfHeading } from "../../../../text/heading-roles.ts";

type Text = Pick<Document, "text" | "sentences" | "headings">;

/**
 * The sentences with their roles. `evidence` has log probabilities over `labels`. A role that a sentence has already
 * stays, and one that its heading settles has no confidence, since it is the authors' word and no estimate.
 */
export function chooseRoles(
  text: Text,
  evidence: ReadonlyMap<Sentence | undefined, Float32Array>,
  labels: readonly string[],
): Sentence[] {
  const allowed = ROLES.every((role) => labels.includes(role)) ? rolesByHeading(text) : [];
  return text.sentences.map((sentence, index) => {
    const scores = evidence.get(sentence);
    const choices = allowed[index] ?? labels;
    if (sentence.role !== undefined || !scores) return sentence;
    if (choices.length === 1 && allowed[index]) return { ...sentence, role: choices[0] };
    const chances = choices.map((role) => Math.exp(scores[labels.indexOf(role)]));
    const best = argmax(chances);
    const confidence = chances[best] / (chances.reduce((all, chance) => all + chance) || 1);
    return { ...sentence, role: choices[best], confidence };
  });
}

/** For each sentence, the roles that the headings above it leave open, if they tell anything. */
function rolesByHeading({ text, sentences, headings = [] }: Text): (string[] | undefined)[] {
  // A section has each role of its headings: both "Results: Primary outcome:" and a title may name two.
  const sections: { ranks: number[]; sentences: number }[] = [];
  let next = 0;
  for (const sentence of sentences) {
    const first = next;
    while (next < headings.length && headings[next].start < sentence.start) next++;
    if (next > first || sections.length === 0) {
      const named = headings.slice(first, next).map(({ start, end }) => roleOfHeading(text.slice(start, end)));
      sections.push({ ranks: [...ROLES.keys()].filter((rank) => named.includes(ROLES[rank])), sentences: 0 });
    }
    sections[sections.length - 1].sentences++;
  }

  // One heading alone may be a title that happens to have such a word.
  const telling = sections.filter(({ ranks }) => ranks.length > 0);
  if (telling.length < 2) return [];
  let reached = 0;
  return sections.flatMap((section) => {
    // A heading that goes back, as "Primary outcome:" does among the results, tells nothing.
    const ranks = section.ranks.filter((rank) => rank >= reached);
    reached = ranks[0] ?? reached;
    // After the last heading the abstract may go on to roles that have none.
    const open = section === telling.at(-1) ? ROLES.slice(reached) : ranks.map((rank) => ROLES[rank]);
    return Array.from({ length: section.sentences }, () => (ranks.length > 0 ? open : undefined));
  });
}
