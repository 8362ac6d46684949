import type { ComponentChildren, VNode } from "preact";
import type { Summary } from "../../../present/summary.ts";
import type { Collection } from "../collection.ts";
import { DownloadButton } from "../download.tsx";
import { Frame } from "../frame.tsx";
import { Icon } from "../icon.tsx";
import { Problem } from "../problem.tsx";
import { PRINT } from "../route.ts";
import type { Answer } from "../use-answer.ts";
import { type Arrangement, FILTERS, type Filter } from "./arrangement.ts";
import { CLASS_COLUMNS, DOCUMENT_COLUMNS, YEAR } from "./columns.tsx";
import { Table } from "./table.tsx";

/** Only so many rows are ever in the page, which is what keeps a long list quick. */
const ROWS_PER_PAGE = 50;

interface ListingProps {
  collection: Collection;
  /** What the search found, and what the filters leave of it. */
  found: Answer<Summary[]>;
  shown: Summary[];
  arrangement: Arrangement;
  arrange(arrangement: Arrangement): void;
  above: ComponentChildren;
  below: ComponentChildren;
}

export function Listing({ collection, found, shown, arrangement, arrange, above, below }: ListingProps): VNode {
  const { query, filters, sort, table } = arrangement;
  const all = found.value ?? [];
  const change = (changes: Partial<Arrangement>): void => arrange({ ...arrangement, page: 0, ...changes });
  const hasEssays = all.some(({ essay }) => essay);
  const isClass = table ? table === "class" : hasEssays && all.every(({ essay }) => essay);
  const isNarrowed = query !== "" || filters.length > 0;
  const hasYears = all.some(({ year }) => year !== undefined);
  const columns = isClass ? CLASS_COLUMNS : DOCUMENT_COLUMNS.filter((column) => column !== YEAR || hasYears);
  const pages = Math.ceil(shown.length / ROWS_PER_PAGE);
  const page = Math.min(arrangement.page, Math.max(pages - 1, 0));
  const actions = (
    <>
      {shown.some(({ essay }) => essay) && (
        <a class="button" href={PRINT}>
          <Icon name="print" />
          <span class="word">Print essays</span>
        </a>
      )}
      <DownloadButton collection={collection} ids={shown.map(({ id }) => id)} />
    </>
  );
  return (
    <Frame kind="listing" title="Documents" actions={actions}>
      {above}
      <Problem>{found.problem}</Problem>
      <div class="row list-head">
        <h1>{isClass ? "Class table" : "Documents"}</h1>
        <span role="status" class="note">
          {found.value && `${shown.length.toLocaleString("en")} ${isNarrowed ? "found" : "in all"}`}
        </span>
        {(hasEssays || isClass) && (
          <button type="button" onClick={() => change({ table: isClass ? "documents" : "class", sort: undefined })}>
            {isClass ? "Show as documents" : "Show the class table"}
          </button>
        )}
      </div>
      {(all.length > 0 || isNarrowed) && <Finder {...{ all, query, filters, change }} />}
      {shown.length > 0 && (
        <Table
          {...{ columns, sort }}
          rows={shown.slice(page * ROWS_PER_PAGE, (page + 1) * ROWS_PER_PAGE)}
          onSort={(sort) => change({ sort })}
        />
      )}
      {pages > 1 && <Pager {...{ page, pages }} onTurn={(page) => change({ page })} />}
      {below}
    </Frame>
  );
}

interface FinderProps extends Pick<Arrangement, "query" | "filters"> {
  all: Summary[];
  change(changes: Partial<Arrangement>): void;
}

function Finder({ all, query, filters, change }: FinderProps): VNode {
  return (
    <search class="row">
      <input
        type="search"
        aria-label="Search"
        placeholder="Search titles, authors and text"
        value={query}
        onInput={({ currentTarget }) => change({ query: currentTarget.value })}
      />
      {(Object.keys(FILTERS) as Filter[]).map((name) => {
        const isOn = filters.includes(name);
        const count = all.filter(FILTERS[name]).length;
        const toggle = (): void => change({ filters: isOn ? filters.filter((on) => on !== name) : [...filters, name] });
        return (
          (name !== "Corrected" || count > 0 || isOn) && (
            <button type="button" key={name} class="filter" aria-pressed={isOn} onClick={toggle}>
              {name} <small>{count.toLocaleString("en")}</small>
            </button>
          )
        );
      })}
    </search>
  );
}

function Pager({ page, pages, onTurn }: { page: number; pages: number; onTurn(page: number): void }): VNode {
  const turn = (to: number): void => {
    onTurn(to);
    document.querySelector<HTMLElement>("th button")?.focus();
  };
  return (
    <nav class="row pager" aria-label="Pages">
      <button type="button" disabled={page === 0} onClick={() => turn(page - 1)}>
        <Icon name="left" /> Previous
      </button>
      <span class="note">{`Page ${page + 1} of ${pages}`}</span>
      <button type="button" disabled={page === pages - 1} onClick={() => turn(page + 1)}>
        Next <Icon name="right" />
      </button>
    </nav>
  );
}
