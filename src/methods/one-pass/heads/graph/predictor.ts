import { byPosition } from "../../../../document/document.ts";
import type { Scope } from "../../../../nn/scope.ts";
import * as t from "../../../../tensor/operators.ts";
import { Program } from "../../../../tensor/program.ts";
import { givenLinks } from "../../../method.ts";
import { partition } from "../../../partition.ts";
import { MAX_COMPONENTS, spanOf } from "../../../passages.ts";
import { linkToThesis } from "../../../stances.ts";
import { tokensInput } from "../../encoder/encoder.ts";
import type { HeadPredictor } from "../head.ts";
import { type Connected, compileConnector, connect, type Found } from "./connect.ts";
import { inContext } from "./context.ts";
import type { GraphDefinition } from "./definition.ts";
import { segmenterFeeds, segmenterInputs, tagScores } from "./segmenter.ts";
import { likeliestSpans } from "./tags.ts";

/** The network is cut wherever a choice has to be made before it can go on. */
export async function graphPredictor(scope: Scope, definition: GraphDefinition): Promise<HeadPredictor> {
  const inputs = { ...segmenterInputs(), tokens: tokensInput(definition) };
  const context = inContext(scope, definition, inputs.tokens, inputs.paragraphs);
  const tags = t.logSoftmax(tagScores(scope, definition, context, inputs));
  const segmenter = await Program.compile(inputs, { tags, context }, { freesMemory: true });
  const connector = await compileConnector(scope, definition);

  return (document, wanted) => {
    const { text } = document;
    const given = wanted.includes("spans") ? undefined : document.components.toSorted(byPosition);
    const links = givenLinks(document, wanted);
    const whole: Connected = { components: [], relations: [], against: [] };
    return {
      given,
      async read(passage, tokens) {
        const { sizes, feeds } = segmenterFeeds(definition, passage);
        const { tags, context } = await segmenter.run(sizes, { ...feeds, tokens });
        const found: Found[] = given
          ? passage.given.map(({ index, first, end }) => ({ first, end, quote: given[index], confidence: 1 }))
          : likeliestSpans(tags, passage.tokens, definition.settings.chain).map((range) => ({
              ...range,
              quote: spanOf(text, passage, range),
            }));
        for (const group of partition(found, () => 1, MAX_COMPONENTS)) {
          const read = { text, passage, tokens: context, links };
          const part = await connect(connector, definition, read, group, whole.components.length);
          whole.components.push(...part.components);
          whole.relations.push(...part.relations);
          whole.against.push(...part.against);
        }
      },
      finish() {
        const { components, relations, against } = whole;
        document.components = components;
        document.relations = against.length > 0 && !links ? relations.concat(linkToThesis(whole, against)) : relations;
      },
    };
  };
}
