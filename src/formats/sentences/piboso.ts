import { badInput } from "../../errors.ts";
import { decode } from "../../io/decoding.ts";
import { stemOf } from "../../io/ids.ts";
import type { InputFile } from "../../io/input-file.ts";
import { numberedLines } from "../../io/lines.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import { pmidIn } from "../records/record.ts";
import { type LabelledText, labelledDocuments } from "./labelled.ts";

/** NICTA-PIBOSO and PubMed RCT: `###PMID` opens an abstract, and each line under it is a label, a tab and a sentence. */
export async function* readPiboso(file: InputFile, { notices }: ReaderOptions): AsyncGenerator<Outcome> {
  const { path } = file;
  const texts: LabelledText[] = [];
  for (const [number, line] of numberedLines(decode(path, await file.bytes(), notices))) {
    const id = /^\s*###(.*)/.exec(line)?.[1].trim();
    const tab = line.indexOf("\t");
    if (id !== undefined) {
      const pmid = pmidIn(id);
      texts.push({ id: id || `${stemOf(path)}-${texts.length + 1}`, meta: { ...(pmid && { pmid }) }, sentences: [] });
    } else if (tab < 0) {
      yield badInput(`${path}:${number}`, "the line has no tab", "Write a label, a tab and the sentence.");
    } else {
      texts.at(-1)?.sentences.push({ label: line.slice(0, tab), text: line.slice(tab + 1) });
    }
  }
  yield* labelledDocuments(path, texts);
}
