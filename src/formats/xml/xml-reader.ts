import { ArgmineError, badInput } from "../../errors.ts";
import type { InputFile } from "../../io/input-file.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import { paperDocument } from "../papers/paper.ts";
import { recordDocument } from "../records/record.ts";
import { ebscoRecord } from "./ebsco.ts";
import { type Element, find } from "./elements.ts";
import { endnoteRecord } from "./endnote.ts";
import { jatsPaper } from "./jats.ts";
import { pubmedRecord } from "./pubmed.ts";
import { streamRecords } from "./stream.ts";

const RECORDS = new Set(["PubmedArticle", "PubmedBookArticle", "MedlineCitation", "article"]);

/** PubMed, EndNote, EBSCO and JATS. A record is known by its own name, so whatever a service wraps around it does no harm. */
export async function* readXml(file: InputFile, options: ReaderOptions): AsyncGenerator<Outcome> {
  const { path } = file;
  const isRecord = (name: string, parent?: string): boolean =>
    RECORDS.has(name) || ((name === "record" || name === "rec") && parent === "records");
  let number = 0;
  for await (const record of streamRecords(path, file.text(options.notices), isRecord)) {
    number++;
    const outcome = record instanceof ArgmineError ? record : outcomeOf(record, path, number, options);
    // A copy, as a title that is a slice of the file's text would keep a whole chunk of it in memory.
    yield "meta" in outcome ? structuredClone(outcome) : outcome;
  }
  if (number === 0) {
    const problem = "this XML holds no PubMed, EndNote or EBSCO record and no JATS article";
    throw badInput(path, problem, "Export the records in one of those formats, or as RIS.");
  }
}

function outcomeOf(record: Element, path: string, number: number, options: ReaderOptions): Outcome {
  if (record.name === "record") {
    if (find(record, "titles", "ref-type", "rec-number", "contributors", "abstract")) {
      return recordDocument(endnoteRecord(record), path, number);
    }
    return badInput(`${path}, record ${number}`, "not an EndNote record", "Export the records as RIS.");
  }
  if (record.name === "rec") {
    if (find(record, "header/controlInfo")) return recordDocument(ebscoRecord(record), path, number);
    return badInput(`${path}, record ${number}`, "not an EBSCO record", "Export the records as RIS.");
  }
  if (record.name !== "article") return recordDocument(pubmedRecord(record), path, number);
  if (find(record, "front", "body")) return paperDocument(jatsPaper(record), path, number, options);
  return badInput(`${path}, record ${number}`, "not a JATS article", "Use the paper's PDF or DOCX.");
}
