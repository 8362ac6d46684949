import { expect, it } from "vitest";
import { TRIALS } from "../../../../test/corpus.ts";
import { fixture } from "../../../../test/training.ts";
import { Scope } from "../../../nn/scope.ts";
import { loadBackbone } from "../../../store/backbone.ts";
import { Program } from "../../../tensor/program.ts";
import { loadRecipe } from "../../../training/recipe.ts";
import { readPassages } from "../../passages.ts";
import { definitionOf } from "../definition.ts";
import { onePass } from "../one-pass.ts";
import { encode, encoderFeeds, encoderInputs } from "./encoder.ts";

it("gives each number of the encoder's vectors the mean 0 and one spread, on the training text", async () => {
  const { settings } = await loadRecipe("one-pass", ["standardise=true"]);
  const model = await onePass.create(await loadBackbone(fixture("tiny-roberta")), settings, [TRIALS[0]], 1);
  const definition = definitionOf(model);
  const inputs = encoderInputs(definition);
  const encoder = await Program.compile(inputs, { tokens: encode(new Scope(model.weights), definition, inputs) });
  const [passage] = (await readPassages(TRIALS[0], [], definition.subwords, definition.limits)).passages;
  const { sizes, feeds } = encoderFeeds(definition, passage);
  const { tokens } = await encoder.run(sizes, feeds);

  const width = definition.config.hidden_size;
  const mean = (values) => values.reduce((all, value) => all + value) / values.length;
  for (let column = 0; column < width; column++) {
    const values = tokens.filter((_, at) => at % width === column);
    expect(mean(values)).toBeCloseTo(0, 4);
    expect(Math.sqrt(mean(values.map((value) => value ** 2)))).toBeCloseTo(0.4, 1);
  }
});
