import type { Component, Relation, Span } from "../../../../document/document.ts";
import type { Scope } from "../../../../nn/scope.ts";
import * as t from "../../../../tensor/operators.ts";
import { Program } from "../../../../tensor/program.ts";
import { floats } from "../../../../tensor/tensor.ts";
import { argmax, rowOf } from "../../../../tensor/value.ts";
import type { Passage, Range } from "../../../passages.ts";
import { chanceAgainst, STANCES } from "../../../stances.ts";
import { tokensInput } from "../../encoder/encoder.ts";
import { decoderInputs, decoderMemory, stepScores } from "./decoder.ts";
import type { GraphDefinition } from "./definition.ts";
import { type DecoderProgram, generate } from "./generation.ts";
import { type LinkerInputs, link, linkerFeeds, linkerInputs } from "./linker.ts";
import { candidatesOf, chooseLinks, type Link, likeliestLabel } from "./relations.ts";
import { chooseTrees, type Typed } from "./trees.ts";

// Steps 4 to 7 at work: from the places of components to their types and relations.

export interface Connector {
  linker: Program<keyof LinkerInputs | "tokens", "types" | "stances" | "pairs" | "memory">;
  decoder?: DecoderProgram;
}

/** A component before it has a type: its tokens, its place in the text, and how sure that place is. */
export type Found = Range & { quote: Span; confidence: number };

export interface Connected {
  components: Component[];
  relations: Relation[];
  /** For each component, the probability that it is against the thesis. Empty if the model knows no stances. */
  against: number[];
}

export async function compileConnector(scope: Scope, definition: GraphDefinition): Promise<Connector> {
  const { settings } = definition;
  const linking = { ...linkerInputs(definition), tokens: tokensInput(definition) };
  const links = link(scope, definition, linking.tokens, linking);
  const outputs = {
    types: t.softmax(links.typeScores),
    stances: t.softmax(links.stanceScores ?? links.typeScores),
    pairs: t.softmax(links.pairScores),
    memory: settings.decoder ? decoderMemory(scope, definition, links, linking.self) : links.edges,
  };
  const linker = await Program.compile(linking, outputs, { oneThread: true, freesMemory: true });
  if (!settings.decoder) return { linker };

  const decoding = { ...decoderInputs("queries"), memory: floats("queries", "n", settings.width) };
  const scores = stepScores(scope, definition, decoding.memory, decoding);
  const decoder = await Program.compile(decoding, { scores }, { oneThread: true, freesMemory: true });
  return { linker, decoder };
}

/** Types and links a group of components. Their ids go on from those of the `earlier` ones. */
export async function connect(
  { linker, decoder }: Connector,
  definition: GraphDefinition,
  { text, passage, tokens, links }: { text: string; passage: Passage; tokens: Float32Array; links?: Relation[] },
  group: readonly Found[],
  earlier: number,
): Promise<Connected> {
  const { labels, settings, profile } = definition;
  const { sizes, feeds } = linkerFeeds(definition, passage, group);
  const { types, stances, pairs, memory } = await linker.run(sizes, { ...feeds, tokens });
  const outputs = decoder ? await generate(decoder, definition, memory, group.length) : [];

  const idOf = (index: number): string => `C${earlier + index + 1}`;
  const chances = group.map((_, index) => rowOf(types, index, labels.types.length));
  const likeliest = chances.map((row): Typed => ({ type: argmax(row), confidence: row[argmax(row)] }));
  const placed = group.map(({ first }, index) => ({
    type: labels.types[likeliest[index].type],
    paragraph: passage.tokens[first].paragraph,
  }));
  const evidence = { components: placed, pairs, outputs, vote: settings.vote, noLinkWeight: settings.noLinkWeight };
  const hasParent = labels.types.map((type) => profile.linkedTypes.includes(type));
  const asTrees = settings.trees && profile.oneParent && hasParent.includes(true) && hasParent.includes(false);
  const chosen =
    asTrees && !links
      ? chooseTrees(chances, hasParent, candidatesOf(evidence, profile))
      : {
          types: likeliest,
          links: links ? typeLinks(links, [...group.keys()].map(idOf), pairs) : chooseLinks(evidence, profile),
        };

  const components = group.map(({ quote: { start, end }, confidence }, index): Component => {
    const path = outputs[index]?.path.map(({ component }) => idOf(component)) ?? [];
    return {
      id: idOf(index),
      start,
      end,
      text: text.slice(start, end),
      type: labels.types[chosen.types[index].type],
      confidence: confidence * chosen.types[index].confidence,
      ...(path.length > 0 && { generatedPath: path }),
    };
  });
  const relations = chosen.links.map(({ from, to, label, confidence }) => ({
    from: idOf(from),
    to: idOf(to),
    type: labels.relations[label],
    confidence,
  }));
  const against =
    settings.stanceWeight > 0 ? group.map((_, index) => chanceAgainst(rowOf(stances, index, STANCES.length))) : [];
  return { components, relations, against };
}

/** Those of the given links that join two of `ids`, each with its likeliest label. */
function typeLinks(links: readonly Relation[], ids: readonly string[], pairs: Float32Array): Link[] {
  const classes = pairs.length / ids.length ** 2;
  return links.flatMap((link) => {
    const [from, to] = [ids.indexOf(link.from), ids.indexOf(link.to)];
    if (from < 0 || to < 0 || classes === 1) return [];
    return { from, to, ...likeliestLabel(rowOf(pairs, from * ids.length + to, classes)) };
  });
}
