import type { ComponentChildren, VNode } from "preact";
import type { Document } from "../../../document/document.ts";
import { titleOf } from "../../../present/summary.ts";
import { cautionsOf, doiLink, findingOf, isRetracted } from "../../../present/wording.ts";
import { inPageWords, inReportWords } from "../advice.ts";
import { citationOf, GENRE_NAMES, originOf } from "../names.ts";

/** `genreControl` stands in place of the genre's name, where a person may change it. */
export function Heading({ doc, genreControl }: { doc: Document; genreControl?: ComponentChildren }): VNode {
  const { id, meta, model, genre, corrected, flags = [] } = doc;
  const link = doiLink(meta.doi);
  const facts = [
    !genreControl && genre && GENRE_NAMES[genre].one,
    meta.title && id,
    citationOf(meta),
    meta.journal,
    originOf(meta),
    model && `Mined by the ${model.name} model`,
  ];
  // A correction is told in the byline, where it does not push the text down, and a retraction above all else.
  const rest = { ...doc, corrected: undefined, flags: flags.filter((flag) => flag !== "retracted") };
  const finding = findingOf(doc) ?? "";
  const cautions = [...cautionsOf(rest), (genreControl ? inPageWords : inReportWords)(finding)].join(" ").trim();
  return (
    <div class="title">
      {isRetracted(doc) && (
        <p class="retraction">
          <strong class="tag retracted">Retracted</strong> Its record says that this study was withdrawn.
        </p>
      )}
      <h1 dir="auto">{titleOf(doc) ?? id}</h1>
      <p class="byline">
        {facts.filter(Boolean).map((fact) => (
          <span key={fact}>{fact}</span>
        ))}
        {corrected && <span>Corrected by a person</span>}
        {link && (
          <span>
            <a href={link} target="_blank" rel="noreferrer">
              doi:{meta.doi}
            </a>
          </span>
        )}
      </p>
      {genreControl && <div class="byline">{genreControl}</div>}
      {cautions && <p class="caution">{cautions}</p>}
    </div>
  );
}
