import { describe, expect, it } from "vitest";
import { architectureOf, Batch, greatestDifference, readExpected } from "../../scripts/reference/outputs.ts";
import { loadBackbone } from "../store/backbone.ts";
import { gradients } from "../tensor/gradients.ts";
import * as t from "../tensor/operators.ts";
import { floats } from "../tensor/tensor.ts";
import { Subwords } from "../text/subwords.ts";
import { Scope } from "./scope.ts";

describe.each(["tiny-bert", "tiny-roberta", "tiny-bart"])("%s against the transformers library", async (name) => {
  const backbone = await loadBackbone(`test/fixtures/${name}`);
  const { tensors, metadata } = await readExpected(`test/fixtures/${name}/expected.safetensors`);
  const architecture = architectureOf(backbone.config);
  const weights = architecture.rename(backbone.tensors);

  it("has the same tokens", async () => {
    const subwords = Subwords.from(backbone.tokenizer);
    const rows = await Promise.all(JSON.parse(metadata.texts).map((text) => subwords.encode(text)));
    const ids = rows.flatMap((row) => [subwords.opening, ...row.map(({ id }) => id), subwords.closing]);
    expect(ids).toEqual([...tensors.get("input_ids").data].filter((_, at) => tensors.get("attention_mask").data[at]));
  });

  it("has the same outputs", async () => {
    const batch = new Batch(tensors);
    const { output } = await batch.run({ output: architecture.output(new Scope(weights), weights, batch) });
    expect(greatestDifference(output, tensors.get("output").data)).toBeLessThan(1e-4);
  });

  it("has the same gradient at every weight but the words", async () => {
    const batch = new Batch(tensors);
    const scope = new Scope(weights, { changes: () => true });
    const output = architecture.output(scope, weights, batch);
    const loss = t.sum(t.mul(output, batch.feed(floats(...output.shape), tensors.get("probe").data)));
    const names = [...scope.used.keys()];
    expect(names.toSorted()).toEqual([...weights.keys()].filter((name) => !name.includes(".words.")).toSorted());
    const derived = gradients(loss, [...scope.used.values()]);
    const found = await batch.run(Object.fromEntries(names.map((name, index) => [name, derived[index]])));

    // The gradients are renamed and transposed as the checkpoint is. The rows that a fixture leaves out are zero.
    const theirs = [...backbone.tensors].map(([name, { shape, data }]) => {
      const gradient = new Float32Array(data.length);
      gradient.set(tensors.get(`gradient.${name}`)?.data ?? []);
      return [name, { shape, data: gradient }];
    });
    const expected = architecture.rename(new Map(theirs));
    for (const name of names) {
      const { data } = expected.get(name);
      const size = Math.max(1, ...data.map(Math.abs));
      expect(greatestDifference(found[name], data) / size, name).toBeLessThan(1e-4);
    }
  });
});
