import { decodeHTMLStrict } from "entities/decode";
import { SaxesParser } from "saxes";
import { ArgmineError, badInput } from "../../errors.ts";
import { MAX_RECORD_LENGTH, recordTooLarge } from "../records/export-lines.ts";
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

type IsRecord = (name: string, parent?: string) => boolean;

/**
 * Yields each record of an XML text as a tree, or a failure for one that is too long, and keeps nothing else. At damage
 * it throws, once the records before the damage are out.
 */
export async function* streamRecords(
  path: string,
  chunks: AsyncIterable<string> | Iterable<string>,
  isRecord: IsRecord,
): AsyncGenerator<Element | ArgmineError> {
  let trees = new Trees(path, isRecord);
  // Counts from the end of the record before, so that padding between records cannot fill memory either.
  let unfinished = 0;
  let skipped: Skipped | undefined;
  for await (const whole of chunks) {
    const chunk = skipped ? skipped.after(whole) : whole;
    if (chunk === undefined) continue;
    if (skipped) trees = new Trees(path, isRecord, skipped);
    skipped = undefined;
    try {
      trees.write(chunk);
    } finally {
      unfinished = trees.finished.length > 0 ? 0 : unfinished + chunk.length;
      yield* trees.finished.splice(0);
    }
    if (unfinished <= MAX_RECORD_LENGTH) continue;
    skipped = trees.abandon();
    unfinished = 0;
    yield recordTooLarge(`${path}:${trees.recordLine}`);
    if (!skipped) return;
  }
  if (!skipped) trees.close();
}

/** The rest of a record that is too long. The parser would hold all its text, so its end is looked for without one. */
class Skipped {
  /** The elements around the record. */
  readonly ancestors: string[];
  line: number;
  readonly #endTag: string;
  /** The end of the text so far, where the tag may have begun. */
  #tail: string;

  constructor(ancestors: string[], name: string, line: number, written: string) {
    this.ancestors = ancestors;
    this.line = line;
    this.#endTag = `</${name}>`;
    this.#tail = written.slice(1 - this.#endTag.length);
  }

  /** What follows the record, if it ends in this chunk. */
  after(chunk: string): string | undefined {
    const text = this.#tail + chunk;
    const at = text.indexOf(this.#endTag);
    const end = at < 0 ? text.length : at + this.#endTag.length;
    this.line += text.slice(this.#tail.length, end).split("\n").length - 1;
    this.#tail = text.slice(1 - this.#endTag.length);
    return at < 0 ? undefined : text.slice(end);
  }
}

/** Builds the trees of records from a parser's events. */
class Trees {
  readonly finished: Element[] = [];
  recordLine = 1;
  readonly #parser = new SaxesParser();
  /** The open elements by their names as written, and those of them that are in a record. */
  readonly #names: string[] = [];
  readonly #open: Element[] = [];
  #written = "";
  #hasEnded = false;

  constructor(path: string, isRecord: IsRecord, resumed?: Skipped) {
    const [parser, names, open] = [this.#parser, this.#names, this.#open];
    parser.ENTITIES = ENTITIES;
    const addText = (text: string): void => void open.at(-1)?.children.push(text);
    parser.on("text", addText);
    parser.on("cdata", addText);
    parser.on("opentag", (tag) => {
      const name = withoutPrefix(tag.name);
      if (open.length > 0 || isRecord(name, withoutPrefix(names.at(-1) ?? ""))) {
        const element = { name, attributes: tag.attributes, children: [] };
        open.at(-1)?.children.push(element);
        if (open.push(element) === 1) this.recordLine = parser.line;
      }
      if (names.push(tag.name) <= MAX_DEPTH) return;
      const problem = `${path}:${parser.line}: over the limit of ${MAX_DEPTH} levels of XML`;
      const fix = "Check that this is the file you meant, or export it again.";
      throw new ArgmineError("too-large", { problem, fix, value: path });
    });
    parser.on("closetag", () => {
      names.pop();
      const element = open.pop();
      if (element && open.length === 0) this.finished.push(element);
    });
    parser.on("error", ({ message }) => {
      if (HARMLESS.test(message)) return;
      const damage = this.#hasEnded ? "cut short" : `damaged (${message.replace(/^[\d:]+ |\.$/g, "")})`;
      throw badInput(`${path}:${parser.line}`, `the XML is ${damage}`, "Export or download it again.");
    });
    if (!resumed) return;
    parser.write(resumed.ancestors.map((name) => `<${name}>`).join(""));
    parser.line = resumed.line;
  }

  write(chunk: string): void {
    this.#written = chunk;
    this.#parser.write(chunk);
  }

  /** Gives up the open record, if there is one. */
  abandon(): Skipped | undefined {
    if (this.#open.length === 0) return undefined;
    const depth = this.#names.length - this.#open.length;
    return new Skipped(this.#names.slice(0, depth), this.#names[depth], this.#parser.line, this.#written);
  }

  close(): void {
    this.#hasEnded = true;
    this.#parser.close();
  }
}

function withoutPrefix(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}
