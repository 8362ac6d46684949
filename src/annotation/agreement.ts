import type { Document } from "../document/document.ts";
import { ArgmineError, type Warn } from "../errors.ts";
import type { Annotator, Ballot } from "./ballot.ts";
import { graphBallot } from "./graph-ballot.ts";
import { fleissKappa, type Kappa } from "./kappa.ts";
import { sentenceBallot } from "./sentence-ballot.ts";
import { cast, confidenceOf, type Decision, type Item, UNMARKED } from "./votes.ts";

/** What `argmine agree --json` prints. Its kappa is that of sentences' labels, or of the types of spans that several marked. */
export interface Agreement extends Kappa {
  schema: 1;
  unit: "sentence" | "component";
  /** Of graphs: the kappa of each word's component type, which counts the bounds of spans too. */
  words?: Kappa;
  confidenceFrom: "gold" | "annotators";
  annotators: {
    name: string;
    /** The sentences, or the components and relations, that have a label from this annotator. */
    labelled: number;
    /** From 0 to 1. Null if there was nothing to compare with. */
    confidence: number | null;
    compared: number;
  }[];
  /** Of graphs: F1 in percent, over the documents that both have. Null if neither marked any. */
  pairs?: { annotators: [string, string]; components: number | null; relations: number | null }[];
  disagreements: (Pick<Item, "kind" | "document" | "text"> & { votes: Record<string, string> } & Decision)[];
}

export interface AgreementOptions {
  /** A trusted subset, which measures each annotator's confidence and casts no vote. */
  gold?: Annotator;
  warn: Warn;
  /** Is told of an annotator's document that cannot be compared. */
  fail(error: ArgmineError): void;
}

/** SAE, section 2: how far annotators agree, and the corpus that their majority gives. */
export function agree(
  annotators: readonly Annotator[],
  options: AgreementOptions,
): { agreement: Agreement; merged: Document[] } {
  const { gold, warn, fail } = options;
  const isGraphs = areGraphs([...annotators, ...(gold ? [gold] : [])]);
  const trusted = gold?.documents ?? [];
  const ballot = isGraphs ? graphBallot(annotators, trusted, fail) : sentenceBallot(annotators, trusted);
  const { items } = ballot;
  checkCoverage(ballot, annotators, warn);

  const confidences = annotators.map((_, who) => confidenceOf(who, items, gold !== undefined));
  const unrated = annotators.filter((_, who) => confidences[who].share === null).map(({ name }) => name);
  if (gold && unrated.length === annotators.length)
    throw nothingShared(`${gold.name}: no annotator has labelled anything that the gold has`);
  if (gold && unrated.length > 0) warn(`Last in a tie, for having labelled none of the gold: ${unrated.join(", ")}.`);
  const ranking = [...annotators.keys()].sort((a, b) => (confidences[b].share ?? -1) - (confidences[a].share ?? -1));
  const { documents, decisions } = ballot.merge(ranking);

  const agreement: Agreement = {
    schema: 1,
    unit: isGraphs ? "component" : "sentence",
    ...fleissKappa(ballot.ratings),
    words: ballot.wordRatings && fleissKappa(ballot.wordRatings),
    confidenceFrom: gold ? "gold" : "annotators",
    annotators: annotators.map(({ name }, who) => ({
      name,
      labelled: items.filter(({ votes }) => (votes[who] ?? UNMARKED) !== UNMARKED).length,
      confidence: confidences[who].share,
      compared: confidences[who].of,
    })),
    pairs: isGraphs ? pairsOf(annotators, items) : undefined,
    disagreements: items.flatMap((item) => {
      const { kind, document, text, votes } = item;
      const decision = decisions.get(item);
      if (!decision || new Set(cast(votes)).size < 2) return [];
      const named = annotators.flatMap(({ name }, who) => (votes[who] === undefined ? [] : [[name, votes[who]]]));
      return { kind, document, text, votes: Object.fromEntries(named), ...decision };
    }),
  };
  return { agreement, merged: documents };
}

function areGraphs(annotators: readonly Annotator[]): boolean {
  const [graphs, sentences] = [
    annotators.find(({ documents }) => documents.some(({ components }) => components.length > 0)),
    annotators.find(
      ({ documents }) =>
        documents.every(({ components }) => components.length === 0) &&
        documents.some(({ sentences }) => sentences.length > 0),
    ),
  ];
  if (!graphs || !sentences) return graphs !== undefined;
  const problem = `${graphs.name} has argument graphs, and ${sentences.name} has labelled sentences`;
  throw new ArgmineError("usage", { problem, fix: "Compare annotations of one kind." });
}

function checkCoverage({ items }: Ballot, annotators: readonly Annotator[], warn: Warn): void {
  const shared = items.filter(({ votes }) => cast(votes).length > 1);
  const loner = annotators.find((_, who) => shared.every(({ votes }) => votes[who] === undefined));
  if (loner) throw nothingShared(`${loner.name} has labelled nothing that another annotator has`);
  const partial = items.filter(({ votes }) => cast(votes).length < annotators.length);
  if (partial.length === 0) return;
  const lone = items.length - shared.length;
  const rest = lone > 0 ? ` The ${lone} with fewer than two labels are in the merged corpus, but in no figure.` : "";
  warn(
    `Items that not every annotator labelled: ${partial.length} of ${items.length}, the first in ${partial[0].document}.${rest}`,
  );
}

function nothingShared(problem: string): ArgmineError {
  const fix =
    "Check that the files have the same sentences under the same document names, or the same brat file names.";
  return new ArgmineError("bad-input", { problem, fix });
}

/** F1 is the same whichever of the two is taken for the gold. A match needs the exact spans and the type. */
function pairsOf(annotators: readonly Annotator[], items: readonly Item[]): Agreement["pairs"] {
  const f1 = (kind: Item["kind"], a: number, b: number): number | null => {
    const both = items
      .filter((item) => item.kind === kind && item.votes[a] && item.votes[b])
      .map(({ votes }) => [votes[a], votes[b]]);
    const marks = both.flat().filter((vote) => vote !== UNMARKED).length;
    return marks === 0 ? null : (200 * both.filter(([one, other]) => one === other && one !== UNMARKED).length) / marks;
  };
  return annotators.flatMap((first, a) =>
    annotators.slice(a + 1).map((second, after) => ({
      annotators: [first.name, second.name] satisfies [string, string],
      components: f1("component", a, a + 1 + after),
      relations: f1("relation", a, a + 1 + after),
    })),
  );
}
