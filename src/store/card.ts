import type { ModelInfo } from "./model-info.ts";

const LABEL_SETS = new Map([
  ["types", "Component types"],
  ["relations", "Relations"],
  ["roles", "Sentence roles"],
  ["discourse", "Elements"],
]);

/** A model's card, in Markdown. It says nothing that `model.json` does not. */
export function cardOf(info: ModelInfo): string {
  const { about, backbone, dev, labels, settings, training } = info;
  const precisions = (["fp32", "int8"] as const).filter((precision) => dev[precision]);
  const corpora = about.corpora.map(({ name, url, credit, terms }) => [
    url ? `[${name}](${url})` : name,
    credit,
    terms,
  ]);
  const sections = [
    `# ${plain(info.name)}, version ${plain(info.version)}`,
    about.summary ?? "An argmine model.",
    table(
      ["Fact", "Value"],
      [
        ["Method", info.method],
        ...Object.entries(labels)
          .filter(([, own]) => own.length > 0)
          .map(([set, own]) => [LABEL_SETS.get(set) ?? plain(set), own.map(plain).join(", ")]),
        ...(backbone ? [["Backbone", `${plain(backbone.name)} (SHA-256 ${backbone.sha256})`]] : []),
        ...(training.from ? [["Started from", plain(training.from)]] : []),
        ["Recipe and seed", `${plain(info.recipe)}, seed ${info.seed}`],
        ["Training documents", training.documents],
        ["Epoch kept", `${training.epoch} of ${settings.epochs}`],
      ],
    ),
    "## Data and terms",
    `The weights carry the terms of ${backbone ? "the backbone, and of " : ""}all the data that they were trained on.`,
    corpora.length > 0 ? table(["Corpus", "Labelled by", "Terms"], corpora) : "The recipe names no corpus.",
    "## Dev scores",
    training.devIsLearned
      ? `F1 on the training documents themselves, by the ${dev.protocol} protocol. It says nothing of unseen text.`
      : `F1 on ${training.devDocuments} dev documents, by the ${dev.protocol} protocol. They chose the epoch, so expect less on unseen text.`,
    table(
      ["Score", ...precisions],
      Object.keys(dev.fp32 ?? dev.int8 ?? {}).map((name) => [
        plain(name),
        ...precisions.map((kind) => dev[kind]?.[name]?.toFixed(1) ?? ""),
      ]),
    ),
    calibrationOf(info),
    ...(about.limits.length > 0 ? ["## Limits", about.limits.map((limit) => `- ${limit}`).join("\n")] : []),
    "## Settings",
    table(["Setting", "Value"], Object.entries(settings)),
  ];
  return `${sections.join("\n\n")}\n`;
}

function calibrationOf({ calibration: { text, spans }, training }: ModelInfo): string {
  const kinds = Object.keys({ ...text, ...spans });
  if (kinds.length === 0) return "Confidence is the model's own probability, and is not calibrated.";
  if (training.devIsLearned)
    return `Confidence keeps the curves of the model it started from, for: ${kinds.join(", ")}.`;
  const earlier = training.from ? " of this run or an earlier one" : "";
  return `Confidence was calibrated on the dev documents${earlier} for: ${kinds.join(", ")}.`;
}

function table(header: readonly string[], rows: readonly (readonly unknown[])[]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Labels and names come from users' files, and stay text. */
function plain(text: string): string {
  return text.replace(/[\\`*_[\]<>|]/g, "\\$&").replace(/\s+/g, " ");
}
