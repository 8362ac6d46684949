// https://argdown.org/syntax
import type { Component, Document, Relation } from "../../document/document.ts";
import { isAgainst } from "../../document/labels.ts";
import type { Notices } from "../../io/notices.ts";
import type { WriterOptions } from "../../io/writer.ts";
import { outlineOf, stepsOf } from "../../present/outline.ts";
import { printable } from "../../present/terminal.ts";
import { cautionsOf, findingOf, quoteOf, titleOf } from "../../present/wording.ts";

/** A section for each document. Statements of one title are one statement, so later documents' titles are numbered. */
export async function* writeArgdown(
  documents: AsyncIterable<Document>,
  { notices }: WriterOptions,
): AsyncGenerator<string> {
  let count = 0;
  for await (const document of documents) {
    count++;
    const blocks = blocksOf(document, count > 1 ? `-${count}` : "", notices);
    yield `${count > 1 ? "\n" : ""}${blocks.join("\n\n")}\n`;
  }
}

function blocksOf(document: Document, suffix: string, notices: Notices): string[] {
  const { components } = document;
  const arePlain = components.every(({ id }) => /^[a-z\d]+$/i.test(id));
  const titles = new Map(components.map((one, index) => [one, `[${arePlain ? one.id : `C${index + 1}`}${suffix}]`]));
  const outline = outlineOf(document);
  const signOf = (relation: Relation): string => {
    const sign = isAgainst(relation) ? "-" : "+";
    if (relation.type !== "support" && relation.type !== "attack") {
      const meaning = sign === "-" ? "attack" : "support";
      notices.add(document.id, `Argdown has no relation "${relation.type}", so it is written as ${meaning}.`);
    }
    return sign;
  };
  const statements = stepsOf(outline).flatMap(({ component, repeated }) => {
    if (repeated) return [];
    const reasons = outline.reasons.get(component.id) ?? [];
    return [
      `${titles.get(component)}: ${escaped(quoteOf(component)) || "…"} ${dataOf(component)}`,
      ...reasons.map(({ relation, component: reason }) => {
        return `  ${signOf(relation)} ${titles.get(reason)}${relation.corrected ? " /* corrected */" : ""}`;
      }),
    ].join("\n");
  });
  const notes = [...cautionsOf(document), findingOf(document) ?? []].flat().map((note) => `// ${printable(note)}`);
  return [[...notes, `# ${escaped(titleOf(document)) || "…"}`].join("\n"), ...statements];
}

/** YAML after a statement. Argdown ends it at a closing brace, even one in quotes. */
function dataOf({ type, confidence, corrected, attributes }: Component): string {
  const quoted = (value: unknown): string =>
    JSON.stringify(value).replace(/[{}\u007F-\u009F\u2028\u2029\uFFFE\uFFFF]/g, (character) => {
      return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    });
  const fields = [`type: ${quoted(type)}`];
  if (confidence !== undefined) fields.push(`confidence: ${confidence}`);
  if (corrected) fields.push("corrected: true");
  const named = Object.entries(attributes ?? {}).map(([name, value]) =>
    quoted(value === true ? name : `${name}: ${value}`),
  );
  if (named.length > 0) fields.push(`attributes: [${named.join(", ")}]`);
  return `{${fields.join(", ")}}`;
}

/**
 * Besides its brackets and marks, Argdown reads `//` as a comment, `--` as an inference, `===` as settings and `.A.`
 * or `:+1:` as a symbol. Such a pair of stops takes in whatever lies between, backslashes included, so its first is escaped.
 */
function escaped(text: string): string {
  return printable(text)
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[^ ]+/g, (word) => {
      const last = { ".": word.lastIndexOf("."), ":": word.lastIndexOf(":") };
      return word.replace(/[\\[\]<>{}#_*@.:]|([/=-])(?=\1)/g, (mark, _double, index) =>
        (mark === "." || mark === ":") && index === last[mark] ? mark : `\\${mark}`,
      );
    });
}
