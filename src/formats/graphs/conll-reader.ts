// Eger, Daxenberger and Gurevych (2017): a token and its label on each line, and a blank line after each document.

import { type Component, createDocument, type Document, MAX_TEXT_LENGTH } from "../../document/document.ts";
import { typeOf } from "../../document/labels.ts";
import { ArgmineError, badInput } from "../../errors.ts";
import { decode } from "../../io/decoding.ts";
import { tooLarge } from "../../io/files.ts";
import { stemOf } from "../../io/ids.ts";
import type { InputFile } from "../../io/input-file.ts";
import { numberedLines } from "../../io/lines.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import { TEXT_LIMIT } from "../text/plain-text.ts";

/** `O`, `B-MajorClaim`, `I-Claim:For` or `B-Premise:-1:Support` */
const LABEL = /^(?:O|([BI])-([^:]+)(?::([+-]?\d+):([^:]+)|:([^:\d+-][^:]*))?)$/i;

const SHAPE = "Write each line as index, token, _, _ and a label such as O, B-Claim:For or I-Premise:-1:Support.";

interface Line {
  number: number;
  cells: string[];
}

/** A component, with the link that its first token's label gives. */
interface Unit {
  component: Component;
  line: Line;
  /** The position of its first token, from 1. */
  position: number;
  link?: { target: number; label: string };
}

export async function* readConll({ path, bytes }: InputFile, options: ReaderOptions): AsyncGenerator<Outcome> {
  const name = stemOf(path);
  const blocks = blocksOf(decode(path, await bytes(), options.notices));
  let block = blocks.next();
  if (block.done) throw badInput(path, "the file has no tokens", "Write or export it again.");
  for (let count = 1; !block.done; count++) {
    const lines = block.value;
    block = blocks.next();
    try {
      yield documentOf(path, count === 1 && block.done ? name : `${name}-${count}`, lines, options);
    } catch (error) {
      if (!(error instanceof ArgmineError)) throw error;
      yield error;
    }
  }
}

function* blocksOf(text: string): Generator<Line[]> {
  let block: Line[] = [];
  let last = 0;
  for (const [number, line] of numberedLines(text)) {
    const cells = line.trim().split(/\s+/);
    if (number > last + 1 && block.length > 0) {
      yield block;
      block = [];
    }
    last = number;
    const isComment = line.startsWith("#") && !(cells.length === 2 && LABEL.test(cells[1]));
    if (!isComment) block.push({ number, cells });
  }
  if (block.length > 0) yield block;
}

function documentOf(path: string, id: string, lines: Line[], { annotations }: ReaderOptions): Document {
  const width = lines[0].cells.length;
  const units: Unit[] = [];
  let text = "";
  let open: Unit | undefined;
  for (const [index, line] of lines.entries()) {
    const { cells, number } = line;
    if (cells.length !== width || width < 2) {
      throw badInput(
        `${path}:${number}`,
        `${cells.length} columns, where ${width < 2 ? 5 : width} are expected`,
        SHAPE,
      );
    }
    const start = index === 0 ? 0 : text.length + 1;
    text += (index === 0 ? "" : " ") + cells[width === 2 ? 0 : 1];
    if (text.length > MAX_TEXT_LENGTH) throw tooLarge(`${path}:${number}`, TEXT_LIMIT);
    if (annotations === "none") continue;
    const match = LABEL.exec(cells[width - 1]);
    if (!match) throw badInput(`${path}:${number}`, `"${cells[width - 1].slice(0, 40)}" is not a label`, SHAPE);
    const [, tag, name, target, label, stance] = match;
    const kind = name && typeOf("component", name);
    if (!kind) open = undefined;
    // A tagger may start a component with I.
    else if (open && /i/i.test(tag) && open.component.type === kind.type) open.component.end = text.length;
    else {
      const component: Component = { id: `C${units.length + 1}`, start, end: text.length, text: "", ...kind };
      if (stance && annotations === "all") component.attributes = { Stance: stance };
      open = { component, line, position: index + 1, link: target ? { target: Number(target), label } : undefined };
      units.push(open);
    }
  }
  return {
    ...createDocument(id, text, { tokenized: true, source: path }),
    components: units.map(({ component }) => ({ ...component, text: text.slice(component.start, component.end) })),
    relations: annotations === "all" ? relationsOf(path, units, width) : [],
  };
}

/** A link counts components from its source. In the paper's `.abs` files, which have three columns, it names a token. */
function relationsOf(path: string, units: Unit[], width: number): Document["relations"] {
  const starts = new Map(units.map((unit) => [unit.position, unit]));
  const isAbsolute =
    width === 3 && units.every((unit) => !unit.link || (starts.get(unit.link.target) ?? unit) !== unit);
  return units.flatMap(({ component, line, link }, index) => {
    if (!link) return [];
    const target = isAbsolute ? starts.get(link.target) : units[index + link.target];
    if (target) return { from: component.id, to: target.component.id, ...typeOf("relation", link.label) };
    const problem = `the link ${link.target} of component ${index + 1} leads outside the document's ${units.length}`;
    throw badInput(`${path}:${line.number}`, problem, "Correct the distance, or restore the file if it was cut short.");
  });
}
