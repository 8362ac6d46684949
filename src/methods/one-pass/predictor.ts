import type { Document } from "../../document/document.ts";
import { Scope } from "../../nn/scope.ts";
import { Program } from "../../tensor/program.ts";
import { layOut } from "../../text/layout.ts";
import { structureOf } from "../../text/structure.ts";
import { isGraphPart, type Model, type Part, type Prediction, type Predictor } from "../method.ts";
import { passagesBy, readSentences } from "../passages.ts";
import { definitionOf } from "./definition.ts";
import { encode, encoderFeeds, encoderInputs } from "./encoder/encoder.ts";
import { type Head, type HeadPredictor, partsOf } from "./heads/head.ts";
import { headsNamed } from "./heads/heads.ts";

export async function createPredictor(model: Model, learning?: ReadonlySet<string>): Promise<Predictor> {
  const definition = definitionOf(model);
  const { subwords, limits } = definition;
  const scope = new Scope(model.weights, { changes: (name) => !!learning?.has(name) });
  const inputs = encoderInputs(definition);
  const encoder = await Program.compile(inputs, { tokens: encode(scope, definition, inputs) }, { freesMemory: true });
  const heads: { head: Head; start: HeadPredictor }[] = [];
  for (const head of headsNamed(model.heads))
    heads.push({ head, start: await head.predictor(scope, definition, model) });

  async function predict(input: Document, wanted: readonly Part[]): Promise<Prediction> {
    const asked = heads.filter(({ head }) => partsOf(head).some((part) => wanted.includes(part)));
    const hasSentences = input.sentences.length > 0;
    const bySentences = hasSentences && asked.every(({ head }) => head.readsGivenSentences);
    const layout = bySentences ? undefined : layOut(input.text, input.headings);
    const document: Document = {
      ...input,
      ...(layout && structureOf(layout)),
      ...(hasSentences && { sentences: input.sentences }),
    };
    const runs = asked.map(({ start }) => start(document, wanted));
    const given = runs.find((run) => run.given)?.given ?? [];
    const passages = await (layout
      ? passagesBy(layout, input, given, subwords, limits)
      : readSentences(input, subwords, limits));
    for (const passage of passages) {
      const { sizes, feeds } = encoderFeeds(definition, passage);
      const { tokens } = await encoder.run(sizes, feeds);
      for (const run of runs) await run.read(passage, tokens);
    }
    for (const run of runs) run.finish?.();
    const { schema: _schema, id: _id, meta: _meta, text: _text, invalidAnswers: _invalid, ...found } = document;
    return found;
  }

  const parts = heads.flatMap(({ head }) => partsOf(head));
  return { parts, ...(!parts.some(isGraphPart) && { subtasks: parts }), predict };
}
