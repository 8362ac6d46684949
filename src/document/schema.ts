import { z } from "zod";
import {
  type Document,
  ELEMENT_TYPES,
  type Feedback,
  type Flag,
  GENRES,
  MAX_TEXT_LENGTH,
  type Span,
} from "./document.ts";

const name = z.string().min(1);
const offset = z.int().nonnegative();
const span = { start: offset, end: offset };
const confidence = z.number().min(0).max(1).optional();
const corrected = z.literal(true).optional();
const annotated = {
  corrected,
  label: name.optional(),
  attributes: z.record(name, z.union([z.string(), z.literal(true)])).optional(),
  notes: z.array(z.string()).optional(),
};
/** It becomes part of a head's name. */
export const LAYER_NAME = /^[\w-]+$/;
const key = z.string().regex(LAYER_NAME, "expected a name of letters, digits, - and _");
const labelled = {
  labels: z.record(key, name).optional(),
  confidences: z.record(key, z.number().min(0).max(1)).optional(),
};
const layer = z.looseObject({
  spans: z.array(z.looseObject({ id: name, ...span, type: name, confidence, ...labelled })),
  links: z.array(z.looseObject({ from: name, to: name, type: name, confidence })).optional(),
});

// Objects are loose, so that fields added by a later release or another tool pass through.
const fields = z.looseObject({
  schema: z.literal(1, "this release reads schema 1 only").default(1),
  id: name,
  meta: z
    .looseObject({
      title: z.string().optional(),
      authors: z.preprocess((names) => (typeof names === "string" ? [names] : names), z.array(z.string())).optional(),
      year: z
        .preprocess((year) => (typeof year === "string" && /^\d{4}$/.test(year) ? Number(year) : year), z.int())
        .optional(),
      journal: z.string().optional(),
      doi: z.string().optional(),
      pmid: z.union([z.string(), z.int().transform(String)]).optional(),
      publicationTypes: z.array(z.string()).optional(),
      columns: z.record(z.string(), z.string()).optional(),
      duplicateOf: z.string().optional(),
      source: z.string().optional(),
      sources: z.array(z.string()).optional(),
      mergedCopies: z.int().nonnegative().optional(),
    })
    .default(() => ({})),
  // Any name passes, since a later release may add flags.
  flags: z.array(z.custom<Flag>((flag) => typeof flag === "string", "expected the name of a flag")).optional(),
  genre: z.enum(GENRES).optional(),
  text: z.string().max(MAX_TEXT_LENGTH),
  sections: z.array(z.looseObject({ ...span, title: z.string().optional() })).optional(),
  sentences: z.array(z.looseObject({ ...span, role: name.optional(), confidence, corrected })).default(() => []),
  headings: z.array(z.looseObject(span)).optional(),
  paragraphs: z.array(z.looseObject(span)).optional(),
  components: z
    .array(
      z.looseObject({
        id: name,
        ...span,
        text: z.string().optional(),
        type: name,
        confidence,
        path: z.array(name).optional(),
        generatedPath: z.array(name).optional(),
        generatedAnswer: z.array(name).optional(),
        generatedGraph: z
          .object({ form: z.enum(["adjacency", "topological"]), groups: z.array(z.array(name)) })
          .optional(),
        fragments: z.array(z.object(span)).min(1).optional(),
        ...annotated,
      }),
    )
    .default(() => []),
  relations: z
    .array(
      z.looseObject({
        id: name.optional(),
        from: name,
        to: name,
        type: name,
        confidence,
        generatedPath: z.array(name).optional(),
        ...annotated,
      }),
    )
    .default(() => []),
  main: name.optional(),
  discourse: z.array(z.looseObject({ ...span, type: z.enum(ELEMENT_TYPES), confidence, corrected })).optional(),
  lacks: z.partialRecord(z.enum(ELEMENT_TYPES), z.number().min(0).max(1)).optional(),
  layers: z.record(key, layer).optional(),
  ...labelled,
  annotatedFor: z.record(name, z.array(name)).optional(),
  feedback: z
    .array(
      z.looseObject({
        kind: z.custom<Feedback["kind"]>((kind) => typeof kind === "string", "expected the name of a kind"),
        question: z.string(),
        ...span,
        quote: z.string(),
        component: name.optional(),
      }),
    )
    .optional(),
  standoff: z.array(z.string()).optional(),
  model: z.looseObject({ name: z.string(), version: z.string(), only: z.literal("roles").optional() }).optional(),
  corrected,
  invalidAnswers: offset.optional(),
});

