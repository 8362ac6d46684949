import type { Document } from "../../document/document.ts";
import { ArgmineError } from "../../errors.ts";
import { stored } from "../../nn/scope.ts";
import { argmax } from "../../tensor/value.ts";
import { byFrequency, covers, NO_LABELS } from "../labels.ts";
import type { Example, Learner, Method, Model, Predictor, Settings } from "../method.ts";
import { type Features, featuresOf, LinearSettings, sharesOf } from "./classifier.ts";

/** Logistic regression on a text's words, for the labels of whole texts. It has no backbone, and runs in microseconds. */
export const linear: Method = {
  settings: LinearSettings,
  shapes: ["buckets", "ngrams"],
  hasNoBackbone: true,
  create: async (start, settings, documents) => create("method" in start ? start : undefined, settings, documents),
  learner: async (model) => learner(model),
  predictor: async (model) => predictor(model),
};

const keyOf = (head: string): string => head.slice("label:".length);

function create(earlier: Model | undefined, settings: Settings, documents: readonly Document[]): Model {
  const taught = [...new Set(documents.flatMap(({ labels = {} }) => Object.keys(labels)))].sort();
  if (taught.length === 0) {
    const fix = 'Give JSON documents with a field such as "labels": { "genre": "essay" }.';
    throw new ArgmineError("usage", {
      problem: "linear learns the labels of whole texts, and the documents have none",
      fix,
    });
  }
  const labels = { ...NO_LABELS, ...earlier?.labels };
  const weights = new Map(earlier?.weights);
  for (const key of taught) {
    const head = `label:${key}`;
    const own = byFrequency(documents.flatMap(({ labels }) => labels?.[key] ?? []));
    if (covers(labels, { [head]: own })) continue;
    const shape = [LinearSettings.parse(settings).buckets, own.length];
    labels[head] = own;
    weights.set(head, { shape, data: new Float32Array(shape[0] * shape[1]) });
  }
  return {
    method: "linear",
    settings,
    heads: [...weights.keys()],
    labels,
    profile: {},
    config: undefined,
    tokenizer: "",
    weights,
  };
}

/** [buckets, labels] */
function tableOf({ weights, labels, settings }: Model, head: string): Float32Array {
  return stored(weights, head, [Number(settings.buckets), labels[head].length], Float32Array);
}

function learner(model: Model): Learner {
  const settings = LinearSettings.parse(model.settings);
  const items = new Map<Example, { features: Features; labels: Document["labels"] }>();

  // The gradient of -log p(label) for a feature's weights is its value times (shares - the one right label).
  const together = (batch: readonly Example[]): Example => ({
    async learn() {
      let loss = 0;
      const gradients: Record<string, Float32Array> = {};
      for (const head of model.heads) {
        const [table, values] = [tableOf(model, head), model.labels[head]];
        gradients[head] = new Float32Array(table.length);
        for (const { features, labels } of batch.flatMap((example) => items.get(example) ?? [])) {
          const right = values.indexOf(labels?.[keyOf(head)] ?? "");
          if (right < 0) continue;
          const shares = sharesOf(table, values.length, features);
          loss -= Math.log(shares[right]);
          shares[right]--;
          for (const bucket of features.buckets)
            for (let at = 0; at < values.length; at++)
              gradients[head][bucket * values.length + at] += features.value * shares[at];
        }
      }
      return { loss, gradients };
    },
  });
  return {
    parameters: new Map(model.heads.map((head) => [head, { data: tableOf(model, head), pretrained: false }])),
    async examples(documents) {
      for (const { text, labels } of documents.filter((document) => document.labels)) {
        const example: Example = { learn: (random) => together([example]).learn(random) };
        items.set(example, { features: featuresOf(text, settings), labels });
      }
      return [...items.keys()];
    },
    join: (batch) => [together(batch)],
  };
}

function predictor(model: Model): Predictor {
  const settings = LinearSettings.parse(model.settings);
  return {
    parts: model.heads,
    subtasks: model.heads,
    async predict({ text, sentences, labels: known, confidences: sure }, wanted) {
      const features = featuresOf(text, settings);
      const [labels, confidences] = [{ ...known }, { ...sure }];
      for (const head of model.heads.filter((one) => wanted.includes(one))) {
        const shares = sharesOf(tableOf(model, head), model.labels[head].length, features);
        labels[keyOf(head)] = model.labels[head][argmax(shares)];
        confidences[keyOf(head)] = Math.max(...shares);
      }
      return { sentences, components: [], relations: [], labels, confidences };
    },
  };
}
