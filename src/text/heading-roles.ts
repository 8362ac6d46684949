import { kindOfWord } from "./label-words.ts";
import { wordSet } from "./words.ts";

/** In the order in which an abstract takes them. */
export const ROLES = ["background", "method", "result", "conclusion"];

/** Words, in the singular, that name a role wherever in a heading they stand. */
const FIRM = [
  "background introduction objective aim purpose context rationale goal hypothesis hypotheses motivation",
  "method methodology design setting participant material",
  "result finding",
  "conclusion discussion interpretation implication recommendation",
].map(wordSet);

/** Words that count only without a firm one: "Importance" is background, but not "Conclusions and importance". */
const WEAK = [
  "importance problem question",
  `patient subject population sample animal intervention exposure procedure protocol approach measure measurement
   outcome endpoint variable analysis analyses statistic randomization randomisation eligibility criteria selection
   extraction source search acquisition`,
  "synthesis observation",
  "significance relevance limitation",
].map(wordSet);

const LONGEST_HEADING = 8;

/**
 * The role of the sentences under a heading of a structured abstract, or `other` under a notice such as "Funding". A
 * heading that spans two roles, as "Methods and results" does, has none.
 */
export function roleOfHeading(heading: string): string | undefined {
  const words = heading.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
  if (words.length > LONGEST_HEADING) return undefined;
  if (words.some((word) => kindOfWord(word)?.startsWith("notice")) || /^key ?words?\b/i.test(heading)) return "other";
  const [firm, weak] = [FIRM, WEAK].map((sets) =>
    ROLES.filter((_, role) => words.some((word) => sets[role].has(word) || sets[role].has(word.replace(/s$/, "")))),
  );
  const roles = firm.length > 0 ? firm : weak;
  return roles.length === 1 ? roles[0] : undefined;
}
