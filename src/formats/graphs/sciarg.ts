import type { Component, Document, Relation } from "../../document/document.ts";
import { badInput } from "../../errors.ts";
import { decode } from "../../io/decoding.ts";
import type { InputFile } from "../../io/input-file.ts";
import { numberedLines } from "../../io/lines.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import { pmidIn } from "../records/record.ts";
import { sentenceDocument } from "../sentences/labelled.ts";

type Row = Record<string, string>;

/** SciARG (Accuosto et al., 2021): a row for each sentence of an abstract, with its type, its parent and their relation. */
export async function* readSciarg(file: InputFile, { notices }: ReaderOptions): AsyncGenerator<Outcome> {
  const { path } = file;
  const [[, header], ...lines] = numberedLines(decode(path, await file.bytes(), notices));
  const names = header.split("\t").map((name) => name.trim());
  const abstracts = new Map<string, Row[]>();
  for (const [, line] of lines) {
    const cells = line.split("\t");
    const row = Object.fromEntries(names.map((name, index) => [name, cells[index]?.trim() ?? ""]));
    const key = `${row.doc_id} ${row.annotator}`;
    if (!abstracts.get(key)?.push(row)) abstracts.set(key, [row]);
  }
  for (const rows of abstracts.values()) yield abstractOf(path, rows);
}

function abstractOf(path: string, rows: readonly Row[]): Outcome {
  const [{ doc_id: id, annotator }] = rows;
  // Two published abstracts give one position to two rows.
  const ids = new Map(rows.map((row, index) => [row.adu_pos, `T${index + 1}`]));
  const isLinked = ({ parent_pos, afu }: Row): boolean => parent_pos === "0" || (ids.has(parent_pos) && afu !== "");
  if (!rows.every((row) => row.text && row.aty && isLinked(row))) {
    const problem = "a row lacks its text, its type or a parent in the abstract";
    return badInput(`${path}, ${id}`, problem, "Use the file as it was published.");
  }
  const pmid = pmidIn(id);
  const meta = { ...(pmid && { pmid }), columns: { annotator }, source: path };
  const document: Document = sentenceDocument({ id, meta, sentences: rows.map(({ text }) => ({ text })) });
  const components = document.sentences.map(
    ({ start, end }, index): Component => ({
      id: `T${index + 1}`,
      start,
      end,
      text: document.text.slice(start, end),
      type: rows[index].aty,
      ...(rows[index].main_unit === "main" && { attributes: { Main: true } }),
    }),
  );
  const relations = rows.flatMap((row, index): Relation[] => {
    const to = ids.get(row.parent_pos);
    return to ? [{ from: components[index].id, to, type: row.afu }] : [];
  });
  return { ...document, components, relations };
}
