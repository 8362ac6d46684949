import type { Document } from "../../document/document.ts";
import type { Series } from "../../io/spool.ts";
import type { WriterOptions } from "../../io/writer.ts";
import { isRetracted } from "../../present/wording.ts";
import { aboutSheet, proseSheet } from "./about.ts";
import { byReader, classSheets } from "./class.ts";
import { carriedFields, PAIR_FIELDS, PUBLICATION_TYPES, STUDY, type StudyPair, sheetOf } from "./fields.ts";
import { SENTENCE_MEANINGS, sentenceSheet } from "./sentences.ts";
import { studiesOf } from "./studies.ts";
import { doubtsOf, isDoubtful, type Study } from "./study.ts";
import type { Sheet } from "./table.ts";
import { writeWorkbook } from "./xlsx.ts";

/** A workbook with a reviewer's sheets for a run's studies, and a teacher's for its essays. */
export async function* writeReview(
  documents: AsyncIterable<Document>,
  options: WriterOptions,
): AsyncGenerator<Uint8Array> {
  const { studies, essays } = byReader(await studiesOf(documents));
  const sheets = [
    ...(studies.length > 0 ? reviewSheets(studies, options) : []),
    ...(essays.length > 0 ? classSheets(essays, options) : []),
  ];
  if (sheets.length > 0) yield* writeWorkbook(sheets, options.notices);
}

/** The studies, their claims and evidence, and how it was made. A run of roles alone has its sentences instead. */
function reviewSheets(studies: Series<Study>, options: WriterOptions): Sheet[] {
  const sentences = sentenceSheet(studies);
  if (sentences) {
    const about = { counts: [["Studies", studies.length]], meanings: SENTENCE_MEANINGS, options };
    return [sentences, proseSheet("How it was made", studies, about)];
  }
  const pairs = studies.flatMap((study) => study.pairs.map((pair): StudyPair => ({ ...study, ...pair })));
  const own = [...Object.values(STUDY), PUBLICATION_TYPES];
  const studyFields = [...own, ...carriedFields(studies, own, options.notices)];
  const { id, author, year, flags, title, doi, pmid } = STUDY;
  const pairFields = [id, author, year, ...PAIR_FIELDS, flags, { ...title, look: "line" as const }, doi, pmid];
  return [
    sheetOf("Studies", studyFields, studies, ({ document, main }) => isRetracted(document) || isDoubtful(main)),
    sheetOf(
      "Claims and evidence",
      pairFields,
      pairs,
      (pair: StudyPair) => isRetracted(pair.document) || doubtsOf(pair).length > 0,
    ),
    aboutSheet(studies, options),
  ];
}
