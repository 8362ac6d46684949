// Words that bear out a mined graph, or speak against it. They change how sure a gap is, and never make one.

/** The writer is arguing, and not telling a story or giving instructions. */
const ARGUING =
  /\b(?:should|must|ought|because|therefore|thus|hence|however|believe|opinion|convinced|argue|argument|agree|disagree|reason|benefit|advantage|important|better|conclusion|conclude|evidence|fair|unfair|wrong|admittedly|secondly|furthermore|moreover|consequently|for example|for instance|as a result|on the other hand)(?=s?\b)/gi;
const LEAST_ARGUING = 2;

const OWN_VIEW =
  /\b(?:I (?:\w+ly |do |would )?(?:believe|think|agree|disagree|argue|feel|support|prefer)|I am (?:\w+ )?(?:convinced|against|in favou?r)|my (?:\w+ )?(?:opinion|view|point of view|perspective|position)|this essay (?:will )?argues?)\b/i;

const OTHER_VIEW =
  /\b(?:(?:some|many|others?|most|they)(?: \w+)?(?: may| might| would| will| could)? (?:say|argue|claim|believe|think|feel|contend|object|worry)|opponents?|critics?|s[ck]eptics?|those (?:who are )?against|opposing|counter-?argument|admittedly|it is true that|to be fair)\b/i;

/** The writer grants a point to the other side. "Some people say" may as well bring in the writer's own. */
const CONCESSION =
  /\b(?:admittedly|I (?:must )?(?:admit|concede|acknowledge)|granted,|it is true that|to be fair|opponents|critics|those against)/i;

const TURN = /\b(?:however|but|yet|nevertheless|nonetheless|even so|on the other hand|in fact|in reality)\b/i;

export function argues(text: string): boolean {
  return new Set(unwrapped(text).toLowerCase().match(ARGUING)).size >= LEAST_ARGUING;
}

export function statesOwnView(text: string): boolean {
  return OWN_VIEW.test(unwrapped(text));
}

export function citesOtherView(text: string): boolean {
  return OTHER_VIEW.test(unwrapped(text));
}

export function concedes(text: string): boolean {
  return CONCESSION.test(unwrapped(text));
}

export function turns(text: string): boolean {
  return TURN.test(unwrapped(text));
}

function unwrapped(text: string): string {
  return text.replace(/\s+/g, " ");
}
