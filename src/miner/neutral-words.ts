// The words that a quote can lose and still say what its sentence says. Any word that is not here may deny, doubt or
// attribute, and is kept. So a gap in these lists makes a quote longer, and never makes it wrong.

/** The phrases are patterns, parted by commas. A space stands for any white space. */
function anyOf(list: string): string {
  const phrases = list.split(",").map((phrase) => phrase.trim().replace(/\s+/g, String.raw`\s+`));
  return String.raw`(?:${phrases.sort((a, b) => b.length - a.length).join("|")})(?![\p{L}\p{N}'’]|-\p{L})`;
}

/** They join two statements, and assert both. */
const CONJUNCTION = anyOf(`and, but, yet, so, so that, because, because of this, since, as, for, although, though,
  even though, while, whilst, whereas, (?:despite|in spite of) the fact that, due to the fact that, (?:and|but) also`);

const ORDINAL = "(?:first|second|third|fourth|last|next|final)";
const CONNECTIVE = anyOf(`however, nevertheless, nonetheless, still, even so, instead, rather, on the contrary,
  (?:in|by) contrast, on (?:the )?(?:one|other) hand, meanwhile, also, moreover, furthermore, besides, plus, additionally,
  in addition(?: to th(?:is|at))?, what(?: is|['’]s) more, apart from th(?:is|at), similarly, likewise, again, then,
  therefore, thus, hence, consequently, accordingly, as a (?:result|consequence), for th(?:is|at|ese|ose) reasons?,
  in th(?:is|at) (?:way|case), (?:un)?fortunately, further, by doing so, for (?:example|instance), in (?:fact|particular|other words), specifically, indeed,
  as a matter of fact, actually, of course, clearly, obviously, certainly, undoubtedly, admittedly, yes, well,
  (?:more|most) importantly, ${ORDINAL}(?:ly)?, ${ORDINAL} of all, first (?:off|and foremost), last\\x2c? but not least,
  in the ${ORDINAL} place, to (?:begin|start)(?: off)?(?: with)?, in (?:conclusion|summary|short|brief|sum|a nutshell),
  to (?:conclude|sum up|sum it up|summari[sz]e), all in all, overall, ultimately, after all`);

const FIRMLY = `(?:${anyOf(`strongly, firmly, really, truly, personally, honestly, totally, completely, fully, definitely,
  certainly, absolutely, also, still, do, would`)}\\s+)*`;
const THAT = String.raw`(?:\s+that\b)?`;

/** The writer's own plain assent. */
const ASSENT = [
  String.raw`(?:I|we)\s+${FIRMLY}${anyOf("think, believe, feel, agree, argue, say, conclude, maintain, know")}${THAT}`,
  String.raw`I(?:\s+am|['’]m)\s+${FIRMLY}${anyOf("convinced, sure, certain")}${THAT}`,
  anyOf(`personally, (?:in|from) my (?:own |personal )?(?:opinion|view|point of view|perspective), to my mind,
    as far as I am concerned`),
  anyOf("my (?:opinion|view|position) is, it is (?:clear|true|obvious|evident|undeniable), there is no doubt") + THAT,
].join("|");

/** They say what part the next statement has in the argument. */
const SIGNPOST =
  anyOf(`(?:this|that|which|it) (?:means|shows|proves|is why|is because), that['’]?s (?:why|because),
    (?:one|another|(?:the|my|a) (?:${ORDINAL}|main)) (?:reason|point|example) is(?: because)?`) + THAT;

const MARKS = String.raw`[\s,;:.!…"'“”‘’()\[\]*_•–—-]`;
const NEUTRAL = new RegExp(`${MARKS}+|${ASSENT}|${SIGNPOST}|${CONNECTIVE}|${CONJUNCTION}`, "iuy");
/** Without its comma a connective may be part of what follows: "Instead of", "Rather than". */
const OPENER = new RegExp(
  String.raw`[\s,;:–—]+|(?:${ASSENT}|${CONNECTIVE})\s*,|${anyOf("and, but, yet, because(?! of), although")}`,
  "iuy",
);
const OWN_CLAUSE = new RegExp(
  String.raw`(?:,|\bbut\b)\s*(?:(?:${CONJUNCTION}|${CONNECTIVE})[\s,]+)?(?:${ASSENT})\s*$`,
  "iu",
);
const JOINT = new RegExp(`^${MARKS}*(?:${CONJUNCTION}|${CONNECTIVE})`, "iu");
const REASONS = new RegExp(
  String.raw`^[\s,]*${anyOf(String.raw`because, for (?:\w+ )?(?:\w+ )?(?:\w+ )?reasons`)}`,
  "iu",
);

/** How far from the start of `words` the pattern matches, again and again. It never goes back, so its time is linear. */
function reachOf(pattern: RegExp, words: string): number {
  let reached = 0;
  for (pattern.lastIndex = 0; pattern.test(words); ) reached = pattern.lastIndex;
  return reached;
}

/** Whether these are only punctuation, connectives and the writer's own assent: "Therefore, I firmly believe that". */
export function isNeutral(words: string): boolean {
  return reachOf(NEUTRAL, words) === words.length;
}

/** The length of the connectives that these words open with: "However, " in "However, nobody believes". */
export function openerLength(words: string): number {
  return reachOf(OPENER, words);
}

/** Whether these words end by opening a clause in the writer's own voice: "Although many disagree, I believe that". */
export function endsInOwnVoice(words: string): boolean {
  return OWN_CLAUSE.test(words) && !/\b(?:if|unless)\b|["“]/i.test(words);
}

export function opensWithConnective(words: string): boolean {
  return JOINT.test(words);
}

/** "because it is cruel", "for three reasons" */
export function opensWithReasons(words: string): boolean {
  return REASONS.test(words);
}
