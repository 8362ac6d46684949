import type { Document } from "../../document/document.ts";
import type { Split } from "../../document/split.ts";
import type { Notices } from "../../io/notices.ts";
import { Random } from "../../random.ts";
import { ROLES, roleOfHeading } from "../../text/heading-roles.ts";
import { leadingLabel } from "../../text/labels.ts";
import { layOut } from "../../text/layout.ts";
import { type LabelledSentence, sentenceDocument } from "./labelled.ts";

/** Changing these, or what is hashed, would move abstracts that models were trained on into the test split. */
const SHARES = { test: 0.13, dev: 0.065 };

/** A heading of a journal's own making, which the layout takes for a sentence's start. A list's lead-in is none. */
const UNLISTED_HEADING = /^\p{Lu}[^.:\d]{2,60}(?<! (?:include[sd]?|follows|following|is|are|was|were|of|that)): /u;

const LEFT_OUT = {
  plain: "left out, as it is not a structured abstract with at least three of the four roles.",
  unclear: 'left out, as some of it is under no heading of one clear role (as under "Methods and results").',
};

/**
 * The structured abstracts among the documents, as a sentence corpus: each sentence has the role of its authors' heading,
 * and the headings are gone from the text. Each has a split, which depends on nothing but its PMID or its first words.
 */
export function structuredAbstracts(documents: readonly Document[], notices: Notices): Document[] {
  return documents.flatMap((document) => {
    const { id, meta } = document;
    const sentences = underHeadings(document.text);
    const roles = sentences.flatMap(({ label }) => (label === "other" ? [] : [ROLES.indexOf(label ?? "")]));
    const isPlain = new Set(roles).size < 3;
    // "Primary outcome:" among the results looks like a heading, and shows itself by going back to an earlier role.
    if (isPlain || roles.some((role, index) => role < (roles[index - 1] ?? 0))) {
      notices.add(`${meta.source}, ${id}`, isPlain ? LEFT_OUT.plain : LEFT_OUT.unclear);
      return [];
    }
    const opening = sentences.find(({ label }) => label !== "other")?.text ?? "";
    const split = splitOf(meta.pmid ?? opening.toLowerCase().replace(/\P{L}/gu, "").slice(0, 40));
    return sentenceDocument({ id, meta: { ...meta, split }, sentences });
  });
}

function underHeadings(text: string): LabelledSentence[] {
  const { sentences, headings } = layOut(text);
  let next = 0;
  let role: string | undefined;
  return sentences.map(({ start, end, boilerplate }) => {
    const above: string[] = [];
    while (next < headings.length && headings[next].start < start) {
      above.push(text.slice(headings[next].start, headings[next++].end));
    }
    let sentence = text.slice(start, end);
    const inline = boilerplate
      ? leadingLabel(sentence)?.end
      : above.length === 0 && text[start - 1] === "\n" && UNLISTED_HEADING.exec(sentence)?.[0].length;
    if (inline) {
      above.push(sentence.slice(0, inline));
      sentence = sentence.slice(inline);
    }
    // Of "Results: Primary outcome:", the first counts. A title or "Abstract" above it has no role.
    if (above.length > 0) role = above.map(roleOfHeading).find(Boolean);
    return { text: sentence, label: boilerplate ? "other" : role };
  });
}

function splitOf(key: string): Split {
  const draw = new Random("split", key).next();
  return draw < SHARES.test ? "test" : draw < SHARES.test + SHARES.dev ? "dev" : "train";
}
