import type { Command } from "commander";
import { MODEL_SETS, membersOf } from "../store/model-sets.ts";

export function declareModels(program: Command): void {
  program.command("models").description("list the shipped models, with their labels and terms").action(list);
}

async function list(): Promise<void> {
  const { readModelInfo, shippedFolder, shippedModels } = await import("../store/model-folder.ts");
  const { MODEL_OF_GENRE } = await import("../genre/models.ts");
  const entries = shippedModels().map(async (name) => {
    const { version, method, labels, about } = await readModelInfo(shippedFolder(name));
    const lines = [
      about.summary ?? [],
      Object.entries(MODEL_OF_GENRE).flatMap(([genre, model]) =>
        model === name ? `default for the genre ${genre}` : [],
      ),
      labels.types.length > 0 ? `types: ${labels.types.join(", ")}; relations: ${labels.relations.join(", ")}` : [],
      labels.roles.length > 0 ? `roles: ${labels.roles.join(", ")}` : [],
      about.corpora.map(({ name, terms }) => `trained on ${name}: ${terms}`),
    ];
    return [`${name} (version ${version}, ${method})`, ...lines.flat()].join("\n  ");
  });
  const sets = Array.from(
    MODEL_SETS,
    ([name, { summary }]) => `${name} (${membersOf([name]).join(" + ")})\n  ${summary}`,
  );
  process.stdout.write(`${[...(await Promise.all(entries)), ...sets].join("\n\n")}\n`);
}
