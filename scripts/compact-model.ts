// Stores a model's float matrices in half precision, as `--set precision=compact` does, where its checkpoint is gone.
// Usage: npx tsx scripts/compact-model.ts FOLDER...
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { cardOf } from "../src/store/card.ts";
import { CARD_FILE, hashOf, INFO_FILE, LEARNED_FILE, readModelInfo } from "../src/store/model-folder.ts";
import { parseSafetensors, serializeSafetensors } from "../src/store/safetensors.ts";
import { toBrainFloats } from "../src/training/stored-weights.ts";

for (const folder of process.argv.slice(2)) {
  const path = join(folder, LEARNED_FILE);
  const chunks = serializeSafetensors(toBrainFloats(parseSafetensors(await readFile(path), path).tensors));
  const info = await readModelInfo(folder);
  info.settings.precision = "compact";
  info.files[LEARNED_FILE] = hashOf(chunks);
  await writeFile(path, chunks);
  await writeFile(join(folder, INFO_FILE), `${JSON.stringify(info, null, 2)}\n`);
  await writeFile(join(folder, CARD_FILE), cardOf(info));
}
