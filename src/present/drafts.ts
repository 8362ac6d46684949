// A comparison of drafts in a teacher's words, for the command and the page alike.
import type { Change, Quote } from "../review/drafts/changes.ts";
import type { Comparison, Comparisons, Named, Outline } from "../review/drafts/comparison.ts";
import type { Unpaired } from "../review/drafts/pairing.ts";
import { PARTS, type Part } from "../review/drafts/parts.ts";
import type { Question } from "../review/drafts/questions.ts";
import { ELEMENTS } from "./elements.ts";
import { cautionsOf } from "./wording.ts";

export interface Piece {
  text: string;
  mark?: "dropped" | "added";
}

export interface Line {
  label: string;
  pieces: Piece[];
  /** The pieces are the writer's words. */
  isQuote: boolean;
}

export interface Section {
  heading: string;
  /** Each is a change or a question, in one line or a few. */
  entries: Line[][];
}

export const NO_GRADE = "A model named the parts of the argument, and it can be wrong. Nothing here is a grade.";

const OTHER_PART = "Other sentences";
const LABELS: Record<Change["kind"], string> = { added: "Added", dropped: "Dropped", changed: "Changed" };

const STATUSES: Record<Question["status"], string> = {
  answered: "Questions that were answered",
  remains: "Questions that remain",
  new: "New questions",
  withdrawn: "Questions that no longer apply",
};

const ASKED_OF_ONE: Partial<Record<Question["askedOf"], string>> = {
  earlier: "It was asked only of the earlier draft, but no new words answer it.",
  later: "It was asked only of the later draft, but nothing that the writer changed raised it.",
};

const REASONS: Record<Unpaired["reason"], (other: string) => string> = {
  "no-match": (other) => `no ${other} draft is like it`,
  "other-text": (other) => `the ${other} file of this name holds another text`,
  ambiguous: () => "several drafts are so alike that its own cannot be told",
  "no-text": () => "it has no text",
};

export function pairName({ earlier, later }: Comparison): string {
  return earlier.id === later.id ? earlier.id : `${earlier.id} → ${later.id}`;
}

/** `3 added, 1 dropped`, or nothing. */
export function changeCounts(changes: readonly Change[]): string {
  return countsOf(Object.keys(LABELS), changes, ({ kind }) => kind);
}

/** `1 answered, 2 open`, or nothing. */
export function questionCounts(questions: readonly Question[]): string {
  return countsOf(["answered", "open", "new"], questions, ({ status }) => (status === "remains" ? "open" : status));
}

/** What to know before the changes. */
export function notesOn({ earlier, later, by, unlike, reordered, changes }: Comparison): string[] {
  const size = (unit: "words" | "paragraphs"): string =>
    `${earlier[unit].toLocaleString("en")} → ${later[unit].toLocaleString("en")} ${unit}`;
  return [
    `${size("words")}, ${size("paragraphs")}.`,
    ...(by === "likeness" ? ["Paired by their words, as the names differ."] : []),
    ...(unlike ? ["These texts share so little that they may not be drafts of one essay."] : []),
    ...cautionsOn("Earlier", earlier),
    ...cautionsOn("Later", later),
    ...(reordered ? ["Some sentences were moved."] : []),
    ...(changes.length === 0 ? ["No sentence was added, dropped or reworded."] : []),
  ];
}

/** The thesis and the questions come first, as the rest may be long. */
export function sectionsOf({ changes, questions, keptThesis }: Comparison): Section[] {
  const [thesis, ...others] = [...PARTS, undefined].map((part) => partSection(part, changes));
  if (keptThesis) thesis.entries.push([quoted("Kept", keptThesis)]);
  const asked = Object.entries(STATUSES).map(([status, heading]) => ({
    heading,
    entries: questions.filter((question) => question.status === status).map(questionLines),
  }));
  return [thesis, ...asked, ...others].filter(({ entries }) => entries.length > 0);
}

