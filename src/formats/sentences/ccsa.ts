import { badInput } from "../../errors.ts";
import { stemOf } from "../../io/ids.ts";
import type { Outcome } from "../../io/reader.ts";
import { CLAIM_LABELS, type LabelledText, labelledDocuments } from "./labelled.ts";

const ENTRY = /^(\d+)\t(\d+)\t(\d+)$/;

/** The labels by their numbers, and the shares of the sentences at which train and dev end. */
const CCSA = { labels: ["background", "method", "result", "conclusion", "other"], train: 0.6, dev: 0.8 };
/** SAE's authors publish biomedical-claims in the same form. */
const CLAIMS = { labels: CLAIM_LABELS, train: 0.5, dev: 0.75 };

/** Whether a value is one object from each sentence to `label<TAB>position<TAB>topic`. */
export function isCcsa(value: object): boolean {
  const [first] = Object.values(value);
  return typeof first === "string" && ENTRY.test(first);
}

/** The splits are by sentence in file order (SAE, A.1), so an abstract that lies across the end of one is cut there. */
export function* ccsaDocuments(path: string, value: object): Generator<Outcome> {
  const entries = Object.entries(value);
  const isClaims = /biomedical/i.test(stemOf(path)) && entries.every(([, entry]) => /^[01]\t/.test(entry));
  const { labels, train, dev } = isClaims ? CLAIMS : CCSA;
  const [devStart, testStart] = [train, dev].map((share) => Math.round(share * entries.length));
  const texts: LabelledText[] = [];
  let previous = Infinity;
  for (const [index, [text, entry]] of entries.entries()) {
    const [, number, position, topic] = ENTRY.exec(String(entry)) ?? [];
    const label = labels[Number(number)];
    if (!label) {
      const fix = `Write a label from 0 to ${labels.length - 1}, a position and a topic, with tabs between them.`;
      yield badInput(`${path}, sentence ${index + 1}`, "not an entry of CCSA", fix);
      continue;
    }
    const split = index < devStart ? "train" : index < testStart ? "dev" : "test";
    if (Number(position) <= previous || texts.at(-1)?.meta.split !== split) {
      texts.push({ id: `${stemOf(path)}-${texts.length + 1}`, meta: { split, columns: { topic } }, sentences: [] });
    }
    texts.at(-1)?.sentences.push({ text, label });
    previous = Number(position);
  }
  yield* labelledDocuments(path, texts);
}
