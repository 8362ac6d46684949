/** A stretch of a document's text, in UTF-16 units: `text.slice(start, end)` is the quote. */
export interface Span {
  start: number;
  end: number;
}

export interface Sentence extends Span {
  /** `background`, `method`, `result`, `conclusion`, `other`, or a corpus's own label. */
  role?: string;
  confidence?: number;
}

/** What an annotated corpus says of a component or a relation beyond its type. A mined graph has none of it. */
export interface Annotated {
  /** The corpus's own spelling of a shipped type: `MajorClaim`, `Partial-Attack`. */
  label?: string;
  /** Such as `{ Stance: "For" }`. An attribute without a value is `true`. */
  attributes?: Record<string, string | true>;
  notes?: string[];
}

export interface Component extends Span, Annotated {
  id: string;
  text: string;
  /** The pieces of a discontinuous component. `start`, `end` and `text` cover them all, gaps included. */
  fragments?: Span[];
  /** `major-claim`, `claim`, `premise`, or a corpus's own label. */
  type: string;
  confidence?: number;
  /** Ids along the relations, from a component that points at nothing down to this one. */
  path?: string[];
  /** The path that a decoder wrote, which need not follow the relations. */
  generatedPath?: string[];
}

export interface Relation extends Annotated {
  /** The id that an annotated corpus gave it. */
  id?: string;
  /** The id of the component that gives the reason. */
  from: string;
  to: string;
  /** `support`, `attack`, or a corpus's own label. */
  type: string;
  confidence?: number;
}

export interface Meta {
  title?: string;
  doi?: string;
  /** The file that the document was read from. */
  source?: string;
}

/** A text and its argument graph. It owns the text; everything else points into it. */
export interface Document {
  schema: 1;
  id: string;
  meta: Meta;
  text: string;
  sentences: Sentence[];
  /** Titles and section labels such as "Results:". They belong to no sentence. */
  headings?: Span[];
  components: Component[];
  relations: Relation[];
  /** The model that mined the graph. An annotated document has none. */
  model?: { name: string; version: string };
}

/** The longest text that is read or mined, in UTF-16 units: about 150,000 words. */
export const MAX_TEXT_LENGTH = 1_000_000;

export function createDocument(id: string, text: string, meta: Meta = {}): Document {
  return { schema: 1, id, meta, text, sentences: [], components: [], relations: [] };
}

/** Orders spans as they stand in the text. */
export function byPosition(a: Span, b: Span): number {
  return a.start - b.start || a.end - b.end;
}
