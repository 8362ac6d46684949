/** A stretch of a document's text, in UTF-16 units: `text.slice(start, end)` is the quote. */
export interface Span {
  start: number;
  end: number;
}

export interface Correctable {
  /** A person made or changed it, so it has no confidence. */
  corrected?: true;
}

export interface Sentence extends Span, Correctable {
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

export interface Component extends Span, Annotated, Correctable {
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
  /** The components that an MRC-GEN model said point at this one, in the order in which it wrote them. */
  generatedAnswer?: string[];
  /** The whole graph, from an MRC-GEN model that writes that in place of the path. */
  generatedGraph?: GraphListing;
}

/** A graph as groups of ids: a `[from, to]` for each relation, or layers from the roots down. */
export interface GraphListing {
  form: "adjacency" | "topological";
  groups: string[][];
}

export interface Relation extends Annotated, Correctable {
  /** The id that an annotated corpus gave it. */
  id?: string;
  /** The id of the component that gives the reason. */
  from: string;
  to: string;
  /** `support`, `attack`, or a corpus's own label. */
  type: string;
  confidence?: number;
  /** The path down to `from` that a decoder wrote when it was asked for this relation's type. */
  generatedPath?: string[];
}

/** What is said of a whole text or of a span, as in `{ design: "cohort" }`. */
export interface Labelled {
  labels?: Record<string, string>;
  /** Of each label that a model gave. */
  confidences?: Record<string, number>;
}

export interface LayerSpan extends Span, Labelled {
  id: string;
  type: string;
  confidence?: number;
}

/** Annotation beside the argument graph: spans of any types, such as drugs and outcomes, and links between them. */
export interface Layer {
  spans: LayerSpan[];
  links?: Pick<Relation, "from" | "to" | "type" | "confidence">[];
}

export const ELEMENT_TYPES = [
  "lead",
  "position",
  "claim",
  "counterclaim",
  "rebuttal",
  "evidence",
  "concluding-statement",
] as const;

/** A stretch of an essay with one job in it, by the scheme of the PERSUADE corpus. */
export interface Element extends Span, Correctable {
  type: (typeof ELEMENT_TYPES)[number];
  confidence?: number;
}

export interface Meta {
  title?: string;
  authors?: string[];
  year?: number;
  journal?: string;
  doi?: string;
  pmid?: string;
  /** As the database names them: `Randomized Controlled Trial`, `Review`. */
  publicationTypes?: string[];
  /** A table's other columns, by their headers. */
  columns?: Record<string, string>;
  /** The id of the earlier document of the run that is the same study. */
  duplicateOf?: string;
  /** The text is a corpus's own tokens with a space between them, so that is how it is to be split again. */
  tokenized?: boolean;
  /** `train`, `dev` or `test`, where a corpus does not keep its splits in files of their own. */
  split?: string;
  /** The file that the document was read from. */
  source?: string;
  /** Where a workspace has merged the copies of a study into this one: the files that held any of them. */
  sources?: string[];
  /** How many other records were merged into this one. */
  mergedCopies?: number;
}

/**
 * What a reader should know before trusting a document's graph. `whole-text`: a paper had no abstract that could be
 * found, so all of it was used. `scanned`: a PDF holds pictures of pages, and no text. `failed`: the miner failed on it.
 * `retracted`: its record says that the study was withdrawn. `table-left-out`, `sources-left-out`: an essay has a table,
 * or a list of sources, that is not mined.
 */
export type Flag =
  | "no-abstract"
  | "duplicate"
  | "whole-text"
  | "scanned"
  | "not-english"
  | "failed"
  | "retracted"
  | "table-left-out"
  | "sources-left-out";

/** `other` is a story, a list or a manual, on which no graph is forced. */
export const GENRES = ["research", "essay", "other"] as const;
export type Genre = (typeof GENRES)[number];

export const FEEDBACK_KINDS = [
  "no-thesis",
  "unsupported-claim",
  "paragraph-without-claim",
  "no-opposing-view",
  "unanswered-objection",
  "no-conclusion",
] as const;

/** A question for the writer of an essay, about the words at its span. */
export interface Feedback extends Span {
  kind: (typeof FEEDBACK_KINDS)[number];
  question: string;
  quote: string;
  /** The id of the component that is quoted, if it is one. */
  component?: string;
}

/** A text and its argument graph. It owns the text; everything else points into it. */
export interface Document extends Labelled {
  schema: 1;
  id: string;
  meta: Meta;
  flags?: Flag[];
  genre?: Genre;
  text: string;
  /** The parts of a full paper, in order. Each is mined by itself, and text outside them is not mined. */
  sections?: (Span & { title?: string })[];
  sentences: Sentence[];
  /** Titles and section labels such as "Results:". They belong to no sentence. */
  headings?: Span[];
  /** Of the prose, without headings, notices and sources. */
  paragraphs?: Span[];
  components: Component[];
  relations: Relation[];
  /** The id of the component that is the main conclusion or the thesis, if there is one. */
  main?: string;
  /** An essay's elements, in text order. Its graph is made from them. */
  discourse?: Element[];
  /** For each type of element that a model did not find: how sure it is that the essay has none. */
  lacks?: Partial<Record<Element["type"], number>>;
  /** By their names. */
  layers?: Record<string, Layer>;
  /** For training: the labels that its annotators looked for, by set. The absence of any other says nothing. */
  annotatedFor?: Record<string, string[]>;
  /** In text order. It is there, if only empty, exactly when an essay model mined the document. */
  feedback?: Feedback[];
  /** The lines of a brat file that no other field holds: events, normalisations, equivalences and what refers to them. */
  standoff?: string[];
  /** The model that mined the graph. An annotated document has none. With `only`, no graph was looked for. */
  model?: { name: string; version: string; only?: "roles" };
  /** A person has edited the graph, if only to delete from it. */
  corrected?: true;
  /** How many outputs of unconstrained decoding were malformed, and were replaced by the default answer. */
  invalidAnswers?: number;
}

/** The longest text that is read or mined, in UTF-16 units: about 150,000 words. */
export const MAX_TEXT_LENGTH = 1_000_000;

/** The type of a component or a link that no model was asked to type. */
export const UNKNOWN = "unknown";

export function createDocument(id: string, text: string, meta: Meta = {}): Document {
  return { schema: 1, id, meta, text, sentences: [], components: [], relations: [] };
}

/** The sum of the parts' `invalidAnswers`, as a field to spread. It is absent if no part has a count. */
export function totalInvalidAnswers(
  parts: readonly Pick<Document, "invalidAnswers">[],
): Pick<Document, "invalidAnswers"> {
  const counts = parts.flatMap(({ invalidAnswers }) => invalidAnswers ?? []);
  return counts.length > 0 ? { invalidAnswers: counts.reduce((total, count) => total + count) } : {};
}

/** A stored document may have no `genre`. It is an essay if it has an essay's questions. */
export function isEssay({ genre, feedback }: Pick<Document, "genre" | "feedback">): boolean {
  return genre ? genre === "essay" : feedback !== undefined;
}

/** Orders spans as they stand in the text. */
export function byPosition(a: Span, b: Span): number {
  return a.start - b.start || a.end - b.end;
}

/** What a person annotated or corrected has no confidence, and is taken as certain. */
export function sureOf({ confidence = 1 }: { confidence?: number }): number {
  return confidence;
}
