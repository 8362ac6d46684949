// Model-written essays for comparing drafts.
import { graphOfElements } from "../src/document/discourse.ts";
import { createDocument, type Document, type Element, type Feedback } from "../src/document/document.ts";

/** From text in which `[claim|Tea calms.]` is an element, and `[claim?unsupported-claim|…]` one with a question. */
export function draft(id: string, marked: string, source = `${id}.txt`): Document {
  const discourse: Element[] = [];
  const feedback: Feedback[] = [];
  let text = "";
  const parts = marked.split(/\[([\w-]+)(?:\?([\w-]+))?\|(.*?)\]/s);
  for (let i = 0; i < parts.length; i += 4) {
    const [plain, type, kind, quote = ""] = parts.slice(i, i + 4);
    text += plain + quote;
    const span = { start: text.length - quote.length, end: text.length };
    if (type) discourse.push({ ...span, type, confidence: 0.9 } as Element);
    if (kind) feedback.push({ ...span, kind, quote, question: `What of ${kind}?` } as Feedback);
  }
  const model = { name: "school", version: "1" };
  const document = { ...createDocument(id, text, { source }), genre: "essay" as const, model, discourse, feedback };
  return { ...document, ...graphOfElements(document) };
}

export const FIRST = `[lead|Behind our gym there is a patch of ground where nothing grows but nettles.] [position?no-opposing-view|I think the school should turn it into a garden.]

[claim|A garden would teach us where food comes from.] [evidence|My little brother believed that carrots grow on trees. Nobody had ever shown him a seed.]

[claim?unsupported-claim|Digging is also good for pupils who feel stressed.]

[claim?unsupported-claim|The canteen could save money too.] [claim|Flowers would make the yard look nicer for visitors.]

[concluding-statement|So let us pull up the nettles and plant something useful.]`;

export const SECOND = `[lead|Behind our gym there is a patch of ground where nothing grows but nettles.] [position|I think the school should turn it into a vegetable garden by next spring.]

[claim|A garden would teach us where food comes from.] [evidence|My little brother believed that carrots grow on trees. Nobody had ever shown him a seed.]

[claim|Digging is also good for pupils who feel stressed.] [evidence|Before my exams I weeded my grandmother's beans, and I slept better than I had all week.]

[claim?unsupported-claim|The canteen could save money too.]

[counterclaim?unanswered-objection|Some teachers say that everything will die during the summer holidays.]

[concluding-statement|So let us pull up the nettles and plant something useful.]`;

/** Another pupil's, on the same topic. */
export const OTHER = `[position|I think the school should not spend its money on a garden.] [claim|We need the ground behind our gym for football.] [evidence|At break there are ninety of us on one small pitch, and the youngest never get the ball.] [concluding-statement|Grass and two goals would be used every day.]`;
