import { printable } from "../present/terminal.ts";
import { grouped } from "../scoring/items.ts";
import type { Column, Entry, GridResults } from "../training/grid/results.ts";
import { aligned } from "./columns.ts";

export function gridTable({ title, note, seeds, baseline, swept, plot, failed, columns }: GridResults): string {
  const tested = seeds.length > 1 && columns.some(({ rows }) => rows.length > 1);
  const named = (label: string): string => (swept ? `${swept} ${label}` : label);
  const head = [
    title,
    note,
    `Seeds:   ${seeds.join(", ")}`,
    `Figures: ${seeds.length > 1 ? "mean ± sample standard deviation" : "of one seed, so with no spread and no test"}`,
    tested && `p:       two-sided t-test against "${named(baseline)}", paired by seed`,
    failed.length > 0 && `Failed:  ${failed.join(", ")}`,
    plot && `Plot:    ${plot}`,
  ].filter((line) => typeof line === "string");

  const blocks = blocksOf(columns).map(([heading, headers, own]) => {
    const rows = own[0].rows.map(({ label }, index) => [
      named(label),
      ...own.flatMap(({ rows }) => [meanAndSpread(rows[index]), ...(tested ? [pValue(rows[index])] : [])]),
    ]);
    const table = [["", ...headers.flatMap((header) => (tested ? [header, "p"] : [header]))], ...rows];
    return [heading, ...aligned(table.map((cells) => cells.map(printable))).map((line) => `  ${line}`)];
  });
  return `${[head, ...blocks].map((lines) => lines.map(printable).join("\n")).join("\n\n")}\n`;
}

/** A task with one measure has its test sets side by side. One with several has a block for each test set. */
function blocksOf(columns: readonly Column[]): [heading: string, headers: string[], columns: Column[]][] {
  return [...grouped(columns.map((column) => [column.task, column]))].flatMap(
    ([task, own]): ReturnType<typeof blocksOf> => {
      const [{ measure }] = own;
      if (own.every((column) => column.measure === measure)) {
        return [[task === measure ? task : `${task}, ${measure}`, own.map(({ test }) => test), own]];
      }
      return Array.from(grouped(own.map((column) => [column.test, column])), ([test, some]) => [
        `${task} on ${test}`,
        some.map((column) => column.measure),
        some,
      ]);
    },
  );
}

export function meanAndSpread({ mean, spread, values }: Pick<Entry, "mean" | "spread" | "values">): string {
  if (mean === undefined) return "-";
  const count = values.filter((value) => value !== null).length;
  const part = count < values.length ? ` (${count} of ${values.length})` : "";
  return `${mean.toFixed(2)}${spread === undefined ? "" : ` ± ${spread.toFixed(2)}`}${part}`;
}

function pValue({ against }: Entry): string {
  if (against?.p === undefined) return against ? "-" : "";
  return against.p < 0.001 ? "<0.001" : against.p.toFixed(3);
}
