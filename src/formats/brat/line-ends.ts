// brat reads an `.ann` through Python's codecs, whose lines end at each of the characters that `str.splitlines` knows.

const OTHERS = String.raw`\v\f\x1c-\x1e\x85\u2028\u2029`;

export const LINE_ENDS = new RegExp(String.raw`[\n\r${OTHERS}]+`, "g");
export const LINES = new RegExp(String.raw`[^\n\r${OTHERS}]+`, "g");

/** Such a character before an id or the end. Elsewhere it is part of a quote or a note, as tools other than brat write them. */
export const END_BEFORE_ID = new RegExp(String.raw`[${OTHERS}](?=(?:[TRAMEN#]\d\S{0,20}|\*)\t|$)`, "g");
