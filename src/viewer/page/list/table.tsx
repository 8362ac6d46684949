import type { ComponentChildren, VNode } from "preact";
import type { Summary } from "../../../present/summary.ts";
import type { Arrangement } from "./arrangement.ts";
import type { Column } from "./columns.tsx";

interface TableProps {
  columns: Column[];
  rows: Summary[];
  sort: Arrangement["sort"];
  onSort(sort: Arrangement["sort"]): void;
  deleter?(row: Summary): ComponentChildren;
}

/** A header sorts up, then down, then not at all. */
export function Table({ columns, rows, sort, onSort, deleter }: TableProps): VNode {
  const orderOf = (column: Column) =>
    sort?.column === column.name ? (sort.descending ? "descending" : "ascending") : undefined;
  const turn = (column: Column): void =>
    onSort(
      orderOf(column) === "descending"
        ? undefined
        : { column: column.name, descending: orderOf(column) === "ascending" },
    );
  return (
    <table>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column.name} scope="col" class={column.look} aria-sort={orderOf(column)}>
              <button type="button" onClick={() => turn(column)}>
                {column.header}
              </button>
            </th>
          ))}
          {deleter && (
            <th scope="col" class="delete">
              <span class="spoken">Delete</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.id}>
            {columns.map(({ header, look, key, cell = key }) => (
              <td key={header} class={key(row) === 0 ? `${look} zero` : look} data-header={header}>
                {cell(row)}
              </td>
            ))}
            {deleter && <td class="delete">{deleter(row)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
