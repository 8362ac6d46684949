/** What a record says that bears on a retraction. */
export interface RetractionSigns {
  /** A field that is there for the purpose says that the study was retracted. */
  isRetracted?: boolean;
  /** Such a field says that this record is the notice of another's retraction. */
  isNotice?: boolean;
  /** Notes, keywords and comments, where databases without such a field say it. */
  notes?: string[];
}

/** "Tombstone" is the word of Embase and Scopus. */
const RETRACTED_TYPE = /^(?:retracted(?: (?:publication|article|paper))?|tombstone)$/i;
const NOTICE_TYPE = /^(?:retraction\b(?!.*as topic)|erratum$|published erratum$|expression.of.concern$)/i;

const RETRACTED_TITLE =
  /^\W{0,3}retracted(?: (?:article|paper|chapter|publication))?(?: ?[:\])]| [-–—] )|[[(]retracted(?: article\b|[\])]| in\b)/i;
const NOTICE_TITLE =
  /^\W{0,3}(?:(?:notice|statement) of retraction|retraction(?: (?:note|notice|statement)\b| to\b| for\b| ?[:\]]|\.?$| of ?[:"“‘']))|\(retraction of vol/i;

/** It is an item of a list or the start of a sentence, and not just a word: studies are also written about retractions. */
const RETRACTED_NOTE =
  /(?:^|[\r\n;|,.:] ?)(?:retracted (?:publication|article) ?(?:$|[\r\n;|,.])|retraction in ?:|this (?:article|paper|study|publication|item) (?:has been|was) retracted)|^retracted\.?$/i;

/** Whether a record is of a retracted study. A retraction's notice is none, though it may be titled as one. */
export function isRetracted(signs: RetractionSigns, types: readonly string[], title = "", abstract = ""): boolean {
  if (types.some((type) => RETRACTED_TYPE.test(type))) return true;
  if (signs.isNotice || NOTICE_TITLE.test(title) || types.some((type) => NOTICE_TYPE.test(type))) return false;
  const notes = [...(signs.notes ?? []), abstract.slice(0, 60)];
  return Boolean(signs.isRetracted) || RETRACTED_TITLE.test(title) || notes.some((note) => RETRACTED_NOTE.test(note));
}
