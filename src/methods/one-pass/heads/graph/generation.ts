import type { Program } from "../../../../tensor/program.ts";
import { argmax, rowOf } from "../../../../tensor/value.ts";
import { notFinite } from "../../../method.ts";
import { type DecoderInputs, decoderFeeds, stepOf } from "./decoder.ts";
import type { GraphDefinition } from "./definition.ts";
import { Draft, type Output } from "./output.ts";

/** The most steps that a path, and an answer, may have. They bound the work for a text on which the model is lost. */
const LONGEST = { path: 8, answer: 24 };

export type DecoderProgram = Program<keyof DecoderInputs | "memory", "scores">;

/** Writes each component's output greedily, from `memory` [n, n, width]. A query that is done leaves the batch. */
export async function generate(
  program: DecoderProgram,
  definition: GraphDefinition,
  memory: Float32Array,
  n: number,
): Promise<Output[]> {
  const { settings, labels } = definition;
  const choices = (1 + labels.relations.length) * n;
  const drafts = Array.from({ length: n }, (_, query) => new Draft(query, settings.path));
  for (let open = drafts; open.length > 0; open = open.filter(({ phase }) => phase !== "done")) {
    const { sizes, feeds } = decoderFeeds(definition, open, n);
    const size = n * settings.width;
    const openMemory = new Float32Array(open.length * size);
    for (const [row, { query }] of open.entries()) openMemory.set(rowOf(memory, query, size), row * size);

    const { scores } = await program.run(sizes, { ...feeds, memory: openMemory });
    open.forEach((draft, row) => {
      const mustClose =
        draft.phase === "path" ? draft.path.length + 1 >= LONGEST.path : draft.answer.length >= LONGEST.answer;
      const allowed = rowOf(scores, (row + 1) * sizes.steps - 1, choices).map((score, choice) => {
        const step = stepOf(choice, n);
        // A corpus without relations has no step from one component to another.
        const closes = step.component === draft.query;
        return draft.allows(step) && (closes || !(mustClose || choices === n)) ? score : -Infinity;
      });
      if (!allowed.some(Number.isFinite)) throw notFinite();
      draft.write(stepOf(argmax(allowed), n));
    });
  }
  return drafts;
}
