import { createDocument, type Document } from "../src/document/document.ts";

const TYPES = { M: "major-claim", C: "claim", P: "premise" };

/**
 * An essay from paragraphs in which `[C2 >M1 0.9/0.8|Tea calms]` is a claim that supports M1; `!M1` attacks it. The
 * numbers, which may be left out, are the confidences of the component and of its link. With any, the essay is mined.
 */
export function essay(...paragraphs: string[]): Document {
  const document = createDocument("tea", "");
  const parts = paragraphs.join("\n\n").split(/\[(.*?)\|(.*?)\]/s);
  for (let i = 0; i < parts.length; i += 3) {
    const [plain, mark, text] = parts.slice(i, i + 3);
    const start = document.text.length + plain.length;
    document.text += plain + (text ?? "");
    if (!mark) break;
    const [, id, sign, to, own, link] = /^(\w+)(?: ([>!])(\w+))?(?: ([\d.]+)(?:\/([\d.]+))?)?$/.exec(mark);
    const sure = (number) => number && { confidence: Number(number) };
    document.components.push({ id, start, end: start + text.length, text, type: TYPES[id[0]], ...sure(own) });
    if (to) document.relations.push({ from: id, to, type: sign === ">" ? "support" : "attack", ...sure(link) });
    if (own) document.model = { name: "essay", version: "1" };
  }
  return document;
}

export const OPENING =
  "Every school has a machine that sells drinks, and every break there is a long queue in front of it. The head " +
  "teacher has asked each class to write down what the machine ought to sell next year. [M1|Schools should serve tea].";
export const BODY =
  "First, [C2 >M1|tea helps pupils to work]. [P3 >C2|A warm cup calms the nerves before a test], and [P4 >C2|it " +
  "keeps a tired class awake through the last lesson of the day].";
export const ANSWERED = "[C5 !M1|Kettles cost money]. [P6 !C5|One kettle lasts for ten years].";
export const CLOSE =
  "The choice will be made at a meeting in the spring, and pupils have been invited to speak there. In " +
  "conclusion, [C7 >M1|tea does us good] and [M8|it belongs in every school].";
