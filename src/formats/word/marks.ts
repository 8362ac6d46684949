import type { Span } from "../../document/document.ts";
import { countBelow } from "../../document/offsets.ts";
import type { ElementLook } from "../../present/elements.ts";
import type { Highlight } from "./highlights.ts";

/** The words that a comment is about. It is not empty. */
export interface Anchor extends Span {
  id: number;
}

/** Text that can be one run of Word's: it has one look, and no comment starts or ends inside it. */
export interface Stretch extends Span {
  look?: ElementLook;
  /** The ids of the comments that start before it, and of those that end after it. */
  opens: number[];
  closes: number[];
}

/** Highlights and comments over one text. */
export class Marks {
  /** Ascending. Each starts a stretch. */
  readonly #edges: number[];
  readonly #looks: (ElementLook | undefined)[];
  readonly #opening = new Map<number, number[]>();
  readonly #closing = new Map<number, number[]>();

  constructor(highlights: readonly Highlight[], anchors: readonly Anchor[]) {
    const edges = new Set([0, ...[...highlights, ...anchors].flatMap(({ start, end }) => [start, end])]);
    this.#edges = [...edges].sort((a, b) => a - b);
    this.#looks = this.#edges.map(() => undefined);
    // Where highlights overlap, the shorter shows.
    for (const { start, end, look } of highlights.toSorted((a, b) => b.end - b.start - (a.end - a.start)))
      this.#looks.fill(look, countBelow(this.#edges, start), countBelow(this.#edges, end));
    for (const { id, start, end } of anchors) {
      this.#opening.set(start, [...(this.#opening.get(start) ?? []), id]);
      this.#closing.set(end, [...(this.#closing.get(end) ?? []), id]);
    }
  }

  stretchesOf(span: Span): Stretch[] {
    const stretches: Stretch[] = [];
    for (let start = span.start, next = countBelow(this.#edges, start + 1); start < span.end; next++) {
      const end = Math.min(this.#edges[next] ?? span.end, span.end);
      const [opens, closes] = [this.#opening.get(start) ?? [], this.#closing.get(end) ?? []];
      stretches.push({ start, end, look: this.#looks[next - 1], opens, closes });
      start = end;
    }
    return stretches;
  }
}

/** The part of `span` that lies in `places`, which are in order, not empty and at least one. If none does, the nearest. */
export function within(places: readonly Span[], { start, end }: Span): Span {
  const first = places.find((place) => place.end > start);
  const last = places.findLast((place) => place.start < end);
  if (first && last && first.start <= last.start && start < end)
    return { start: Math.max(start, first.start), end: Math.min(end, last.end) };
  return last ?? places[0];
}
