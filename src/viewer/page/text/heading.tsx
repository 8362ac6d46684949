import type { VNode } from "preact";
import type { Document } from "../../../document/document.ts";
import { titleOf } from "../../../present/summary.ts";
import { cautionsOf, doiLink, findingOf } from "../../../present/wording.ts";
import { citationOf } from "../names.ts";

export function Heading({ doc }: { doc: Document }): VNode {
  const { id, meta, model, corrected } = doc;
  const link = doiLink(meta.doi);
  const facts = [meta.title && id, citationOf(meta), meta.journal, model && `Mined by the ${model.name} model`];
  // A correction is told in the byline, where it does not push the text down.
  const cautions = [...cautionsOf({ ...doc, corrected: undefined }), findingOf(doc) ?? ""].join(" ").trim();
  return (
    <div class="title">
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
      {cautions && <p class="caution">{cautions}</p>}
    </div>
  );
}
