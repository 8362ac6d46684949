// MRC-GEN's work as token ids, for mrc_gen.py to do in PyTorch.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Document } from "../src/document/document.ts";
import type { Model } from "../src/methods/method.ts";
import { definitionOf } from "../src/methods/mrc-gen/definition.ts";
import type { Piece } from "../src/methods/mrc-gen/input.ts";
import { trainingQueriesOf } from "../src/methods/mrc-gen/output.ts";
import type { Subtask } from "../src/methods/mrc-gen/settings.ts";
import { unitsOf } from "../src/methods/mrc-gen/units.ts";
import { subgraph } from "../src/methods/numbered.ts";
import { cacheFolder } from "../src/store/hub.ts";
import { loadRecipe, type Recipe } from "../src/training/recipe.ts";
import { startModel } from "../src/training/start.ts";
import { beside, CORES, type Peer, peer } from "./side-by-side.ts";

export const BART_BASE = "facebook/bart-base";

/** An added token's id follows those of BART's own tokens. */
export interface Query {
  input: number[];
  output: number[];
}

export interface TorchPeer extends Peer {
  /** Ours: the same backbone, all of it to be fine-tuned in fp32. */
  model: Model;
  recipe: Recipe;
  /** A query for each component, with the output that spells the document's own graph. */
  queriesOf(document: Document, subtask: Subtask): Promise<Query[]>;
}

export async function torchPeer(python: string, backbone: string, documents: Document[]): Promise<TorchPeer> {
  const settings = ["subtask=aric", "unit=document", "loraRank=0", "twoDirections=false", "precision=fp32"];
  const recipe = { ...(await loadRecipe("mrc-gen", settings)), backbone };
  const { model } = await startModel(recipe, documents, { onProgress: () => {}, warn: () => {} });
  const definition = definitionOf(model);
  const idOf = (piece: Piece): number =>
    typeof piece === "number" ? piece : definition.config.vocab_size + definition.rowOf(piece);
  const folder = existsSync(backbone) ? resolve(backbone) : join(cacheFolder(), "hub", `${backbone}@main`);
  return {
    ...peer(python, [beside("mrc_gen.py"), folder, String(definition.added.length), String(CORES)]),
    model,
    recipe,
    async queriesOf(document, subtask) {
      const { units } = await unitsOf(document, document.components, definition);
      return units.flatMap((unit) =>
        trainingQueriesOf(subgraph(document, unit.components), subtask, "path", false).map(
          ({ query, outputs: [output] }) => ({
            input: definition.input(unit, query).map(idOf),
            output: [...output.path, ...output.answer].map(idOf),
          }),
        ),
      );
    },
  };
}
