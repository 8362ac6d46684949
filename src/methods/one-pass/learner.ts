import type { Document } from "../../document/document.ts";
import type { Warn } from "../../errors.ts";
import { Scope } from "../../nn/scope.ts";
import type { Random } from "../../random.ts";
import * as t from "../../tensor/operators.ts";
import { Program, type Tensors } from "../../tensor/program.ts";
import type { Tensor } from "../../tensor/tensor.ts";
import type { Example, Learner, Model } from "../method.ts";
import { namedGradients, parametersOf } from "../parameters.ts";
import type { Passage } from "../passages.ts";
import { definitionOf, WORDS } from "./definition.ts";
import { cachedVectors, learningVectors, type TokenVectors } from "./encoder/token-vectors.ts";
import { examplesFor, type Taught } from "./examples.ts";
import type { Fed, HeadLearner } from "./heads/head.ts";
import { headsNamed, headsTaughtBy } from "./heads/heads.ts";
import { rehearsalsFor } from "./rehearsal.ts";
import { encoderLearns, isEncoder, learningHeads, learns } from "./weights.ts";

type Learned = Awaited<ReturnType<Example["learn"]>>;

/** Only what learns has a backward pass. */
export async function createLearner(model: Model, seed: number, documents: readonly Document[]): Promise<Learner> {
  const definition = definitionOf(model);
  const taught = headsTaughtBy(documents);
  const heads = learningHeads(model.settings, headsNamed(model.heads), taught);
  const changes = learns(model.settings, heads);
  const vectors = encoderLearns(model.settings)
    ? learningVectors(definition)
    : await cachedVectors(definition, model.weights);
  // Each loss has a scope of its own, and so gradients for just the weights that it uses.
  const newScope = (): Scope => new Scope(model.weights, { training: { seed }, changes });
  const learners = heads.map((head) => head.learner(definition, model));

  const whole = newScope();
  lossOf(whole, vectors, learners);
  const parameters = parametersOf(whole, isEncoder);
  // A model that training goes on from may have parts that these settings turn off.
  const fixed = [WORDS, ...heads.flatMap(({ counted = [] }) => counted)];
  for (const name of model.weights.keys()) {
    if (changes(name) && !parameters.has(name) && !fixed.includes(name)) model.weights.delete(name);
  }

  // There is a program for each set of heads that some passage teaches together.
  const programs = new Map<string, Program<string, string>>();
  const learn = async (passage: Passage, taughtNow: readonly (Fed & Taught)[], random: Random): Promise<Learned> => {
    const own = taughtNow.map(({ learner }) => learner);
    const key = own.map((learner) => learners.indexOf(learner)).join();
    const program = programs.get(key) ?? (await compile(newScope(), vectors, own));
    programs.set(key, program);
    const encoded = await vectors.feed(passage);
    const sizes = Object.assign({}, encoded.sizes, ...taughtNow.map(({ sizes }) => sizes));
    const feeds = { ...encoded.feeds, ...numbered(taughtNow.map(({ feeds }) => feeds)) };
    const { loss, ...gradients } = await program.run(sizes, feeds, random);
    return { loss: loss[0], gradients };
  };

  const examples = async (train: readonly Document[], warn: Warn): Promise<Example[]> => {
    const untaught = heads.filter((head) => !taught.some(({ name }) => name === head.name));
    const rehearsals = await rehearsalsFor(untaught, model, train, seed);
    const courses = heads.map((head, index) => ({
      learner: learners[index],
      documents: (untaught.includes(head) ? rehearsals : train).filter(head.teaches),
    }));
    return (await examplesFor(definition, courses, warn)).map((draw) => ({
      async learn(random) {
        const results: Learned[] = [];
        for (const { passage, heads } of await draw(random)) results.push(await learn(passage, heads, random));
        return summed(results);
      },
    }));
  };
  return { parameters, examples };
}

function lossOf(scope: Scope, vectors: TokenVectors, learners: readonly HeadLearner[]): Tensor {
  const tokens = vectors.tokens(scope);
  const [first, ...rest] = learners.map(({ loss }) => loss(scope, tokens));
  return t.addAll(first, ...rest);
}

function compile(
  scope: Scope,
  vectors: TokenVectors,
  learners: readonly HeadLearner[],
): Promise<Program<string, string>> {
  const loss = lossOf(scope, vectors, learners);
  const inputs: Tensors<string> = { ...vectors.inputs, ...numbered(learners.map(({ inputs }) => inputs)) };
  return Program.compile(inputs, { ...namedGradients(loss, scope), loss });
}

/** One record from several, whose keys may be alike. */
function numbered<Value>(records: readonly Readonly<Record<string, Value>>[]): Record<string, Value> {
  return Object.fromEntries(
    records.flatMap((record, index) => Object.entries(record).map(([key, value]) => [`${index} ${key}`, value])),
  );
}

function summed([first = { loss: 0, gradients: {} }, ...rest]: readonly Learned[]): Learned {
  for (const { loss, gradients } of rest) {
    first.loss += loss;
    for (const [name, part] of Object.entries(gradients))
      first.gradients[name] = first.gradients[name]?.map((value, at) => value + part[at]) ?? part;
  }
  return first;
}
