/** A set of the words in a list parted by white space. */
export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** Words that need another word after them, so no sentence or title ends on one. */
export const LINKING_WORDS = wordSet(`
  a an the of in on at to by for from with within without into between among and or nor but than as that which whose
  versus vs per via is are was were their its our see using including`);

/** Words that often open a sentence and are hardly ever part of a name. */
export const OPENING_WORDS = wordSet(`
  the this these those there it its we our they their he she you my in on at for to of by with from as after before
  during among if when while although though because since however moreover furthermore therefore thus hence also but
  yet so no not all both each most many some such one two three four five only overall here what how why nowadays
  patients participants subjects results data treatment compared mean median`);

/** A helping verb: the mark of a statement, as against a name or a list. */
export const AUXILIARY =
  /\b(?:is|are|was|were|has|have|had|should|must|can|cannot|could|may|might|will|would|do|does|did)\b/;

/** Words by which a writer gives a reason or a view. */
export const REASONING = /\b(?:because|therefore|thus|hence|consequently|I (?:think|believe))\b|, (?:so|since) /i;
