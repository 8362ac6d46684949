import { byPosition, type Document, type Sentence } from "../../document/document.ts";
import { Scope } from "../../nn/scope.ts";
import * as t from "../../tensor/operators.ts";
import { Program } from "../../tensor/program.ts";
import { floats } from "../../tensor/tensor.ts";
import { rowOf } from "../../tensor/value.ts";
import { GRAPH_PARTS, givenLinks, type Model, type Part, type Prediction, type Predictor } from "../method.ts";
import { partition } from "../partition.ts";
import { MAX_COMPONENTS, type Passage, readPassages, readSentences } from "../passages.ts";
import { type Connected, type Connector, compileConnector, connect, type Found } from "./connect.ts";
import { inContext } from "./context.ts";
import { type Definition, definitionOf } from "./definition.ts";
import { type EncoderInputs, encode, encoderFeeds, encoderInputs } from "./encoder.ts";
import { chooseRoles } from "./role-choice.ts";
import { ownersOf, type RoleInputs, roleFeeds, roleInputs, roleScores } from "./roles.ts";
import { type SegmenterInputs, segmenterFeeds, segmenterInputs, tagScores } from "./segmenter.ts";
import { linkToThesis } from "./stances.ts";
import { likeliestSpans } from "./tags.ts";

/** The network, cut wherever a choice has to be made before it can go on. A model may lack either kind of head. */
interface Programs {
  encoder: Program<keyof EncoderInputs, "tokens">;
  graph?: Connector & { segmenter: Program<keyof SegmenterInputs | "tokens", "tags" | "context"> };
  roles?: Program<keyof RoleInputs | "tokens", "roles">;
}

export async function createPredictor(model: Model, learning?: ReadonlySet<string>): Promise<Predictor> {
  const definition = definitionOf(model);
  const programs = await compile(new Scope(model.weights, { changes: (name) => !!learning?.has(name) }), definition);
  return {
    parts: [...(programs.graph ? GRAPH_PARTS : []), ...(programs.roles ? (["roles"] as const) : [])],
    ...(!programs.graph && { subtasks: ["roles"] }),
    predict: (document, wanted) => predict(programs, definition, document, wanted),
  };
}

async function compile(scope: Scope, definition: Definition): Promise<Programs> {
  const { config, labels } = definition;
  const running = { freesMemory: true };
  const encoding = encoderInputs(definition);
  const programs: Programs = {
    encoder: await Program.compile(encoding, { tokens: encode(scope, definition, encoding) }, running),
  };
  const tokens = floats("tokens", config.hidden_size);
  if (labels.types.length > 0) {
    const inputs = { ...segmenterInputs(), tokens };
    const context = inContext(scope, definition, tokens, inputs.marks);
    const tags = t.logSoftmax(tagScores(scope, definition, context, inputs));
    const segmenter = await Program.compile(inputs, { tags, context }, running);
    programs.graph = { segmenter, ...(await compileConnector(scope, definition)) };
  }
  if (labels.roles.length > 0) {
    const inputs = { ...roleInputs(), tokens };
    const roles = t.logSoftmax(roleScores(scope, definition, tokens, inputs));
    programs.roles = await Program.compile(inputs, { roles }, running);
  }
  return programs;
}

async function predict(
  programs: Programs,
  definition: Definition,
  document: Document,
  wanted: readonly Part[],
): Promise<Prediction> {
  const { subwords, limits, labels } = definition;
  const graph = wanted.some((part) => part !== "roles") ? programs.graph : undefined;
  const roles = wanted.includes("roles") ? programs.roles : undefined;
  const given = graph && !wanted.includes("spans") ? document.components.toSorted(byPosition) : undefined;
  const hasSentences = !!roles && document.sentences.length > 0;
  const { passages, layout } = await (hasSentences && !graph
    ? readSentences(document, subwords, limits)
    : readPassages(document, given ?? [], subwords, limits));
  const sentences = hasSentences ? document.sentences : layout.sentences;
  const ownersIn = ownersOf(sentences);

  const whole: Connected = { components: [], relations: [], against: [] };
  const links = givenLinks(document, wanted);
  const roleEvidence = new Map<Sentence | undefined, Float32Array>();
  for (const passage of passages) {
    const forEncoder = encoderFeeds(definition, passage);
    const { tokens } = await programs.encoder.run(forEncoder.sizes, forEncoder.feeds);
    if (roles) {
      const { sizes, feeds } = roleFeeds(passage);
      const found = (await roles.run(sizes, { ...feeds, tokens })).roles;
      // A sentence that was cut into pieces has the role of its first.
      for (const [index, sentence] of ownersIn(passage).entries())
        if (!roleEvidence.has(sentence)) roleEvidence.set(sentence, rowOf(found, index, labels.roles.length));
    }
    if (!graph) continue;
    const { sizes, feeds } = segmenterFeeds(definition, passage);
    const { tags, context } = await graph.segmenter.run(sizes, { ...feeds, tokens });
    const found: Found[] = given
      ? passage.given.map(({ index, first, end }) => ({ first, end, quote: given[index], confidence: 1 }))
      : spansOf(document.text, passage, tags, definition.settings.chain);
    for (const group of partition(found, () => 1, MAX_COMPONENTS)) {
      const read = { text: document.text, passage, tokens: context, links };
      const part = await connect(graph, definition, read, group, whole.components.length);
      whole.components.push(...part.components);
      whole.relations.push(...part.relations);
      whole.against.push(...part.against);
    }
  }
  const { components, relations, against } = whole;
  return {
    ...layout,
    ...(roles && { sentences: chooseRoles({ ...layout, text: document.text, sentences }, roleEvidence, labels.roles) }),
    components,
    relations: against.length > 0 && !links ? relations.concat(linkToThesis(whole, against)) : relations,
  };
}

function spansOf(text: string, { tokens }: Passage, tags: Float32Array, chain: boolean): Found[] {
  return likeliestSpans(tags, tokens, chain).map((span) => {
    const { start, end } = tokens[span.first];
    // Some byte-level tokenizers count the space before a word as part of it.
    const word = text.slice(start, end).trimStart();
    return { ...span, quote: { start: end - word.length, end: tokens[span.end - 1].end } };
  });
}
