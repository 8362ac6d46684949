import type { Labels } from "../labels.ts";
import { type AddedToken, ANSWER, componentToken, END, labelToken, NONE, PATH, SEPARATOR } from "./added-tokens.ts";
import type { Query } from "./input.ts";
import type { Reasoning } from "./output.ts";

// Which outputs are well formed. The paper decodes freely; constrained decoding allows these alone.

/** All that the form of an output depends on. */
export interface Form {
  query: Query;
  /** The number of components in the unit. */
  size: number;
  reasoning: Reasoning;
  labels: Labels;
}

/** The added tokens that may follow `written`, which is well formed so far. There is always one, until `</s>` is written. */
export function allowedAfter(form: Form, written: readonly AddedToken[]): AddedToken[] {
  const answerAt = written.indexOf(ANSWER);
  if (answerAt >= 0) return inAnswer(form, written.slice(answerAt + 1));
  if (form.reasoning === "nothing") return [ANSWER];
  if (written.length === 0) return [PATH];
  return { path: inPath, adjacency: inLinks, topological: inLayers }[form.reasoning](form, written.slice(1));
}

/** No well-formed output is longer. */
export function longestOutput({ size, reasoning }: Form): number {
  return 3 + 2 * size + (reasoning === "adjacency" ? 3 * mostLinks(size) : 2 * size);
}

/** A type, or components other than the query, each once. In ARIC each follows its relation. */
export function inAnswer(form: Form, written: readonly AddedToken[]): AddedToken[] {
  const { query, labels } = form;
  const relations = labels.relations.map(labelToken);
  if (query.subtask === "acc") return written.length === 0 ? labels.types.map(labelToken) : [END];
  if (query.subtask === "arc") return written.length === 0 ? relations : [END];
  const left = unwritten(form, [...written, componentToken(query.component)]);
  if (query.subtask === "ari") return [...left, END];
  if (written.length % 2 === 1) return left;
  return left.length > 0 ? [...relations, END] : [END];
}

/** Components, each once, down to the query. In ARIC each follows its relation, which for the first is `<none>`. */
function inPath(form: Form, written: readonly AddedToken[]): AddedToken[] {
  if (written.at(-1) === componentToken(form.query.component)) return [ANSWER];
  if (form.query.subtask !== "aric" || written.length % 2 === 1) return unwritten(form, written);
  return written.length === 0 ? [NONE] : form.labels.relations.map(labelToken);
}

/** Pairs of different components, with `|` between the pairs. */
function inLinks(form: Form, written: readonly AddedToken[]): AddedToken[] {
  const pair = written.slice(written.lastIndexOf(SEPARATOR) + 1);
  if (pair.length === 2) return (written.length + 1) / 3 < mostLinks(form.size) ? [SEPARATOR, ANSWER] : [ANSWER];
  return [...(form.size > 1 ? unwritten(form, pair) : []), ...(written.length === 0 ? [ANSWER] : [])];
}

/** Every component once, with `|` between layers. */
function inLayers(form: Form, written: readonly AddedToken[]): AddedToken[] {
  const left = unwritten(form, written);
  if (left.length === 0) return [ANSWER];
  return written.length === 0 || written.at(-1) === SEPARATOR ? left : [...left, SEPARATOR];
}

/** As many as a graph without cycles can have, or four a component, which is far above any annotated graph. */
function mostLinks(size: number): number {
  return Math.min((size * (size - 1)) / 2, 4 * size);
}

function unwritten({ size }: Form, written: readonly AddedToken[]): AddedToken[] {
  return Array.from({ length: size }, (_, component) => componentToken(component)).filter(
    (token) => !written.includes(token),
  );
}
