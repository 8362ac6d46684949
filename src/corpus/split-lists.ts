// Files that give documents their splits by id: the table of Argument Annotated Essays, and lists such as `test_ids.txt`.
import { basename, parse } from "node:path";
import { parse as parseCsv } from "csv-parse/sync";
import { type Split, splitNamed } from "../document/split.ts";
import { badInput, reason } from "../errors.ts";
import { decode } from "../io/decoding.ts";
import { readBytes } from "../io/files.ts";
import { numberedLines } from "../io/lines.ts";
import type { Notices } from "../io/notices.ts";

export const SPLIT_TABLE = "train-test-split.csv";

/** Where an id is listed, and for which split. */
export interface Listing {
  split: Split;
  list: string;
}

export function isSplitList(file: string): boolean {
  return basename(file) === SPLIT_TABLE || splitOfList(file) !== undefined;
}

/** As in `dev-essays.txt` and `validation_article_ids.txt`. */
function splitOfList(file: string): Split | undefined {
  return splitNamed(/^([a-z]+)(?:-essays|[_-](?:\w+_)?ids)\.txt$/i.exec(basename(file))?.[1] ?? "");
}

/** The id by which a file is listed. PubMed Central's files have a prefix that its lists may lack. */
export function listedId(file: string): string {
  return parse(file.trim())
    .name.toLowerCase()
    .replace(/^pmc(?=\d)/, "");
}

/** By id. A list goes before the table, so that a dev list can set some of the table's training essays aside. */
export async function readSplitLists(lists: readonly string[], notices: Notices): Promise<Map<string, Listing>> {
  const listings = new Map<string, Listing>();
  const textOf = async (list: string): Promise<string> => decode(list, await readBytes(list), notices);
  for (const list of lists.filter((file) => basename(file) === SPLIT_TABLE)) {
    for (const [id, split] of rowsOf(list, await textOf(list))) listings.set(listedId(id), { split, list });
  }
  for (const list of lists) {
    const split = splitOfList(list);
    if (!split) continue;
    for (const [number, line] of numberedLines(await textOf(list))) {
      const earlier = listings.get(listedId(line));
      if (earlier && earlier.split !== split && earlier.split !== "train" && split !== "train") {
        const problem = `${line.trim()} is in the ${earlier.split} split, by ${earlier.list}`;
        throw badInput(`${list}:${number}`, problem, "List each held-out id for one split only.");
      }
      if (!earlier || earlier.split === "train") listings.set(listedId(line), { split, list });
    }
  }
  return listings;
}

function rowsOf(table: string, text: string): [id: string, split: Split][] {
  const fix = 'Write each row as "essay001";"TRAIN" or "essay002";"TEST".';
  let rows: string[][];
  try {
    rows = parseCsv(text, {
      delimiter: [";", ",", "\t", "|"],
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      trim: true,
    });
  } catch (error) {
    throw badInput(table, `not a table (${reason(error)})`, fix);
  }
  // The columns may come in any order. Titles, headers and empty rows name no split.
  const found = rows.flatMap((cells): [string, Split][] => {
    const split = cells.map(splitNamed).find(Boolean);
    const id = cells.find((cell) => cell.trim() !== "" && !splitNamed(cell));
    return split && id ? [[id, split]] : [];
  });
  if (found.length === 0) throw badInput(table, "no row gives an essay and its split", fix);
  return found;
}
