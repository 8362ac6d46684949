import type { Document } from "../../document/document.ts";
import type { Writing } from "../writers.ts";
import { aboutSheet } from "./about.ts";
import { carriedFields, type Field, PAIR_FIELDS, STUDY, type StudyPair } from "./fields.ts";
import { doubtsOf, isDoubtful, studiesOf } from "./study.ts";
import type { Sheet } from "./table.ts";
import { writeWorkbook } from "./xlsx.ts";

/** A reviewer's workbook: the studies, their claims and evidence, and how it was made. */
export async function* writeReview(documents: AsyncIterable<Document>, writing: Writing): AsyncGenerator<Uint8Array> {
  const studies = await studiesOf(documents);
  if (studies.length === 0) return;
  const pairs = studies.flatMap((study) => study.pairs.map((pair): StudyPair => ({ ...study, ...pair })));
  const studyFields = [...Object.values(STUDY), ...carriedFields(studies, Object.values(STUDY), writing.notices)];
  const { id, author, year, flags, title, doi, pmid } = STUDY;
  const pairFields = [id, author, year, ...PAIR_FIELDS, flags, { ...title, look: "line" as const }, doi, pmid];
  const sheets = [
    sheetOf("Studies", studyFields, studies, ({ main }) => isDoubtful(main)),
    sheetOf("Claims and evidence", pairFields, pairs, (pair: StudyPair) => doubtsOf(pair).length > 0),
    aboutSheet(studies, writing.failures),
  ];
  yield* writeWorkbook(sheets, writing.notices);
}

function sheetOf<Item>(name: string, fields: Field<Item>[], items: Item[], isMarked: (item: Item) => boolean): Sheet {
  return {
    name,
    columns: fields,
    rows: items.map((item) => ({
      cells: fields.map(({ of }) => of(item)),
      look: isMarked(item) ? "marked" : undefined,
    })),
  };
}
