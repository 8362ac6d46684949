import { GENRES, type Genre } from "../../../document/document.ts";
import { FILTERS } from "./filters.ts";

const TABLES = ["documents", "class", "elements", "theses"] as const;

/** How a person has set the list. It is kept in the address. */
export interface Arrangement {
  query: string;
  filters: string[];
  genre?: Genre;
  /** `column` is a column's name. */
  sort?: { column: string; descending: boolean };
  /** By default, the class table if the documents are a class's work. The last two are views of that table. */
  table?: (typeof TABLES)[number];
  /** From 0. */
  page: number;
}

/** What is not understood is passed over, since a person may have typed it. */
export function arrangementIn(fields: URLSearchParams): Arrangement {
  const column = fields.get("sort");
  const page = Number(fields.get("page"));
  return {
    query: fields.get("q") ?? "",
    filters: [...FILTERS.keys()].filter((name) => fields.getAll("filter").includes(name)),
    genre: GENRES.find((genre) => genre === fields.get("genre")),
    sort: column ? { column, descending: fields.get("order") === "descending" } : undefined,
    table: TABLES.find((table) => table === fields.get("table")),
    page: Number.isSafeInteger(page) && page > 1 ? page - 1 : 0,
  };
}

/** Only what differs from a fresh list. */
export function fieldsOf({ query, filters, genre, sort, table, page }: Arrangement): [string, string][] {
  const fields = {
    q: query,
    filter: filters,
    genre,
    sort: sort?.column,
    order: sort?.descending && "descending",
    table,
    page: page > 0 && String(page + 1),
  };
  return Object.entries(fields).flatMap(([name, values]) =>
    [values || []].flat().map((value): [string, string] => [name, value]),
  );
}
