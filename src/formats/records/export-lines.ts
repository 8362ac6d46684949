import { ArgmineError } from "../../errors.ts";
import type { InputFile } from "../../io/input-file.ts";
import { lineBatches } from "../../io/lines.ts";
import type { Notices } from "../../io/notices.ts";

/** A record with thousands of authors, their addresses and its references stays under a tenth of this. */
export const MAX_RECORD_LENGTH = 20_000_000;

export function recordTooLarge(place: string): ArgmineError {
  const problem = `${place}: over the limit of ${MAX_RECORD_LENGTH.toLocaleString("en")} characters a record`;
  const fix = "Shorten that record, or export it with fewer fields.";
  return new ArgmineError("too-large", { problem, fix, value: place });
}

/** An export's lines, some at a time. The last is empty if it ends as a line does. One over the limit is not whole. */
export async function* exportLines(file: InputFile, notices: Notices): AsyncGenerator<string[]> {
  for await (const lines of lineBatches(file.text(notices), MAX_RECORD_LENGTH)) yield lines.map(withoutBom);
}

/** Exports that were joined end to end have a byte order mark at each seam. */
function withoutBom(line: string): string {
  return line.startsWith("\uFEFF") ? line.slice(1) : line;
}
