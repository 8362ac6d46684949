import type { Sentence } from "../../document/document.ts";
import type { Series } from "../../io/spool.ts";
import { showsRoles } from "../../present/wording.ts";
import { field, STUDY, sheetOf } from "./fields.ts";
import { isDoubtful, LOW_CONFIDENCE, type Study } from "./study.ts";
import type { Sheet } from "./table.ts";

/** A study without sentences has one row, with no sentence. */
type Row = Study & { sentence?: Sentence; position?: number };

const FIELDS = [
  STUDY.id,
  STUDY.author,
  STUDY.year,
  field<Row>("Position", 10, ({ position }) => position),
  field<Row>("Sentence", 80, ({ document, sentence }) => sentence && document.text.slice(sentence.start, sentence.end)),
  field<Row>("Label", 14, ({ sentence }) => sentence?.role),
  field<Row>("Confidence", 14, ({ sentence }) => sentence?.confidence, "decimal"),
  field<Row>("Check", 16, ({ sentence }) => (isDoubtful(sentence) ? "Low confidence" : undefined)),
  STUDY.flags,
  { ...STUDY.title, look: "line" as const },
  STUDY.doi,
  STUDY.pmid,
];

export const SENTENCE_MEANINGS = [
  ["Label", "One of the labels of the sentences that the model learned from."],
  ["Confidence", `How sure the model is, from 0 to 1. Below ${LOW_CONFIDENCE.toFixed(2)}, the row is tinted.`],
];

/** A row for each sentence, if the run has sentence roles and no graph. */
export function sentenceSheet(studies: Series<Study>): Sheet | undefined {
  let hasRoles = false;
  for (const { document } of studies) {
    if (document.components.length > 0) return undefined;
    hasRoles ||= showsRoles(document);
  }
  if (!hasRoles) return undefined;
  const rows = studies.flatMap((study): Row[] => {
    const own = study.document.sentences.map((sentence, index) => ({ ...study, sentence, position: index + 1 }));
    return own.length > 0 ? own : [study];
  });
  return sheetOf<Row>("Sentences", FIELDS, rows, ({ sentence }) => isDoubtful(sentence));
}
