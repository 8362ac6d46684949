import type { Document, Span } from "../../../../document/document.ts";
import { overlap } from "../../../../document/offsets.ts";
import type { Random } from "../../../../random.ts";
import { layOut } from "../../../../text/layout.ts";
import type { OnePassSettings } from "../../settings.ts";

// A corpus has one layout and whole arguments, and writers have many layouts and leave things out. These changes put
// spaces in the place of other characters, so every annotation keeps its offsets.

const LINE_BREAKS = /[\r\n]+/g;

type Rates = Pick<OnePassSettings, "variation" | "omission" | "excerpts">;

export function varies({ variation, omission, excerpts }: Rates): boolean {
  return variation + omission + excerpts > 0;
}

/** One draw of the document. A change whose rate is 0 draws no number, so it leaves a seed's run as it is. */
export function varied(document: Document, { variation, omission, excerpts }: Rates, random: Random): Document {
  const happens = (rate: number): boolean => rate > 0 && random.next() < rate;
  const laidOut = variation > 0 ? { ...document, text: varyLayout(document, variation, random) } : document;
  if (happens(omission)) return withOmission(laidOut, random);
  return happens(excerpts) ? excerptOf(laidOut, random) : laidOut;
}

/**
 * The text as another writer might have laid it out: half the time without its title and, at the given `rate`, with
 * paragraphs run together: all of them, or each at random.
 */
export function varyLayout({ text, components }: Document, rate: number, random: Random): string {
  const spaces = ({ length }: string): string => " ".repeat(length);
  // A title is a first line without a component, which is set off more than the paragraphs are.
  const line = /^\s*.+[\r\n]\s*[\r\n]/.exec(text)?.[0] ?? "";
  const isTitle =
    components.every(({ start }) => start >= line.length) && !/\n\s*\n\s*\S/.test(text.slice(line.length));
  const [title, body] = isTitle ? [line, text.slice(line.length)] : ["", text];

  const joinedShare = random.next() < rate ? [1, 1 / 3][random.below(2)] : 0;
  const joined = body.replace(LINE_BREAKS, (breaks) => (random.next() < joinedShare ? spaces(breaks) : breaks));
  return (random.below(2) ? title : spaces(title)) + joined;
}

/**
 * The essay without the sentences that state its thesis or, as often, without that of one claim that has reasons. A model
 * that has only seen whole essays finds a thesis in each, and a claim in each paragraph.
 */
function withOmission(document: Document, random: Random): Document {
  const { text, headings, components, relations } = document;
  const claims = components.filter(({ id, type }) => type === "claim" && relations.some(({ to }) => to === id));
  const omitted =
    claims.length > 0 && random.below(2)
      ? [claims[random.below(claims.length)]]
      : components.filter(({ type }) => type === "major-claim");
  return withoutSpans(
    document,
    layOut(text, headings).sentences.filter((sentence) => omitted.some((one) => overlap(one, sentence))),
  );
}

/**
 * The sentences of one link: half the time alone, and otherwise with about half of the rest. A model that has only seen
 * whole abstracts takes any first sentence for background.
 */
function excerptOf(document: Document, random: Random): Document {
  const { text, headings, components, relations } = document;
  if (relations.length === 0) return document;
  const { from, to } = relations[random.below(relations.length)];
  const ends = components.filter(({ id }) => id === from || id === to);
  const keptShare = random.below(2) / 2;
  const others = layOut(text, headings).sentences.filter((sentence) => !ends.some((end) => overlap(end, sentence)));
  return withoutSpans(
    document,
    others.filter(() => random.next() >= keptShare),
  );
}

/** The document without these stretches, and the annotations on them. */
export function withoutSpans(document: Document, cuts: readonly Span[]): Document {
  const blank = (text: string, { start, end }: Span): string =>
    text.slice(0, start) + " ".repeat(end - start) + text.slice(end);
  const components = document.components.filter((component) => !cuts.some((cut) => overlap(cut, component)));
  const ids = new Set(components.map(({ id }) => id));
  const relations = document.relations.filter(({ from, to }) => ids.has(from) && ids.has(to));
  return { ...document, text: cuts.reduce(blank, document.text), components, relations };
}
