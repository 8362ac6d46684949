import type { Genre } from "../../../document/document.ts";
import type { Summary } from "../../../present/summary.ts";
import type { Arrangement } from "./arrangement.ts";
import { CLASS_COLUMNS, type Column, documentColumns, ELEMENT_COLUMNS } from "./columns.tsx";
import { FILTERS } from "./filters.ts";

/** What a search found, as a person has arranged it. */
export interface List {
  isClass: boolean;
  columns: Column[];
  /** The table's rows before any filter. */
  all: Summary[];
  shown: Summary[];
}

export function listOf(found: Summary[], { filters, genre, sort, table }: Arrangement): List {
  const ofGenre = found.filter((row) => !genre || genreOf(row) === genre);
  const isClass = table ? table !== "documents" : ofGenre.some(({ essay }) => essay) && ofGenre.every(isClassWork);
  const all = table && isClass ? found.filter(isClassWork) : found;
  const columns = table === "elements" ? ELEMENT_COLUMNS : isClass ? CLASS_COLUMNS : documentColumns(ofGenre);
  const shown = ofGenre.filter(
    (row) => (!isClass || isClassWork(row)) && filters.every((name) => FILTERS.get(name)?.keeps(row)),
  );
  const column = columns.find(({ name }) => name === sort?.column);
  if (column) shown.sort(byColumn(column, sort?.descending));
  return { isClass, columns, all, shown };
}

/** A document that was stored without a genre is an essay if it was mined as one. */
export function genreOf({ genre, essay }: Summary): Genre | undefined {
  return genre ?? (essay && "essay");
}

/** A pupil who handed in a story or a scan keeps their row in the class table. */
function isClassWork(row: Summary): boolean {
  const genre = genreOf(row);
  return genre ? genre !== "research" : row.flags.includes("scanned");
}

const alphabet = new Intl.Collator("en", { numeric: true });

/** Whichever way it is sorted, an empty cell comes last. */
function byColumn({ key }: Column, descending?: boolean): (first: Summary, second: Summary) => number {
  return (first, second) => {
    const [a, b] = [key(first), key(second)];
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    const order = typeof a === "number" ? a - Number(b) : alphabet.compare(a, String(b));
    return descending ? -order : order;
  };
}
