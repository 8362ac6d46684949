import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Document } from "../../../document/document.ts";
import { NO_GRADE, pairCounts, UNPAIRED_HEADING, unpairedLines } from "../../../present/drafts.ts";
import { type Comparisons, compareAll } from "../../../review/drafts/comparison.ts";
import { pairChosen, pairRounds } from "../../../review/drafts/pairing.ts";
import type { Collection } from "../collection.ts";
import { Frame, PrintButton } from "../frame.tsx";
import { Lines, Problem } from "../problem.tsx";
import { type DraftsChoice, linkToDrafts } from "../route.ts";
import { useAnswer } from "../use-answer.ts";
import { ComparisonSheet } from "./comparison-sheet.tsx";
import { PairTable } from "./pair-table.tsx";
import { firstChoice, type Round, type Rounds, roundsOf } from "./rounds.ts";

const KEPT_ONCE = "A file that was handed in again unchanged is kept only once, so it is listed here too.";

interface CompareDraftsProps {
  collection: Collection;
  choice: DraftsChoice;
  navigation: ComponentChildren;
  /** It changes when the collection may have. */
  version?: number;
}

export function CompareDrafts({ collection, choice, navigation, version }: CompareDraftsProps): VNode {
  const listed = useAnswer(() => collection.list(""), [version]);
  const rounds = useMemo(() => roundsOf(listed.value ?? []), [listed.value]);
  const [earlier, later] = [choice.earlier, choice.later].map(
    (key, i) => [...rounds.groups, ...rounds.singles].find((round) => round.key === key) ?? firstChoice(rounds).at(i),
  );
  const keys = { earlier: earlier?.key, later: later?.key };
  const isReady = earlier && later && earlier !== later;
  const asked = JSON.stringify([earlier, later]);
  const answer = useAnswer(
    async () => (isReady ? { asked, comparisons: await comparisonsOf(collection, earlier, later) } : undefined),
    [asked],
  );
  const comparisons = answer.value?.asked === asked ? answer.value.comparisons : undefined;
  const pairs = comparisons?.pairs ?? [];
  const shown = pairs.length === 1 ? pairs[0] : pairs.find((pair) => pair.earlier.id === choice.pair);
  useLayoutEffect(() => scrollTo(0, 0), [choice.pair]);

  const choose = (change: DraftsChoice): void => location.replace(linkToDrafts({ ...keys, ...change }));
  const waiting = isReady ? "Comparing…" : "Choose two essays, or add each round of drafts as a folder of its own.";
  const unpaired = comparisons ? unpairedLines(comparisons) : [];
  return (
    <Frame kind="comparing" title="Drafts" navigation={navigation} actions={pairs.length > 0 && <PrintButton />}>
      <div class="choosing">
        <h1>Compare drafts</h1>
        <div class="row">
          <RoundChoice label="Earlier" rounds={rounds} chosen={earlier} onChoose={(key) => choose({ earlier: key })} />
          <RoundChoice label="Later" rounds={rounds} chosen={later} onChoose={(key) => choose({ later: key })} />
        </div>
        <Problem>{listed.problem ?? answer.problem}</Problem>
        <p class="note" role="status">
          {comparisons ? pairCounts(comparisons) : listed.value && !answer.problem && waiting}
        </p>
        {shown && pairs.length > 1 ? (
          <a href={linkToDrafts(keys)}>All pairs</a>
        ) : (
          <Lines title={UNPAIRED_HEADING} lines={unpaired.length > 0 ? [...unpaired, KEPT_ONCE] : []} />
        )}
      </div>
      {shown && <ComparisonSheet comparison={shown} />}
      {!shown && pairs.length > 0 && <PairTable pairs={pairs} linkOf={(pair) => linkToDrafts({ ...keys, pair })} />}
      {pairs.length > 0 && <p class="note">{NO_GRADE}</p>}
    </Frame>
  );
}

/** An essay that is chosen by itself is no part of the folder that it is held against. */
async function comparisonsOf(collection: Collection, ...rounds: [Round, Round]): Promise<Comparisons> {
  const [earlier, later]: Document[][] = [[], []];
  for (const [i, documents] of [earlier, later].entries()) {
    const [own, other] = [rounds[i].ids, rounds[1 - i].ids];
    for (const id of own) if (own.length === 1 || id !== other[0]) documents.push(await collection.document(id));
  }
  const isChosen = rounds.every(({ key }) => key.startsWith("id:"));
  return compareAll(isChosen ? pairChosen(earlier[0], later[0]) : pairRounds(earlier, later));
}

interface RoundChoiceProps {
  label: string;
  rounds: Rounds;
  chosen?: Round;
  onChoose(key: string): void;
}

function RoundChoice({ label, rounds, chosen, onChoose }: RoundChoiceProps): VNode {
  const group = (name: string, members: Round[]): VNode | false =>
    members.length > 0 && (
      <optgroup label={name}>
        {members.map(({ key, name }) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </optgroup>
    );
  return (
    <label>
      {label}
      <select value={chosen?.key ?? ""} onChange={(event) => onChoose(event.currentTarget.value)}>
        {!chosen && <option value="">Choose…</option>}
        {group("Folders", rounds.groups)}
        {group("Single essays", rounds.singles)}
      </select>
    </label>
  );
}