type Fields = z.output<typeof fields>;
type Complain = (path: (string | number)[], message: string) => void;

/**
 * A Document from outside. Its spans lie in its text and quote it, its component ids differ, and its relations,
 * paths and `main` name its components. Only `id` and `text` are required, and a component may leave out its quote.
 */
export const documentSchema: z.ZodType<Document> = fields
  .superRefine((document, context) => {
    const complain: Complain = (path, message) => context.addIssue({ code: "custom", path, message });
    checkOffsets(document, complain);
    checkIds(document, complain);
    checkLayers(document, complain);
  })
  .transform((document) => ({
    ...document,
    components: document.components.map(({ id, start, end, text: _quote, ...rest }) => ({
      id,
      start,
      end,
      text: document.text.slice(start, end),
      ...rest,
    })),
  }));

function checkOffsets(document: Fields, complain: Complain): void {
  const { text, sentences, headings = [], sections = [], components, feedback = [] } = document;
  const { paragraphs = [], discourse = [], layers = {} } = document;
  const lists: Record<string, Span[]> = { sentences, headings, paragraphs, sections, components, discourse, feedback };
  for (const [name, { spans }] of Object.entries(layers)) lists[`layers.${name}.spans`] = spans;
  for (const [list, spans] of Object.entries(lists)) {
    for (const [index, { start, end }] of spans.entries()) {
      if (start >= end || end > text.length) {
        complain([list, index], `${start}-${end} is not a stretch of a text that is ${text.length} long`);
      }
    }
  }
  for (const [index, { start, end, text: quote, fragments }] of components.entries()) {
    if (quote !== undefined && quote !== text.slice(start, end)) {
      complain(["components", index], `its text is not what stands at ${start}-${end}, counted in UTF-16 units`);
    }
    if (fragments?.some((piece) => piece.start < start || piece.start >= piece.end || piece.end > end)) {
      complain(["components", index, "fragments"], `a fragment is not a stretch of ${start}-${end}`);
    }
  }
}

function checkIds({ components, relations, main }: Fields, complain: Complain): void {
  const ids = new Set<string>();
  for (const [index, { id }] of components.entries()) {
    if (ids.has(id)) complain(["components", index, "id"], `two components have the id ${id}`);
    ids.add(id);
  }
  const expectComponent = (id: string, ...path: (string | number)[]): void => {
    if (!ids.has(id)) complain(path, `${id} is not a component`);
  };
  if (main !== undefined) expectComponent(main, "main");
  for (const [index, { from, to }] of relations.entries()) {
    expectComponent(from, "relations", index, "from");
    expectComponent(to, "relations", index, "to");
  }
  for (const [index, { path = [] }] of components.entries()) {
    for (const id of path) expectComponent(id, "components", index, "path");
  }
}

function checkLayers({ layers = {} }: Fields, complain: Complain): void {
  for (const [name, { spans, links = [] }] of Object.entries(layers)) {
    const ids = new Set(spans.map(({ id }) => id));
    if (ids.size < spans.length) complain(["layers", name, "spans"], "two spans have one id");
    for (const [index, { from, to }] of links.entries()) {
      const stray = [from, to].find((id) => !ids.has(id));
      if (stray) complain(["layers", name, "links", index], `${stray} is not a span of this layer`);
    }
  }
}
