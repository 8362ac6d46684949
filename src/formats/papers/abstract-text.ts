import { leadingLabel } from "../../text/labels.ts";
import type { Block } from "./blocks.ts";

/** A section of an abstract, with its label written so that it is found as a heading, however unusual it is. */
export function labelled(label: string, text: string): string {
  const name = label.trim().replace(/ ?[:.]$/, "");
  if (name === "" || text === "") return text;
  const form = [name, name.toUpperCase()].find((form) => leadingLabel(`${form}: ${text}`)?.end === form.length + 1);
  return form ? `${form}: ${text}` : `## ${name}\n\n${text}`;
}

/** An abstract as a database would export it: a line for each paragraph, and headings as labels. */
export function abstractText(blocks: readonly Block[]): string {
  return blocks
    .flatMap(({ kind, text }, i) => {
      if (kind === "heading") return [];
      return labelled(blocks[i - 1]?.kind === "heading" ? blocks[i - 1].text : "", text);
    })
    .join("\n");
}
