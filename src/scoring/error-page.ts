import { escapeUTF8 as escaped } from "entities/escape";
import type { Document, Span } from "../document/document.ts";
import { grouped } from "./items.ts";
import type { Compared, Item, Mistake } from "./mistakes.ts";

/** The page has no script and loads nothing, and tells the browser to hold it to that. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

const STYLE = `
body { font: 16px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff; max-width: 80rem; margin: auto; padding: 1rem }
h2 { border-top: 1px solid #888; margin-top: 2.5rem; padding-top: 1rem; overflow-wrap: anywhere }
section { content-visibility: auto; contain-intrinsic-size: auto 50rem }
table { border-collapse: collapse; margin: 1rem 0 }
section table { width: 100%; table-layout: fixed }
caption { text-align: left; font-weight: bold }
th, td { border: 1px solid #ccc; padding: 0.3rem 0.6rem; text-align: left; vertical-align: top; overflow-wrap: anywhere }
section th:first-child { width: 14% }
tbody th { font-weight: normal }
.text { white-space: pre-wrap }
mark { background: #e8e8e8; color: inherit }
mark.wrong { background: #ffd9b8; text-decoration: underline wavy #b34700 1px }
b { font-size: 0.8em; border: 1px solid; border-radius: 0.3em; padding: 0 0.3em; margin: 0 0.2em }`;

/** One HTML file of the documents that have mistakes, those with the most first. `found[i]` belongs to `gold[i]`. */
export function* errorPage(title: string, gold: readonly Document[], found: readonly Compared[][]): Generator<string> {
  const pages = gold
    .map((document, index) => ({ document, parts: found[index], count: countOf(found[index]) }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count);
  yield `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<style>${STYLE}
</style>
<main>
<h1>${escaped(title)}</h1>
<p>Documents with an error: ${pages.length} of ${gold.length}. Those with the most come first. In the texts, a span that is
<mark class="wrong">part of an error</mark> stands out from one that is <mark>right</mark>.</p>
${pages.length > 0 ? summary(found.flat()) : ""}`;
  for (const { document, parts, count } of pages) {
    yield `<section>\n<h2>${escaped(document.id)} (errors: ${count})</h2>\n`;
    for (const part of parts) yield partTable(document.text, part);
    yield "</section>\n";
  }
  yield "</main>\n</html>\n";
}

function countOf(parts: readonly Compared[]): number {
  return parts.reduce((total, { mistakes }) => total + mistakes.length, 0);
}

function summary(parts: readonly Compared[]): string {
  const rows = [...grouped(parts.map((part) => [part.name, part]))].flatMap(([name, own]) =>
    [...grouped(own.flatMap(({ mistakes }) => mistakes.map((mistake) => [mistake.kind, mistake] as const)))]
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([kind, { length }]) => row(name, kind, String(length))),
  );
  return table("All errors", ["Of", "Error", "Count"], rows);
}

function partTable(text: string, { name, gold, predicted, mistakes }: Compared): string {
  const wrong = new Set(mistakes.flatMap((mistake) => [mistake.gold, mistake.predicted]));
  const hasLinks = [...gold, ...predicted].some(({ to }) => to);
  const texts = hasLinks ? [] : [row("whole text", markedText(text, gold, wrong), markedText(text, predicted, wrong))];
  return table(name, ["Error", "Gold", "Predicted"], [...texts, ...mistakes.map((one) => mistakeRow(text, one))]);
}

function mistakeRow(text: string, { kind, gold, predicted }: Mistake): string {
  const quote = ({ start, end }: Span): string => `<bdi>${escaped(text.slice(start, end))}</bdi>`;
  const cell = (item?: Item): string => {
    if (!item) return "";
    return item.to ? `${quote(item)}<br>↓${tag(item)}<br>${quote(item.to)}` : `${tag(item)} ${quote(item)}`;
  };
  return row(kind, cell(gold), cell(predicted));
}

/** Spans may overlap, so the text is cut at every bound. Each span's label stands at its start. */
function markedText(text: string, items: readonly Item[], wrong: ReadonlySet<Item | undefined>): string {
  const cuts = [...new Set([0, text.length, ...items.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  const starting = grouped(items.map((item) => [String(item.start), item]));
  let open: Item[] = [];
  const pieces = cuts.slice(0, -1).map((from, index) => {
    const fresh = starting.get(String(from)) ?? [];
    open = [...open, ...fresh].filter(({ end }) => end > from);
    const piece = escaped(text.slice(from, cuts[index + 1]));
    const mark = open.some((item) => wrong.has(item)) ? '<mark class="wrong">' : "<mark>";
    return fresh.map(tag).join("") + (open.length > 0 ? `${mark}${piece}</mark>` : piece);
  });
  return `<div class="text" dir="auto">${pieces.join("")}</div>`;
}

function tag({ type }: Item): string {
  return `<b>${escaped(type)}</b>`;
}

/** `cells` are HTML. */
function row(heading: string, ...cells: string[]): string {
  return `<tr><th scope="row">${escaped(heading)}</th>${cells.map((cell) => `<td>${cell}</td>`).join("")}</tr>\n`;
}

function table(caption: string, headings: readonly string[], rows: readonly string[]): string {
  const head = headings.map((heading) => `<th scope="col">${heading}</th>`).join("");
  return `<table>\n<caption>${escaped(caption)}</caption>\n<thead><tr>${head}</tr></thead>\n<tbody>\n${rows.join("")}</tbody>\n</table>\n`;
}
