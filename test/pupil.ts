import { graphOfElements } from "../src/document/discourse.ts";
import { createDocument, type Document } from "../src/document/document.ts";
import { feedbackOn } from "../src/review/feedback.ts";

/** A mined essay from paragraphs in which `[claim|Tea calms.]` is an element. */
export function pupilsEssay(...paragraphs: string[]): Document {
  const document = { ...createDocument("tea", ""), genre: "essay", discourse: [], paragraphs: [] };
  for (const paragraph of paragraphs) {
    if (document.text) document.text += "\n\n";
    const first = document.text.length;
    for (const [, plain, type, words = ""] of paragraph.matchAll(/([^[]*)(?:\[(.*?)\|(.*?)\])?/gs)) {
      const start = document.text.length + plain.length;
      document.text += plain + words;
      if (type) document.discourse.push({ start, end: start + words.length, type, confidence: 0.9 });
    }
    document.paragraphs.push({ start: first, end: document.text.length });
  }
  const sentences = Array.from(document.text.matchAll(/\S[^.?\n]*[.?]?/g), ({ index, 0: words }) => ({
    start: index,
    end: index + words.length,
  }));
  const mined = { ...document, sentences, ...graphOfElements(document), model: { name: "school", version: "1" } };
  return { ...mined, feedback: feedbackOn(mined) };
}

/** Its components are C1 to C7. One sentence is in no element. */
export const EVERY_ELEMENT = [
  "[lead|Have you ever been cold at break?] [position|Schools should serve tea.]",
  "[claim|Tea helps us work.] [evidence|A warm cup calms me before a test. It keeps my class awake.] I like mint.",
  "[counterclaim|Some say kettles cost too much.] [evidence|One is thirty pounds.] [rebuttal|But a kettle lasts.] " +
    "[evidence|Ours is ten years old.]",
  "[concluding-statement|So let us have tea.]",
];
