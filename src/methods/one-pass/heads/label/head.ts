import type { Document, Labelled, LayerSpan } from "../../../../document/document.ts";
import { crossEntropy, linear } from "../../../../nn/layers.ts";
import type { Scope } from "../../../../nn/scope.ts";
import { labelMeasures, labelNamesIn } from "../../../../scoring/label-measures.ts";
import * as t from "../../../../tensor/operators.ts";
import { Program, type Tensors } from "../../../../tensor/program.ts";
import { floats, type Tensor } from "../../../../tensor/tensor.ts";
import { argmax, rowOf } from "../../../../tensor/value.ts";
import { byFrequency } from "../../../labels.ts";
import { inPassage, type Passage, type Range } from "../../../passages.ts";
import type { Definition } from "../../definition.ts";
import { tokensInput } from "../../encoder/encoder.ts";
import { type Fed, type Head, type HeadKind, subjectOf } from "../head.ts";
import { placesInput, placesOf, poolingInput, poolingOf, spanVectors } from "../span-vectors.ts";

/** One label of a text, as `label:design`, or of each span of a layer, as `label:dose@drugs`. */
export const label: HeadKind = { kind: "label", namesIn: labelNamesIn, named, measures: labelMeasures };

function named(name: string): Head {
  const [key, layer] = subjectOf(name).split("@");
  /** The types of the spans that have this label in training. No other is given it. */
  const bearers = `${name}:types`;
  const spansOf = ({ layers }: Document): LayerSpan[] => layers?.[layer]?.spans ?? [];
  const itemsOf = (document: Document): Labelled[] => (layer ? spansOf(document) : [document]);
  const labelOf = ({ labels }: Labelled): string | undefined => labels?.[key];
  /** A text is read as one span for each of its passages. */
  const itemsIn = (document: Document, passage: Passage, { labels }: Definition): (Range & { span: Labelled })[] =>
    layer
      ? inPassage(passage, spansOf(document)).filter(({ span }) => labels[bearers].includes(span.type))
      : [{ first: 0, end: passage.tokens.length, span: document }];

  return {
    name,
    labelWeights: [`${name}.scores`],
    teaches: (document) => itemsOf(document).some(labelOf),
    labelsOf: (documents) => ({
      [name]: byFrequency(documents.flatMap(itemsOf).flatMap((item) => labelOf(item) ?? [])),
      ...(layer && {
        [bearers]: byFrequency(
          documents
            .flatMap(spansOf)
            .filter(labelOf)
            .map(({ type }) => type),
        ),
      }),
    }),
    learner(definition) {
      const values = definition.labels[name];
      const inputs = { ...inputsOf(name), targets: floats(name, values.length) };
      return {
        inputs,
        loss: (scope, tokens) => crossEntropy(scores(scope, definition, name, tokens, inputs), inputs.targets),
        feeds(document, passage) {
          const items = itemsIn(document, passage, definition);
          const targets = Float32Array.from(
            items.flatMap(({ span }) => values.map((value) => Number(value === labelOf(span)) / items.length)),
          );
          if (!targets.some(Boolean)) return undefined;
          const { sizes, feeds } = feedsOf(name, passage, items);
          return { sizes, feeds: { ...feeds, targets } };
        },
      };
    },
    async predictor(scope, definition) {
      const values = definition.labels[name];
      const inputs = { ...inputsOf(name), tokens: tokensInput(definition) };
      const shares = t.softmax(scores(scope, definition, name, inputs.tokens, inputs));
      const program = await Program.compile<string, "shares">(inputs, { shares }, { freesMemory: true });
      return (document) => {
        const totals = new Map<Labelled, Float32Array>();
        return {
          async read(passage, tokens) {
            const items = itemsIn(document, passage, definition);
            if (items.length === 0) return;
            const { sizes, feeds } = feedsOf(name, passage, items);
            const { shares } = await program.run(sizes, { ...feeds, tokens });
            for (const [index, { span }] of items.entries()) {
              const row = rowOf(shares, index, values.length);
              totals.set(span, totals.get(span)?.map((total, at) => total + row[at]) ?? row);
            }
          },
          finish() {
            for (const [item, total] of totals) {
              const best = argmax(total);
              item.labels = { ...item.labels, [key]: values[best] };
              item.confidences = { ...item.confidences, [key]: total[best] / total.reduce((all, one) => all + one) };
            }
          },
        };
      };
    },
  };
}

type Inputs = Tensors<"pooling" | "places">;

/** The number of items is the dimension that has the head's name. */
function inputsOf(name: string): Inputs {
  return { pooling: poolingInput(name), places: placesInput(name) };
}

function feedsOf(name: string, passage: Passage, items: readonly Range[]): Fed {
  return {
    sizes: { [name]: items.length, tokens: passage.tokens.length },
    feeds: { pooling: poolingOf(passage, items), places: placesOf(passage, items, false) },
  };
}

/** From `tokens` [tokens, hidden] to [items, labels]. */
function scores(scope: Scope, definition: Definition, name: string, tokens: Tensor, inputs: Inputs): Tensor {
  const own = scope.at(name);
  const items = spanVectors(own.at("items"), definition, tokens, inputs.pooling, inputs.places);
  return linear(own.at("scores"), own.dropout(items, definition.settings.dropout), definition.labels[name].length);
}
