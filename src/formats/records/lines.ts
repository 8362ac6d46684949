import { type Limit, tooLarge } from "../../io/files.ts";
import type { Notices } from "../../io/notices.ts";
import type { Input } from "../../io/open-file.ts";

/** A record with thousands of authors, their addresses and its references stays under a tenth of this. */
export const MAX_RECORD_LENGTH = 20_000_000;

export const RECORD_LIMIT: Limit = {
  bytes: MAX_RECORD_LENGTH,
  name: `${MAX_RECORD_LENGTH.toLocaleString("en")} characters a record`,
};

/** An input's lines, some at a time, whatever ends them. The last is empty if the input ends as a line does. */
export async function* linesOf(input: Input, notices: Notices): AsyncGenerator<string[]> {
  let open = "";
  let afterReturn = false;
  for await (const piece of input.text(notices)) {
    if (piece === "") continue;
    const lines = (afterReturn ? piece.replace(/^\n/, "") : piece).split(/\r\n?|\n/);
    afterReturn = piece.endsWith("\r");
    lines[0] = open + lines[0];
    if (lines[0].length > MAX_RECORD_LENGTH) throw tooLarge(input.path, RECORD_LIMIT);
    open = lines.pop() ?? "";
    yield lines.map(withoutBom);
  }
  yield [withoutBom(open)];
}

/** Exports that were joined end to end have a byte order mark at each seam. */
function withoutBom(line: string): string {
  return line.startsWith("\uFEFF") ? line.slice(1) : line;
}
