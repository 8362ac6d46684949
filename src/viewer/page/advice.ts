import { withoutFlags } from "../../present/advice.ts";

/** A person at the page needs its controls named, and no flag or field. */
export function inPageWords(line: string): string {
  return withoutFlags(line)
    .replace("Change its genre, or name no model.", "Open it, and change its genre.")
    .replace("the field textColumn", "“A table’s column of text” (under “Options”)")
    .replace("the field wholeText", "“Mine a paper’s whole text” (under “Options”)");
}

/** Whoever reads a report can mine nothing, so a finding is given without the advice that follows it. */
export function inReportWords(finding: string): string {
  return finding.replace(/(?<=\.) .*/, "");
}
