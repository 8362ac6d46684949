// The standoff format: https://brat.nlplab.org/standoff.html
import {
  byPosition,
  type Component,
  type Document,
  ELEMENT_TYPES,
  type Element,
  type Relation,
  type Span,
} from "../../document/document.ts";
import { typeOf } from "../../document/labels.ts";
import { type ArgmineError, badInput } from "../../errors.ts";
import { decode } from "../../io/decoding.ts";
import { readBytes } from "../../io/files.ts";
import { numberedLines } from "../../io/lines.ts";
import type { Notices } from "../../io/notices.ts";
import type { ReaderOptions, Source } from "../../io/reader.ts";
import { TEXT_LIMIT, textDocument } from "../text/plain-text.ts";
import { END_BEFORE_ID, LINES } from "./line-ends.ts";
import { type Counting, countingsOf, locate, quoteOf, spansIn, squeezed } from "./offsets.ts";
import { CORRECTED, ELEMENT, soundLines } from "./standoff.ts";

/** A line of an `.ann` file: its id, what follows the id, and `file:line`. */
interface Line {
  id: string;
  body: string;
  place: string;
}

interface SpanLine {
  label: string;
  /** As the file counts them. */
  fragments: Span[];
  quote: string;
}

const ELEMENT_LABELS = new Map(ELEMENT_TYPES.map((type) => [ELEMENT + type, type]));

const LEFT_OUT = "a line that refers to an id that the file lacks is left out.";

export function bratSource(textPath: string, annPath: string): Source {
  return {
    path: textPath,
    files: [textPath, annPath],
    async *read(options) {
      const { annotations, notices } = options;
      const text = decode(textPath, await readBytes(textPath, TEXT_LIMIT), notices, { keepBom: true });
      const document = textDocument(textPath, text);
      if (annotations === "none") yield document;
      else
        yield { ...document, ...parseAnn(annPath, decode(annPath, await readBytes(annPath), notices), text, options) };
    },
  };
}

