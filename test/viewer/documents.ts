// What the viewer's tests show. None of it is mined, which would take longer than all else that they do.
import { createDocument, type Document } from "../../src/document/document.ts";
import { feedbackOn } from "../../src/review/feedback.ts";
import { unedited, writeStored } from "../../src/server/workspace/stored.ts";
import { BODY, CLOSE, essay, OPENING } from "../essays.ts";
import { scratch } from "../scratch.ts";
import { serving } from "../serving.ts";
import { graph, withSentences } from "../writing.ts";

export const HOSTILE = `Pain fell </script><img src=x onerror="document.title='broken'"> <!-- <script> by half.`;

/** Its last sentence is in no component. */
export const TRIAL: Document = withSentences(
  graph(
    ["Tea eases pain.", "Pain fell in the tea arm.", "The effect had gone after a year.", "Sleep was better too."],
    ["2 support 1 0.9", "3 attack 2 0.8", "4 support 1 0.4"],
    { genre: "research", meta: { title: "Tea for pain", doi: "10.1000/tea" } },
  ),
  ["conclusion", "result", "result", "result"],
);
TRIAL.text += "\nWe gave tea during chemotherapy for cancer.";
TRIAL.sentences.push({ start: TRIAL.text.indexOf("We gave"), end: TRIAL.text.length, role: "method" });
TRIAL.components[3].confidence = 0.45;

export const ESSAY: Document = withSentences(essay(OPENING, BODY, "Second, [C5 >M1|tea is cheap].", CLOSE));
ESSAY.genre = "essay";
ESSAY.feedback = feedbackOn(ESSAY);

export const MIXED: Document[] = [
  TRIAL,
  {
    ...TRIAL,
    id: "ketamine",
    flags: ["retracted"],
    meta: { title: "Ketamine for pain", year: 2020, source: "a.nbib", sources: ["a.nbib", "b.ris"] },
  },
  {
    ...createDocument("bare", "", { title: "A letter on pain", year: 2021 }),
    genre: "research",
    flags: ["no-abstract"],
  },
  { ...ESSAY, id: "pupil" },
  { ...createDocument("story", "The fox ran home."), genre: "other" },
];

/** A server whose workspace holds these documents. */
export async function servingOf(documents: Document[]) {
  const workspace = scratch();
  for (const [added, document] of documents.entries()) await writeStored(workspace, unedited(document, added));
  const server = await serving({ workspace });
  const stored = async (id: string) => (await server.call(`GET /api/documents/${id}`)).json;
  return { ...server, stored };
}
