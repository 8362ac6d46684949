import { byPosition, type Component, type Document, type Relation, type Span } from "../../document/document.ts";
import { Scope } from "../../nn/scope.ts";
import * as t from "../../tensor/operators.ts";
import { Program } from "../../tensor/program.ts";
import { floats } from "../../tensor/tensor.ts";
import { argmax, rowOf } from "../../tensor/value.ts";
import { givenLinks, type Model, PARTS, type Part, type Prediction, type Predictor } from "../method.ts";
import { partition } from "../partition.ts";
import { MAX_COMPONENTS, type Passage, type Range, readPassages } from "../passages.ts";
import { decoderInputs, decoderMemory, stepScores } from "./decoder.ts";
import { type Definition, definitionOf } from "./definition.ts";
import { type EncoderInputs, encode, encoderFeeds, encoderInputs } from "./encoder.ts";
import { type DecoderProgram, generate } from "./generation.ts";
import { type LinkerInputs, link, linkerFeeds, linkerInputs } from "./linker.ts";
import { chooseLinks, likeliestLabel } from "./relations.ts";
import { type SegmenterInputs, segmenterFeeds, segmenterInputs, tagScores } from "./segmenter.ts";
import { likeliestSpans } from "./tags.ts";

/** The network, cut wherever a choice has to be made before it can go on. */
interface Programs {
  reader: Program<keyof EncoderInputs | keyof SegmenterInputs, "tokens" | "tags">;
  linker: Program<keyof LinkerInputs | "tokens", "types" | "pairs" | "memory">;
  decoder?: DecoderProgram;
}

/** A component before it has a type: its tokens, its place in the text, and how sure that place is. */
type Found = Range & { quote: Span; confidence: number };

export async function createPredictor(model: Model, learning?: ReadonlySet<string>): Promise<Predictor> {
  const definition = definitionOf(model);
  const programs = await compile(new Scope(model.weights, { changes: (name) => !!learning?.has(name) }), definition);
  return { parts: PARTS, predict: (document, wanted) => predict(programs, definition, document, wanted) };
}

async function compile(scope: Scope, definition: Definition): Promise<Programs> {
  const { config, settings } = definition;
  const reading = { ...encoderInputs(definition), ...segmenterInputs() };
  const tokens = encode(scope, definition, reading);
  const reader = await Program.compile(reading, {
    tokens,
    tags: t.logSoftmax(tagScores(scope, definition, tokens, reading)),
  });

  const linking = { ...linkerInputs(definition), tokens: floats("tokens", config.hidden_size) };
  const links = link(scope, definition, linking.tokens, linking);
  const linker = await Program.compile(linking, {
    types: t.softmax(links.typeScores),
    pairs: t.softmax(links.pairScores),
    memory: settings.decoder ? decoderMemory(scope, definition, links, linking.self) : links.edges,
  });
  if (!settings.decoder) return { reader, linker };

  const decoding = { ...decoderInputs("queries"), memory: floats("queries", "n", settings.width) };
  const decoder = await Program.compile(decoding, { scores: stepScores(scope, definition, decoding.memory, decoding) });
  return { reader, linker, decoder };
}

async function predict(
  programs: Programs,
  definition: Definition,
  document: Document,
  wanted: readonly Part[],
): Promise<Prediction> {
  const { text } = document;
  const givenSpans = !wanted.includes("spans");
  const links = givenLinks(document, wanted);
  const given = givenSpans ? document.components.toSorted(byPosition) : [];
  const { passages, layout } = await readPassages(document, given, definition.subwords, definition.limits);

  const components: Component[] = [];
  const relations: Relation[] = [];
  for (const passage of passages) {
    const [forEncoder, forSegmenter] = [encoderFeeds(definition, passage), segmenterFeeds(definition, passage)];
    const { tokens, tags } = await programs.reader.run(
      { ...forEncoder.sizes, ...forSegmenter.sizes },
      { ...forEncoder.feeds, ...forSegmenter.feeds },
    );
    const found: Found[] = givenSpans
      ? passage.given.map(({ index, first, end }) => ({ first, end, quote: given[index], confidence: 1 }))
      : likeliestSpans(tags, passage.tokens).map((span) => ({
          ...span,
          quote: { start: passage.tokens[span.first].start, end: passage.tokens[span.end - 1].end },
        }));
    for (const group of partition(found, () => 1, MAX_COMPONENTS)) {
      const graph = await connect(programs, definition, { text, passage, tokens, links }, group, components.length);
      components.push(...graph.components);
      relations.push(...graph.relations);
    }
  }
  return { ...layout, components, relations };
}

/** Types and links a group of components. Their ids go on from those of the `earlier` ones. */
async function connect(
  { linker, decoder }: Programs,
  definition: Definition,
  { text, passage, tokens, links }: { text: string; passage: Passage; tokens: Float32Array; links?: Relation[] },
  group: readonly Found[],
  earlier: number,
): Promise<Pick<Prediction, "components" | "relations">> {
  const { labels, settings, profile } = definition;
  const { sizes, feeds } = linkerFeeds(definition, passage, group);
  const { types, pairs, memory } = await linker.run(sizes, { ...feeds, tokens });
  const outputs = decoder ? await generate(decoder, definition, memory, group.length) : [];

  const idOf = (index: number): string => `C${earlier + index + 1}`;
  const components = group.map(({ quote: { start, end }, confidence }, index): Component => {
    const probabilities = rowOf(types, index, labels.types.length);
    const type = argmax(probabilities);
    const path = outputs[index]?.path.map(({ component }) => idOf(component)) ?? [];
    return {
      id: idOf(index),
      start,
      end,
      text: text.slice(start, end),
      type: labels.types[type],
      confidence: confidence * probabilities[type],
      ...(path.length > 0 && { generatedPath: path }),
    };
  });
  const placed = components.map(({ type }, index) => ({
    type,
    paragraph: passage.tokens[group[index].first].paragraph,
  }));
  const indexOf = new Map(components.map(({ id }, index) => [id, index]));
  const chosen = links
    ? links.flatMap((link) => {
        const [from, to] = [indexOf.get(link.from), indexOf.get(link.to)];
        if (from === undefined || to === undefined || labels.relations.length === 0) return [];
        return { from, to, ...likeliestLabel(rowOf(pairs, from * group.length + to, 1 + labels.relations.length)) };
      })
    : chooseLinks({ components: placed, pairs, outputs, vote: settings.vote }, profile);
  const relations = chosen.map(({ from, to, label, confidence }) => ({
    from: idOf(from),
    to: idOf(to),
    type: labels.relations[label],
    confidence,
  }));
  return { components, relations };
}
