import type { ComponentChildren, VNode } from "preact";
import type { Summary } from "../../../present/summary.ts";
import type { Collection } from "../collection.ts";
import { DownloadButton } from "../download.tsx";
import { Frame } from "../frame.tsx";
import { Icon } from "../icon.tsx";
import { Problem } from "../problem.tsx";
import { linkToDrafts, linkToPrint } from "../route.ts";
import type { Answer } from "../use-answer.ts";
import type { Arrangement } from "./arrangement.ts";
import { Finder } from "./finder.tsx";
import { Glance, Theses } from "./glance.tsx";
import type { List } from "./list.ts";
import { Table } from "./table.tsx";

/** Only so many rows are ever in the page, which is what keeps a long list quick. */
const ROWS_PER_PAGE = 50;

/** What a report or the served page adds to the list. */
export interface Slots {
  above?: ComponentChildren;
  below?: ComponentChildren;
  /** The control that deletes a row's document. */
  deleter?(row: Summary): ComponentChildren;
}

interface ListingProps extends Slots {
  collection: Collection;
  found: Answer<Summary[]>;
  list: List;
  arrangement: Arrangement;
  arrange(arrangement: Arrangement): void;
}

export function Listing({ collection, found, list, arrangement, arrange, above, below, deleter }: ListingProps): VNode {
  const { query, filters, genre, sort } = arrangement;
  const { isClass, columns, all, shown } = list;
  const change = (changes: Partial<Arrangement>): void => arrange({ ...arrangement, page: 0, ...changes });
  const hasEssays = all.some(({ essay }) => essay);
  const isNarrowed = query !== "" || filters.length > 0 || genre !== undefined;
  const pages = Math.ceil(shown.length / ROWS_PER_PAGE);
  const page = Math.min(arrangement.page, Math.max(pages - 1, 0));
  const rows = shown.slice(page * ROWS_PER_PAGE, (page + 1) * ROWS_PER_PAGE);
  const actions = (
    <>
      {shown.some(({ essay }) => essay) && (
        <a class="button" href={linkToPrint()}>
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
        {all.filter(({ essay }) => essay).length > 1 && <a href={linkToDrafts()}>Compare drafts</a>}
        {(hasEssays || isClass) && (
          <button
            type="button"
            onClick={() => change({ table: isClass ? "documents" : "class", sort: undefined, genre: undefined })}
          >
            {isClass ? "Show as documents" : "Show the class table"}
          </button>
        )}
      </div>
      {(all.length > 0 || isNarrowed) && <Finder {...{ all, arrangement, change }} />}
      {isClass && shown.length > 0 && <Glance rows={shown} table={arrangement.table} change={change} />}
      {arrangement.table === "theses" && <Theses rows={rows} />}
      {arrangement.table !== "theses" && shown.length > 0 && (
        <Table {...{ columns, rows, sort, deleter }} onSort={(sort) => change({ sort })} />
      )}
      {pages > 1 && <Pager {...{ page, pages }} onTurn={(page) => change({ page })} />}
      {below}
    </Frame>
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
