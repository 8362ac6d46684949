import type { VNode } from "preact";
import { notesOn, type Piece, pairName, placeOf, sectionsOf } from "../../../present/drafts.ts";
import type { Comparison } from "../../../review/drafts/comparison.ts";
import { linkTo } from "../route.ts";

export function ComparisonSheet({ comparison }: { comparison: Comparison }): VNode {
  const { earlier, later } = comparison;
  return (
    <article class="comparison" aria-label={pairName(comparison)}>
      <p class="drafts-compared">
        <a href={linkTo(earlier.id)}>{placeOf(earlier)}</a> → <a href={linkTo(later.id)}>{placeOf(later)}</a>
      </p>
      <p class="note">{notesOn(comparison).join(" ")}</p>
      {sectionsOf(comparison).map(({ heading, entries }) => (
        <section key={heading}>
          <h2>{heading}</h2>
          {entries.map((lines, index) => (
            <dl key={index}>
              {lines.map(({ label, pieces, isQuote }) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd class={isQuote ? "written" : undefined}>{pieces.map(marked)}</dd>
                </div>
              ))}
            </dl>
          ))}
        </section>
      ))}
    </article>
  );
}

function marked({ text, mark }: Piece): VNode | string {
  if (!mark) return text;
  return mark === "dropped" ? <del>{text}</del> : <ins>{text}</ins>;
}
