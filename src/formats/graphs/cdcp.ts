// CDCP (Park and Cardie, 2018): each comment is a text, with its propositions and their links in NAME.ann.json.
import { z } from "zod";
import type { Component, Document, Relation } from "../../document/document.ts";
import { offsetsOf } from "../../document/offsets.ts";
import { type ArgmineError, badInput, reason } from "../../errors.ts";
import { decode } from "../../io/decoding.ts";
import { readBytes } from "../../io/files.ts";
import type { ReaderOptions } from "../../io/reader.ts";
import { TEXT_LIMIT, textDocument } from "../text/plain-text.ts";

const whole = z.int().min(0);

/** `[[first, last], target]`: a run of propositions that support another together. */
const Supports = z.array(z.tuple([z.tuple([whole, whole]), whole])).nullish();

const Annotation = z.object({
  prop_offsets: z.array(z.tuple([whole, whole])),
  prop_labels: z.array(z.string().min(1)),
  reasons: Supports,
  evidences: Supports,
});
type Annotation = z.infer<typeof Annotation>;

export async function readCdcp(textPath: string, path: string, options: ReaderOptions): Promise<Document> {
  const { annotations, notices } = options;
  const document = textDocument(textPath, decode(textPath, await readBytes(textPath, TEXT_LIMIT), notices));
  if (annotations === "none") return document;
  const annotation = parsed(path, decode(path, await readBytes(path), notices));
  const components = componentsOf(path, document.text, annotation);
  return { ...document, components, relations: annotations === "all" ? relationsOf(path, annotation) : [] };
}

function parsed(path: string, json: string): Annotation {
  try {
    return Annotation.parse(JSON.parse(json));
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    throw damaged(path, `not CDCP's annotation (${issue ? [...issue.path, issue.message].join(": ") : reason(error)})`);
  }
}

/** The offsets count code points, and take in the space between two propositions, which is no part of either. */
function componentsOf(
  path: string,
  text: string,
  { prop_offsets: bounds, prop_labels: types }: Annotation,
): Component[] {
  if (bounds.length !== types.length) throw damaged(path, `it has ${bounds.length} spans and ${types.length} labels`);
  const { codePoints, toUtf16 } = offsetsOf(text);
  return bounds.map(([from, to], index) => {
    const padded = text.slice(toUtf16(from), toUtf16(to));
    const words = padded.trim();
    if (to > codePoints || words === "") throw damaged(path, `the span ${from}-${to} is not a part of the text`);
    const start = toUtf16(from) + padded.indexOf(words);
    return { id: idOf(index), start, end: start + words.length, text: words, type: types[index] };
  });
}

/** Each proposition of a run gets a link of its own. */
function relationsOf(path: string, { prop_offsets: { length }, reasons, evidences }: Annotation): Relation[] {
  const relations = new Map<string, Relation>();
  for (const [type, supports] of Object.entries({ reason: reasons, evidence: evidences })) {
    for (const [[first, last], target] of supports ?? []) {
      if (first > last || Math.max(last, target) >= length || (first <= target && target <= last))
        throw damaged(path, `the ${type} from ${first}-${last} to ${target} does not join two of its propositions`);
      for (let source = first; source <= last; source++)
        relations.set(`${source} ${target} ${type}`, { from: idOf(source), to: idOf(target), type });
    }
  }
  return [...relations.values()];
}

function idOf(index: number): string {
  return `T${index + 1}`;
}

function damaged(path: string, problem: string): ArgmineError {
  return badInput(path, problem, "Use this file and its text as they were published.");
}
