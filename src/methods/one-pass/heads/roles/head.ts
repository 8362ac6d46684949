import { hasOnlyRoles } from "../../../../document/annotations.ts";
import type { Document, Sentence } from "../../../../document/document.ts";
import { crossEntropy } from "../../../../nn/layers.ts";
import type { Scope } from "../../../../nn/scope.ts";
import { roleMeasures } from "../../../../scoring/role-measures.ts";
import * as t from "../../../../tensor/operators.ts";
import { Program } from "../../../../tensor/program.ts";
import { floats } from "../../../../tensor/tensor.ts";
import { rowOf } from "../../../../tensor/value.ts";
import { labelsOf } from "../../../labels.ts";
import { type Passage, readSentences } from "../../../passages.ts";
import type { Definition } from "../../definition.ts";
import { tokensInput } from "../../encoder/encoder.ts";
import type { Draw, Head, HeadKind, HeadLearner, HeadPredictor } from "../head.ts";
import { chooseRoles } from "./choice.ts";
import { ownersOf, ROLES, roleFeeds, roleInputs, roleScores } from "./network.ts";

/** Sentences weigh alike, and the ten or so of an abstract as much as its components' types. */
const SENTENCE_WEIGHT = 0.1;

/** A role for each sentence. */
const head: Head = {
  name: ROLES,
  labelWeights: [`${ROLES}.scores`],
  teaches: (document) => hasOnlyRoles(document) || hasTrueRoles(document),
  labelsOf: (documents) => ({ roles: labelsOf(documents).roles }),
  learner,
  predictor,
  readsGivenSentences: true,
};

export const roles: HeadKind = {
  kind: ROLES,
  namesIn: (documents) => (documents.some(hasTrueRoles) ? [ROLES] : []),
  named: () => head,
  measures: roleMeasures,
};

/** Every miner marks boilerplate as `other`, so that alone is no labelling. */
function hasTrueRoles({ sentences }: Document): boolean {
  return sentences.some(({ role }) => role !== undefined && role !== "other");
}

function learner(definition: Definition): HeadLearner {
  const inputs = { ...roleInputs(), targets: floats("sentences", definition.labels.roles.length) };
  return {
    inputs,
    loss: (scope, tokens) => crossEntropy(roleScores(scope, definition, tokens, inputs), inputs.targets),
    draws: (documents) => drawsFrom(definition, documents),
  };
}

async function drawsFrom(definition: Definition, documents: readonly Document[]): Promise<Draw[]> {
  const { subwords, limits, labels, settings } = definition;
  const all: { passage: Passage; targets: Float32Array }[] = [];
  for (const document of documents) {
    const sentences = document.sentences.map(({ start, end }) => ({ start, end }));
    const ownersIn = ownersOf(document.sentences);
    for (const passage of await readSentences({ ...document, sentences }, subwords, limits)) {
      const targets = Float32Array.from(
        ownersIn(passage).flatMap((sentence) =>
          labels.roles.map((role) => SENTENCE_WEIGHT * Number(role === sentence?.role)),
        ),
      );
      if (targets.some(Boolean)) all.push({ passage, targets });
    }
  }
  // Each draw has its own share of the passages, so none comes twice in an epoch.
  const count = Math.min(settings.roleDraws || all.length, all.length);
  return Array.from(
    { length: count },
    (_, draw): Draw =>
      async (random) => {
        const share = Math.ceil((all.length - draw) / count);
        const { passage, targets } = all[count < all.length ? draw + count * random.below(share) : draw];
        const { sizes, feeds } = roleFeeds(passage);
        return { passage, sizes, feeds: { ...feeds, targets } };
      },
  );
}

async function predictor(scope: Scope, definition: Definition): Promise<HeadPredictor> {
  const { roles: labels } = definition.labels;
  const inputs = { ...roleInputs(), tokens: tokensInput(definition) };
  const scores = t.logSoftmax(roleScores(scope, definition, inputs.tokens, inputs));
  const program = await Program.compile(inputs, { scores }, { freesMemory: true });
  return (document) => {
    const ownersIn = ownersOf(document.sentences);
    const evidence = new Map<Sentence | undefined, Float32Array>();
    return {
      async read(passage, tokens) {
        const { sizes, feeds } = roleFeeds(passage);
        const { scores } = await program.run(sizes, { ...feeds, tokens });
        // A sentence that was cut into pieces has the role of its first.
        for (const [index, sentence] of ownersIn(passage).entries())
          if (!evidence.has(sentence)) evidence.set(sentence, rowOf(scores, index, labels.length));
      },
      finish() {
        document.sentences = chooseRoles(document, evidence, labels);
      },
    };
  };
}
