import { embedFeatures, linear } from "../../../nn/layers.ts";
import type { Scope } from "../../../nn/scope.ts";
import { transformer } from "../../../nn/transformer.ts";
import * as t from "../../../tensor/operators.ts";
import { fixedLength } from "../../../tensor/shape.ts";
import { floats, type Tensor } from "../../../tensor/tensor.ts";
import { lengthOf, type Passage, type Range } from "../../passages.ts";
import type { Definition } from "../definition.ts";

// Step 2: a vector for each span, in the context of the others. It serves sentences and components alike.

export const HEADS = 4;
export const LAYERS = 2;

/** The span's mean, its first token, its last token, and its discourse marker. */
const VIEWS = 4;
/** With the setting `markers`, a component has these too: its whole marker, the token before it and the one after. */
const MARKER_VIEWS = 3;
/** The discourse marker is taken as the first token and this many before it. */
const MARKER_TOKENS = 4;

/** Classes of: the span's index from the start and from the end; its paragraph's; its index within that paragraph. */
const PLACES = [16, 16, 4, 4, 8, 8];
const MEASURES = 3;
const FEATURES = PLACES.reduce((all, classes) => all + classes, MEASURES);

export function poolingInput(spans: string, markers = false): Tensor {
  return floats(spans, VIEWS + (markers ? MARKER_VIEWS : 0), "tokens");
}

export function placesInput(spans: string): Tensor {
  return floats(spans, FEATURES);
}

/** From `tokens` [tokens, hidden] to [spans, width]. */
export function spanVectors(
  scope: Scope,
  { settings }: Definition,
  tokens: Tensor,
  pooling: Tensor,
  places: Tensor,
): Tensor {
  const { width, dropout } = settings;
  const [spans] = pooling.shape;
  const joined = fixedLength(pooling.shape, 1) * fixedLength(tokens.shape, -1);
  const views = t.reshape(t.matmul(t.rows(pooling), tokens), [spans, joined]);
  const content = linear(scope.at("content"), scope.dropout(views, dropout), width);
  const alone = t.reshape(t.add(content, embedFeatures(scope.at("places"), places, width)), [1, spans, width]);
  return t.rows(transformer(scope, alone, { layers: LAYERS, heads: HEADS, dropout }));
}

/** The first view alone, [spans, hidden]. */
export function spanMeans(tokens: Tensor, pooling: Tensor): Tensor {
  return t.matmul(t.rows(t.slice(pooling, 1, 0, 1)), tokens);
}

/** Each view of a span is a mean of tokens; this gives the share of each token in it. */
export function poolingOf({ tokens, sentences }: Passage, spans: readonly Range[], markers = false): Float32Array {
  const count = VIEWS + (markers ? MARKER_VIEWS : 0);
  const pooling = new Float32Array(spans.length * count * tokens.length);
  spans.forEach(({ first, end }, span) => {
    const views = [
      [first, end],
      [first, first + 1],
      [end - 1, end],
      [Math.max(0, first - MARKER_TOKENS), first + 1],
    ];
    if (markers) {
      // The whole marker runs from the sentence's start, or from the last component's end. It may be empty.
      const opening = sentences.findLast((sentence) => sentence.first <= first)?.first ?? 0;
      views.push(
        [Math.max(opening, spans[span - 1]?.end ?? 0), first],
        [Math.max(0, first - 1), first],
        [end, Math.min(tokens.length, end + 1)],
      );
    }
    views.forEach(([from, to], view) => {
      const row = (span * count + view) * tokens.length;
      pooling.fill(1 / (to - from), row + from, row + to);
    });
  });
  return pooling;
}

/** Where each span stands. All is counted in tokens and spans, so that white space has no effect. */
export function placesOf({ tokens }: Passage, spans: readonly Range[], byParagraph: boolean): Float32Array {
  const places = new Float32Array(spans.length * FEATURES);
  const paragraphs = spans.map(({ first }) => tokens[first].paragraph);
  spans.forEach((span, index) => {
    places.set([span.first / tokens.length, span.end / tokens.length, Math.log(lengthOf(span)) / 4], index * FEATURES);
    const own = paragraphs[index];
    const inParagraph = [
      own - tokens[0].paragraph,
      tokens[tokens.length - 1].paragraph - own,
      index - paragraphs.indexOf(own),
      paragraphs.lastIndexOf(own) - index,
    ];
    let column = index * FEATURES + MEASURES;
    [index, spans.length - 1 - index, ...(byParagraph ? inParagraph : [])].forEach((count, place) => {
      places[column + Math.min(count, PLACES[place] - 1)] = 1;
      column += PLACES[place];
    });
  });
  return places;
}
