import { decodeHTMLStrict } from "entities/decode";
import { SaxesParser } from "saxes";
import { ArgmineError } from "../../errors.ts";
import { badInput } from "../reader.ts";
import { MAX_RECORD_LENGTH } from "../records/lines.ts";
import type { Element } from "./elements.ts";

const MAX_DEPTH = 200;

/** Faults that lose no text: exports joined end to end, a blank first line, a control character, a stray "]]>". */
const HARMLESS = /only one root|declaration|expected (?:one of|the name)|disallowed character\.$|"\]\]>"/;

/** No DTD is read. The character names that publishers' DTDs define are HTML's, and any other is left as written. */
const ENTITIES = new Proxy<Record<string, string>>(
  {},
  {
    get: (_, name) => (typeof name === "string" && /^[\w.-]+$/.test(name) ? decodeHTMLStrict(`&${name};`) : undefined),
  },
);

/**
 * Yields each record of an XML text as a tree, and keeps nothing else. At damage it throws, once the records before
 * the damage are out.
 */
export async function* streamRecords(
  path: string,
  chunks: AsyncIterable<string> | Iterable<string>,
  isRecord: (name: string, parent?: string) => boolean,
): AsyncGenerator<Element> {
  const parser = new SaxesParser();
  parser.ENTITIES = ENTITIES;
  const names: string[] = [];
  const open: Element[] = [];
  const finished: Element[] = [];
  let hasEnded = false;

  const overLimit = (limit: string): ArgmineError =>
    new ArgmineError("too-large", {
      problem: `${path}:${parser.line}: over the limit of ${limit}`,
      fix: "Check that this is the file you meant, or export it again.",
      value: path,
    });
  const addText = (text: string): void => void open.at(-1)?.children.push(text);
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("opentag", (tag) => {
    const name = tag.name.slice(tag.name.indexOf(":") + 1);
    if (open.length > 0 || isRecord(name, names.at(-1))) {
      const element = { name, attributes: tag.attributes, children: [] };
      open.at(-1)?.children.push(element);
      open.push(element);
    }
    if (names.push(name) > MAX_DEPTH) throw overLimit(`${MAX_DEPTH} levels of XML`);
  });
  parser.on("closetag", () => {
    names.pop();
    const element = open.pop();
    if (element && open.length === 0) finished.push(element);
  });
  parser.on("error", ({ message }) => {
    if (HARMLESS.test(message)) return;
    const problem = hasEnded ? "the XML is cut short" : `the XML is damaged (${message.replace(/^[\d:]+ |\.$/g, "")})`;
    throw badInput(`${path}:${parser.line}`, problem, "Export or download it again.");
  });

  // Counts from the end of the record before, so that padding between records cannot fill memory either.
  let unfinished = 0;
  for await (const chunk of chunks) {
    try {
      parser.write(chunk);
    } finally {
      unfinished = finished.length > 0 ? 0 : unfinished + chunk.length;
      yield* finished.splice(0);
    }
    if (unfinished > MAX_RECORD_LENGTH) throw overLimit(`${MAX_RECORD_LENGTH / 1e6} million characters an XML record`);
  }
  hasEnded = true;
  parser.close();
}
