import type { RawRecord } from "../records/record.ts";
import { type Element, find, findAll } from "./elements.ts";
import { lineOf } from "./inline.ts";

/** The fields of a `rec` in EBSCOhost's XML. */
export function ebscoRecord(record: Element): RawRecord {
  const control = find(record, "header/controlInfo");
  const identifier = (type: string): string =>
    lineOf(findAll(control, "artinfo/ui").find(({ attributes }) => attributes.type === type));
  const date = find(control, "pubinfo/dt");
  return {
    title: lineOf(find(control, "artinfo/tig/atl", "bkinfo/btl")),
    abstract: findAll(control, "artinfo/ab").map(lineOf),
    authors: findAll(control, "artinfo/aug/au").map(lineOf),
    year: date?.attributes.year ?? lineOf(date),
    journal: lineOf(find(control, "jinfo/jtl")),
    doi: identifier("doi"),
    pmid: identifier("pmid"),
    publicationTypes: [...findAll(control, "artinfo/pubtype"), ...findAll(control, "artinfo/doctype")].map(lineOf),
    isResearch: true,
  };
}
