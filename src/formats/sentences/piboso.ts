import { decode } from "../../io/decoding.ts";
import { stemOf } from "../../io/ids.ts";
import { numberedLines } from "../../io/lines.ts";
import type { Input } from "../../io/open-file.ts";
import { badInput, type Outcome, type Reading } from "../reader.ts";
import { pmidIn } from "../records/record.ts";
import { type LabelledText, labelledDocuments } from "./labelled.ts";

/** NICTA-PIBOSO and PubMed RCT: `###PMID` opens an abstract, and each line under it is a label, a tab and a sentence. */
export async function* readPiboso(input: Input, { notices }: Reading): AsyncGenerator<Outcome> {
  const { path } = input;
  const texts: LabelledText[] = [];
  for (const [number, line] of numberedLines(decode(path, await input.bytes(), notices))) {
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