export const UNPAIRED_HEADING = "Not paired";

export function unpairedLines({ unpaired }: Comparisons): string[] {
  return [
    ...unpaired.earlier.map((one) => `${placeOf(one)} (earlier): ${REASONS[one.reason]("later")}.`),
    ...unpaired.later.map((one) => `${placeOf(one)} (later): ${REASONS[one.reason]("earlier")}.`),
  ];
}

/** `24 pairs, 3 not paired` */
export function pairCounts({ pairs, unpaired }: Comparisons): string {
  const left = unpaired.earlier.length + unpaired.later.length;
  return `${pairs.length} ${pairs.length === 1 ? "pair" : "pairs"}, ${left} not paired`;
}

/** Its file, and its id too where the file's name does not tell it. */
export function placeOf({ id, source = id }: Named): string {
  return source.replace(/^.*[/\\]/, "").startsWith(id) ? source : `${source}, ${id}`;
}

function cautionsOn(draft: string, { flags = [], genre }: Outline): string[] {
  const unmined = flags.filter((flag) => flag === "failed" || flag === "not-english" || flag === "scanned");
  const cautions = cautionsOf({ flags: unmined, meta: {} });
  if (genre && genre !== "essay") cautions.push("It does not read as an argumentative essay, and got no questions.");
  return cautions.map((caution) => `${draft} draft: ${caution}`);
}

function partSection(part: Part | undefined, changes: readonly Change[]): Section {
  return {
    heading: part ? ELEMENTS[part].name : OTHER_PART,
    entries: changes.filter((change) => change.part === part).map(changeLines),
  };
}

/** Marks within a sentence that was written anew would be harder to read than its two versions. */
function changeLines(change: Change): Line[] {
  const label = LABELS[change.kind];
  if (change.kind !== "changed") return [quoted(label, change.kind === "added" ? change.after : change.before)];
  const { before, after, edits, rewritten } = change;
  if (rewritten) return [quoted("Was", before), quoted("Now", after)];
  const within = ({ text, start }: Quote, from: number, to?: number): string =>
    text.slice(from - start, to === undefined ? to : to - start);
  const pieces = edits.flatMap((edit, i): Piece[] => {
    const dropped: Piece = { text: within(before, edit.before.start, edit.before.end), mark: "dropped" };
    const added: Piece = { text: within(after, edit.after.start, edit.after.end), mark: "added" };
    const kept = { text: within(after, edits[i - 1]?.after.end ?? after.start, edit.after.start) };
    const gap = { text: dropped.text && " " };
    // Words that were dropped at a sentence's end have the space before them.
    const isAtEnd = added.text === "" && !/^[\p{L}\p{N}\p{Sc}%]/u.test(within(after, edit.after.start));
    return isAtEnd ? [kept, gap, dropped] : [kept, dropped, gap, added];
  });
  pieces.push({ text: within(after, edits[edits.length - 1].after.end) });
  return [{ label, pieces: pieces.filter(({ text }) => text !== ""), isQuote: true }];
}

function questionLines({ question, quote, status, askedOf, answer }: Question): Line[] {
  const note = status === "remains" && ASKED_OF_ONE[askedOf];
  return [
    quoted("About", { text: quote }),
    { label: "Asked", pieces: [{ text: question }], isQuote: false },
    ...(answer ? [quoted("Answer", answer)] : []),
    ...(note ? [{ label: "Note", pieces: [{ text: note }], isQuote: false }] : []),
  ];
}

function quoted(label: string, { text }: Piece): Line {
  return { label, pieces: [{ text }], isQuote: true };
}

function countsOf<Item>(names: string[], items: readonly Item[], nameOf: (item: Item) => string): string {
  const counts = names.map((name) => [items.filter((item) => nameOf(item) === name).length, name]);
  return counts.flatMap(([count, name]) => (count ? `${count} ${name}` : [])).join(", ");
}
