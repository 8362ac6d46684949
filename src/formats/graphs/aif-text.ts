// AIF gives a proposition's words but not its place, and often no text at all. Our components are stretches of a text.
import { decodeHTML } from "entities";
import type { Span } from "../../document/document.ts";
import type { AifNode } from "./aif-nodeset.ts";

export interface SourceText {
  text: string;
  /** By node id, the passage that the analyst marked. */
  highlights: Map<string, Span>;
}

/** Only what OVA's text box makes is taken for a tag, as an oAMF module puts plain text here: `dose<max and age>60`. */
const TAG = /<(\/?)(span|div|br|p|li|h[1-6]|ul|ol|a|b|i|u|em|strong|font|su[bp])(\s[^<>]*)?\/?>/gi;

export function sourceTextOf(html: string): SourceText {
  const highlights = new Map<string, Span>();
  const open: { id?: string; start: number }[] = [];
  let text = "";
  let done = 0;
  let isLineStart = true;
  for (const { 0: tag, 1: slash, 2: name, 3: attributes = "", index } of html.matchAll(TAG)) {
    const words = decodeHTML(html.slice(done, index));
    text += words;
    if (words !== "") isLineStart = words.endsWith("\n");
    done = index + tag.length;
    if (/^br$/i.test(name) || (/^(?:div|p|li|h\d)$/i.test(name) && !isLineStart)) {
      text += "\n";
      isLineStart = true;
    } else if (/^span$/i.test(name) && !slash) {
      open.push({ id: /\bid=["']node([^"']+)/.exec(attributes)?.[1], start: text.length });
    } else if (/^span$/i.test(name)) {
      const { id, start } = open.pop() ?? { start: 0 };
      if (id !== undefined && !highlights.has(id)) highlights.set(id, { start, end: text.length });
    }
  }
  return { text: text + decodeHTML(html.slice(done)), highlights };
}

/** What was said, for a map without a source text. A locution that reports another, as an analyst's does, is left out. */
export function transcriptOf(nodes: AifNode[]): string {
  const reports = (node: AifNode): boolean =>
    node.targets.some(({ type, targets }) => type === "YA" && targets.some((target) => target.type === "L"));
  return nodes
    .filter((node) => node.type === "L" && !reports(node))
    .map(({ text }) => text.trim())
    .join("\n");
}

/**
 * Where each proposition stands: at its highlight or its locution's, else at its own words, else at its locution's. One
 * that stands nowhere, such as an unstated premise, is not in the result.
 */
export function placesOf(propositions: AifNode[], { text, highlights }: SourceText): Map<AifNode, Span> {
  const finder = new Finder(text);
  const places = new Map<AifNode, Span>();
  const unused = new Set(propositions.map(locutionOf));
  const ways = [
    (node: AifNode) => finder.take(highlights.get(node.id) ?? highlights.get(locutionOf(node)?.id ?? "")),
    (node: AifNode) => finder.find(node.text),
    (node: AifNode) => {
      const locution = locutionOf(node);
      // It can be the place of one proposition only. Its text starts with the speaker's name.
      return locution && unused.delete(locution) ? finder.find(locution.text.replace(/^[^:]{1,60}:\s/, "")) : undefined;
    },
  ];
  // Longer ones choose first, so that "Yes" does not settle inside another proposition.
  const ordered = propositions.toSorted((a, b) => b.text.length - a.text.length);
  for (const way of ways) {
    for (const node of ordered) {
      const place = places.get(node) ?? way(node);
      if (place) places.set(node, place);
    }
  }
  return places;
}

/** L to YA to I, in Inference Anchoring Theory. */
function locutionOf({ sources }: AifNode): AifNode | undefined {
  return sources.find(({ type }) => type === "YA")?.sources.find(({ type }) => type === "L");
}

/** Finds words whatever their case, spacing and quotation marks, and gives no stretch out twice. */
class Finder {
  readonly #text: string;
  readonly #folded: { text: string; origins: number[] };
  readonly #taken: Uint8Array;
  /** For each wording, where its last search ended. */
  readonly #searched = new Map<string, number>();

  constructor(text: string) {
    this.#text = text;
    this.#folded = folded(text);
    this.#taken = new Uint8Array(text.length);
  }

  /** The span without the white space at its ends, if it is free. */
  take(span: Span | undefined): Span | undefined {
    if (!span) return undefined;
    const quote = this.#text.slice(span.start, span.end);
    const [start, end] = [span.end - quote.trimStart().length, span.start + quote.trimEnd().length];
    if (start >= end || this.#taken.subarray(start, end).includes(1)) return undefined;
    this.#taken.fill(1, start, end);
    return { start, end };
  }

  find(words: string): Span | undefined {
    const whole = folded(words).text;
    return this.#next(whole) ?? this.#next(whole.replace(/[.,;:!?]$/, ""));
  }

  #next(wording: string): Span | undefined {
    const { text, origins } = this.#folded;
    if (wording === "") return undefined;
    const splitsWord = (at: number): boolean =>
      /^[\p{L}\p{N}]{2}$/u.test(this.#text.slice(Math.max(at - 1, 0), at + 1));
    let at = text.indexOf(wording, this.#searched.get(wording));
    for (; at >= 0; at = text.indexOf(wording, at + wording.length)) {
      const span = { start: origins[at], end: origins[at + wording.length - 1] + 1 };
      if (splitsWord(span.start) || splitsWord(span.end) || !this.take(span)) continue;
      this.#searched.set(wording, at + wording.length);
      return span;
    }
    this.#searched.set(wording, text.length);
    return undefined;
  }
}

/** The text in lower case, with plain quotation marks and no white space, and where each of its units came from. */
function folded(text: string): { text: string; origins: number[] } {
  const origins = Array.from(text.matchAll(/\S/g), ({ index }) => index);
  const units = origins.map((index) => text[index].toLowerCase()[0]);
  return { text: units.join("").replace(/[‘’“”"]/g, "'"), origins };
}
