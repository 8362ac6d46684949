import { splitSentences } from "../../text/sentences.ts";
import { keyOf, layoutOf } from "../records/columns.ts";

/** The usual headers of each field of a table of sentences, best first, as `keyOf` writes them. */
const HEADERS = {
  text: "sentence sentences sentencetext senttext sent satz oración text",
  label: `label labels role roles goldlabel sentencelabel sentencerole sentencetype annotation class category tag
    move target gold code type`,
  document: `document documentid doc docid abstractid paperid articleid essayid textid studyid study pmid pubmedid doi
    documentnumber documentno docnumber docno abstractnumber abstractno documentname docname filename file paper article
    essay abstract title id`,
  position: `position sentenceposition sentenceindex sentenceidx sentencenumber sentenceno sentencenum sentenceid sentid
    sentidx sentno sentnum linenumber order pos`,
  split: "split set partition subset",
};

/** Which column holds each field. */
export type SentenceColumns = { text: number } & Partial<Record<keyof typeof HEADERS, number>>;

const RANKED = Object.entries(HEADERS).map(([field, names]) => ({ field, names: names.split(/\s+/) }));

/** The columns, if the headers name a sentence, or a text and its label. */
export function sentenceColumns(headers: readonly string[]): SentenceColumns | undefined {
  // "Label (background, method or result)" is a label.
  const keys = headers.map((header) => keyOf(header.slice(0, 200).replace(/[([].*/s, "")));
  const found: Partial<SentenceColumns> = Object.fromEntries(
    RANKED.map(({ field, names }) => [field, names.map((name) => keys.indexOf(name)).find((index) => index >= 0)]),
  );
  const { text } = found;
  if (text === undefined) return undefined;
  const alike = keys.flatMap((key, index) =>
    /^(?:label|role).{1,20}$|^.{1,20}(?:label|role)$/.test(key) ? index : [],
  );
  const label = found.label ?? (alike.length === 1 ? alike[0] : undefined);
  const hasAbstract = (layoutOf([...headers]).abstract ?? text) !== text;
  const isRecords = keys[text] === "text" ? label === undefined || hasAbstract : label === undefined && hasAbstract;
  return isRecords ? undefined : { ...found, text, label };
}

/** "Text" and "label" could as well head essays and their marks, so then the rows decide. */
export function holdsSentences(headers: readonly string[], rows: readonly (readonly string[])[]): boolean {
  const columns = sentenceColumns(headers);
  if (!columns || !/^\W*text/i.test(headers[columns.text])) return columns !== undefined;
  const single = rows.filter((row) => splitSentences((row[columns.text] ?? "").slice(0, 2000)).length === 1);
  return 2 * single.length > rows.length;
}
