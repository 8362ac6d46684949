// What a whole essay lacks, by its elements. The model says in `lacks` how sure it is that there is none of a type.
import { type Document, type Element, sureOf } from "../document/document.ts";
import { overlap } from "../document/offsets.ts";
import type { Essay } from "./essay.ts";
import { type Gap, placeForThesis } from "./gap.ts";

export function elementGaps({ discourse = [], components, lacks }: Document, essay: Essay): Gap[] {
  const { thesis, paragraphs } = essay;
  const without = (type: Element["type"], kind: Gap["kind"], at: Gap["at"], factor = 1): Gap[] =>
    discourse.some((element) => element.type === type) ? [] : [{ kind, at, sureness: factor * (lacks?.[type] ?? 1) }];
  // Without a thesis there is no telling which side is the writer's, or what a conclusion would come to.
  if (!thesis) return without("position", "no-thesis", placeForThesis(essay));

  const [objection] = discourse.filter(({ type }) => type === "counterclaim").sort((a, b) => sureOf(b) - sureOf(a));
  const objected = objection && (components.find((component) => overlap(component, objection)) ?? objection);
  const { sentences } = paragraphs.findLast(({ points }) => points.length > 0) ?? paragraphs[paragraphs.length - 1];
  return [
    ...without("counterclaim", "no-opposing-view", thesis),
    ...(objection ? without("rebuttal", "unanswered-objection", objected, sureOf(objection)) : []),
    ...without("concluding-statement", "no-conclusion", sentences[sentences.length - 1]),
  ];
}
