// From two arguments to pairs of mined drafts. They are paired first, so that only what will be compared is mined.
import { resolve } from "node:path";
import { isAnnotated } from "../document/annotations.ts";
import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import { look } from "../io/find-files.ts";
import type { Source } from "../io/reader.ts";
import { checkLength, type Pair, type Pairing, pairChosen, pairRounds } from "../review/drafts/pairing.ts";
import { readSources } from "../sources/read-sources.ts";
import { type FindOptions, findSources } from "./find-sources.ts";
import type { Start } from "./mine-in-order.ts";
import type { Run } from "./run.ts";

/** The earlier drafts, or the later. */
export interface Round {
  sources: Source[];
  /** It was named as a file, and not as a folder or a glob that holds only one. */
  isFile: boolean;
}

/** Where one folder lies within the other, its files are no part of the outer one's round. */
export async function findRounds(inputs: readonly string[], options: FindOptions): Promise<Round[]> {
  const found: Source[][] = [];
  for (const input of inputs) found.push(await findSources([input], options));
  const keyOf = ({ path, split }: Source): string => `${resolve(path)}#${split}`;
  const [inner, outer] = found.toSorted((a, b) => a.length - b.length);
  const taken = new Set(inner.map(keyOf));
  const rest = outer.filter((source) => !taken.has(keyOf(source)));
  if (rest.length === 0 && outer.length > 0) {
    const problem = `${inputs[0]} and ${inputs[1]} are the same drafts`;
    throw new ArgmineError("usage", { problem, fix: "Name the earlier drafts, and then the later." });
  }
  const rounds = inputs.map(async (input, i) => ({
    sources: found[i] === outer ? rest : inner,
    isFile: input === "-" || (await look(input))?.isDirectory() === false,
  }));
  return Promise.all(rounds);
}

/** Two files of one essay each are a pair by choice. There is no pairing if a round could not be read at all. */
export async function readPairs(rounds: Round[], run: Run, textColumn?: string): Promise<Pairing | undefined> {
  const read: Document[][] = [];
  for (const { sources } of rounds) {
    const outcomes = readSources(sources, { annotations: "all", genre: "essay", textColumn, notices: run.notices });
    const documents: Document[] = [];
    let length = 0;
    for await (const document of run.documents(outcomes)) {
      documents.push(document);
      length += document.text.length;
      checkLength(length);
    }
    if (documents.length === 0) return undefined;
    read.push(documents);
  }
  const [earlier, later] = read;
  const isChosen = rounds.every(({ isFile }, i) => isFile && read[i].length === 1);
  return isChosen ? pairChosen(earlier[0], later[0]) : pairRounds(earlier, later);
}

/** A draft that is mined, corrected or annotated already is taken as it is. No model is loaded if all are. */
export async function minePairs(
  pairs: readonly Pair[],
  run: Run,
  start: Start,
  onProgress: (done: number, total: number) => void,
): Promise<{ pairs: Pair[]; mined: number }> {
  const plain = pairs
    .flatMap(({ earlier, later }) => [earlier, later])
    .filter((draft) => !draft.model && !draft.corrected && !isAnnotated(draft));
  async function* inputs(): AsyncGenerator<Document> {
    yield* plain;
  }
  const mined = new Map<Document, Document>();
  for await (const document of plain.length > 0 ? run.documents(inputs(), { start }) : []) {
    mined.set(plain[mined.size], document);
    onProgress(mined.size, plain.length);
  }
  const final = (draft: Document): Document => mined.get(draft) ?? draft;
  return {
    pairs: pairs.map((pair) => ({ ...pair, earlier: final(pair.earlier), later: final(pair.later) })),
    mined: mined.size,
  };
}