/** The graph that an `.ann` file draws on a text. The order of its lines does not matter. */
export function parseAnn(
  path: string,
  ann: string,
  text: string,
  { annotations, notices }: ReaderOptions,
): Pick<Document, "components" | "relations" | "discourse" | "standoff" | "corrected"> {
  const lines = Array.from(numberedLines(ann.replace(END_BEFORE_ID, "\n")), ([number, line]): Line => {
    const [id] = line.trimStart().split(/\s/, 1);
    return { id, body: line.trimStart().slice(id.length).trimStart(), place: `${path}:${number}` };
  });
  const spans = parseComponents(lines.filter(startsWith("T")), text, notices);
  const components = spans.filter(({ type }) => !ELEMENT_LABELS.has(type));
  if (annotations === "spans") {
    return { components: components.map(({ label: _label, ...component }) => component), relations: [] };
  }
  const stray = lines.find(({ id }) => !/^(?:[TRAMEN]\d|[#*])/.test(id));
  if (stray) throw badInput(stray.place, "not a brat annotation", "Start each line with an id such as T1 or R1.");
  const ids = new Set(components.map(({ id }) => id));
  const isLink = (line: Line): boolean => startsWith("R")(line) && !/:E\d/.test(line.body);
  const relations = lines
    .filter(isLink)
    .sort(byId)
    .map((line) => parseRelation(line, ids));
  const owners = new Map([...spans, ...relations].map((owner) => [owner.id, owner]));
  const rest = lines.filter((line) => !startsWith("T")(line) && !isLink(line)).sort(byId);
  const others = rest
    .filter((line) => !attach(line, owners))
    .map((line) => ({ ...line, text: `${line.id}\t${line.body}` }));
  const standoff = soundLines(
    others.map(({ text }) => text),
    owners.keys(),
  );
  const kept = new Set(standoff);
  for (const { text, place } of others) if (!kept.has(text)) notices.add(place, LEFT_OUT);
  const isCorrected = [...owners.values()].some(({ corrected }) => corrected);
  const discourse = spans.flatMap(({ start, end, type: label, corrected }): Element[] => {
    const type = ELEMENT_LABELS.get(label);
    return type ? [{ start, end, type, ...(corrected && { corrected }) }] : [];
  });
  return {
    components,
    relations,
    ...(discourse.length > 0 && { discourse }),
    ...(standoff.length > 0 && { standoff }),
    ...(isCorrected && { corrected: true }),
  };
}

const startsWith = (letter: string) => (line: Line) => line.id[0] === letter && /\d/.test(line.id[1] ?? "");
const idOrder = new Intl.Collator("en", { numeric: true });
const byId = (a: { id: string }, b: { id: string }): number => idOrder.compare(a.id, b.id);

function parseComponents(lines: Line[], text: string, notices: Notices): Component[] {
  const ids = new Set<string>();
  const entries = lines.map((line) => {
    if (ids.has(line.id)) throw badInput(line.place, `${line.id} is defined twice`, "Give each component its own id.");
    ids.add(line.id);
    return { ...line, ...parseSpanLine(line) };
  });
  // The counting that fits most quotes goes first, as a short quote can fit a wrong counting by chance.
  const tried = countingsOf(text)
    .map((counting) => {
      const found = entries.map(({ fragments, quote }) => locate(text, counting, fragments, quote));
      return { counting, found, fits: found.filter(Boolean).length };
    })
    .sort((a, b) => b.fits - a.fits);
  const components = entries.map(({ id, place, label }, index): Component => {
    const fit = tried.find(({ found }) => found[index]);
    const found = fit?.found[index];
    if (!found) throw missedText(entries[index], text, tried[0].counting);
    const { quirk } = fit.counting;
    if (quirk) notices.add(place, `the offsets ${quirk}. They were moved to where the quoted text stands.`);
    const pieces = joinedOverLineEnds(text, found);
    const start = pieces[0].start;
    const end = pieces.reduce((last, piece) => Math.max(last, piece.end), start);
    const component = { id, start, end, text: text.slice(start, end), ...typeOf("component", label) };
    return pieces.length > 1 ? { ...component, fragments: pieces } : component;
  });
  return components.sort((a, b) => byPosition(a, b) || byId(a, b));
}

/** `Claim 0 5;9 14<TAB>the quote` */
function parseSpanLine({ id, body, place }: Line): SpanLine {
  const match = /^(\S+)\s+(\d+\s+\d+(?: ?; ?\d+ +\d+){0,9999})(?:\s(.*))?$/s.exec(body);
  if (!match) throw badInput(place, `${id} has no type and offsets`, `Write it as "${id}<TAB>Claim 0 9<TAB>its text".`);
  const fragments = match[2].split(";").map((pair) => {
    const [start, end] = pair.trim().split(/\s+/).map(Number);
    return { start, end };
  });
  if (fragments.some(({ start, end }) => start >= end)) {
    throw badInput(place, `${id} has offsets that do not rise`, "Give the start first, then a later end.");
  }
  return { label: match[1], fragments, quote: match[3] ?? "" };
}

function missedText({ id, place, fragments, quote }: Line & SpanLine, text: string, counting: Counting): ArgmineError {
  const short = (words: string): string => `"${squeezed(words).slice(0, 40)}${words.length > 40 ? "..." : ""}"`;
  const found = spansIn(counting, fragments);
  const offsets = `${fragments[0].start}-${fragments[fragments.length - 1].end}`;
  const problem = found.some(({ end }) => end > text.length)
    ? `${id} runs past the end of the text, at ${offsets}`
    : `${id} quotes ${short(quote)}, but the text at ${offsets} is ${short(quoteOf(text, found))}`;
  return badInput(place, problem, "Correct the offsets, or restore the .txt that was annotated.");
}

/** brat cannot write a line end inside a fragment, so fragments with only that between them are one stretch. */
function joinedOverLineEnds(text: string, fragments: Span[]): Span[] {
  const pieces: Span[] = [];
  for (const { start, end } of fragments.toSorted(byPosition)) {
    const last = pieces.at(-1);
    if (last && last.end < start && text.slice(last.end, start).search(LINES) < 0) last.end = end;
    else pieces.push({ start, end });
  }
  return pieces;
}

/** `supports Arg1:T1 Arg2:T2`. With other names for its arguments, the first is the source. */
function parseRelation({ id, body, place }: Line, components: Set<string>): Relation {
  const match = /^(\S+)\s+([^\s:]+):(\S+)\s+[^\s:]+:(\S+)/.exec(body);
  if (!match) {
    throw badInput(place, `${id} has no type and two ends`, `Write it as "${id}<TAB>support Arg1:T1 Arg2:T2".`);
  }
  const [, label, firstName, first, second] = match;
  const [from, to] = firstName.toLowerCase() === "arg2" ? [second, first] : [first, second];
  const missing = [from, to].find((end) => !components.has(end));
  if (missing !== undefined) {
    const problem = `${id} ${missing === to ? "points at" : "starts from"} ${missing}, which is not a component`;
    throw badInput(place, problem, `Delete ${id}, or give it the id of a T line.`);
  }
  return { id, from, to, ...typeOf("relation", label) };
}

/** Gives an attribute (`Stance T3 For`) or a note (`AnnotatorNotes T3<TAB>words`) to its owner, if it has one. */
function attach({ id, body }: Line, owners: Map<string | undefined, Component | Relation>): boolean {
  const match = /^[AM#]/.test(id) ? /^(\S+)\s+(\S+)(.*)$/s.exec(body) : null;
  const owner = match && owners.get(match[2]);
  if (!match || !owner) return false;
  const value = match[3].trim();
  if (id.startsWith("#")) {
    owner.notes ??= [];
    owner.notes.push(value);
  } else if (match[1] === CORRECTED && value === "") {
    owner.corrected = true;
  } else {
    owner.attributes ??= {};
    owner.attributes[match[1]] = value || true;
  }
  return true;
}
