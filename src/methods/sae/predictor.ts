import type { Document } from "../../document/document.ts";
import { Scope } from "../../nn/scope.ts";
import * as t from "../../tensor/operators.ts";
import { Program } from "../../tensor/program.ts";
import { argmax, rowOf } from "../../tensor/value.ts";
import { layOut } from "../../text/layout.ts";
import { structureOf } from "../../text/structure.ts";
import { type Model, notFinite, type Prediction, type Predictor } from "../method.ts";
import { paddedRuns, tokensPerRun } from "../padded-batches.ts";
import { definitionOf } from "./definition.ts";
import { feedsOf, inputsOf } from "./feeds.ts";
import { roleScores } from "./network.ts";
import { readSentences } from "./sentences.ts";

export async function createPredictor(model: Model, learning?: ReadonlySet<string>): Promise<Predictor> {
  const definition = definitionOf(model);
  const { roles } = definition;
  const scope = new Scope(model.weights, { changes: (name) => !!learning?.has(name), byRow: true });
  const inputs = inputsOf(definition);
  const program = await Program.compile(inputs, { shares: t.softmax(roleScores(scope, definition, inputs)) });
  const tokens = tokensPerRun();

  const predict = async (document: Document): Promise<Prediction> => {
    const layout = layoutOf(document);
    const sentences = layout.sentences.map((sentence) => ({ ...sentence }));
    // A notice, such as a copyright line, keeps its role if the model has that role too.
    const open = sentences.filter(({ role }) => role === undefined || !roles.includes(role));
    const encoded = await readSentences(definition, document.text, open);
    const items = encoded.map((one, index) => ({ ...one, sentence: open[index] }));
    for (const run of paddedRuns(items, ({ ids }) => ids.length, tokens)) {
      const { sizes, feeds } = feedsOf(definition, run);
      const { shares } = await program.run(sizes, feeds);
      if (!shares.every(Number.isFinite)) throw notFinite();
      for (const [row, { sentence }] of run.entries()) {
        const own = rowOf(shares, row, roles.length);
        const best = argmax(own);
        Object.assign(sentence, { role: roles[best], confidence: own[best] });
      }
    }
    return { ...layout, sentences, components: [], relations: [] };
  };
  return { parts: ["roles"], subtasks: ["roles"], predict };
}

/** The document's own sentences if it has any, else those that its text shows. */
function layoutOf({ text, sentences, headings }: Document): Pick<Document, "sentences" | "headings" | "paragraphs"> {
  return sentences.length > 0 ? { sentences } : structureOf(layOut(text, headings));
}
