// The class at a glance: its commonest gaps, and its theses side by side.
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { GAPS_NOTE, gapChartsOf } from "../../../present/class-gaps.ts";
import type { Summary } from "../../../present/summary.ts";
import { linkTo } from "../route.ts";
import type { Arrangement } from "./arrangement.ts";

const VIEWS = { class: "Counts and questions", elements: "Who has which elements", theses: "Theses side by side" };

interface GlanceProps {
  rows: Summary[];
  table: Arrangement["table"];
  change(changes: Partial<Arrangement>): void;
}

/** What stands above the class table. */
export function Glance({ rows, table = "class", change }: GlanceProps): VNode {
  const { charts } = useMemo(() => gapChartsOf(rows.flatMap(({ essay }) => essay ?? [])), [rows]);
  return (
    <>
      {charts.length > 0 && (
        <section class="gaps" aria-label="The commonest gaps">
          {charts.map(({ heading, bars }) => (
            <div key={heading}>
              <h2>{heading}</h2>
              <ul>
                {bars.map(({ name, essays, outOf }) => (
                  <li key={name}>
                    <span>{name}</span> <span class="gap-bar" style={{ "--share": `${(100 * essays) / outOf}%` }} />{" "}
                    <span class="note">{`${essays} of ${outOf}`}</span>
                  </li>
                ))}
              </ul>
            </div>
          ))}
          <p class="note">{GAPS_NOTE}</p>
        </section>
      )}
      <div class="row views">
        {(["class", "elements", "theses"] as const).map((view) => (
          <button
            key={view}
            type="button"
            class="filter"
            aria-pressed={view === table}
            onClick={() => change({ table: view, sort: undefined })}
          >
            {VIEWS[view]}
          </button>
        ))}
      </div>
    </>
  );
}

export function Theses({ rows }: { rows: Summary[] }): VNode {
  return (
    <ul class="theses" aria-label="Theses">
      {rows.map(({ id, title, essay }) => (
        <li key={id}>
          <a href={linkTo(id)}>{title ?? id}</a> <small>{essay?.heading}</small>
          {essay?.thesis ? <p dir="auto">{essay.thesis}</p> : <p class="note">None found</p>}
        </li>
      ))}
    </ul>
  );
}
