import mammoth from "mammoth";
import { ArgmineError } from "../../errors.ts";
import type { Input } from "../../io/open-file.ts";
import { endsInStop } from "../../text/lines.ts";
import { badInput, type Outcome, type Reading } from "../reader.ts";
import { subscript } from "../records/markup.ts";
import { type Block, isProse, raised, tidy } from "./blocks.ts";
import { checkedArchive } from "./docx-archive.ts";
import { manuscriptDocument } from "./manuscript.ts";

/** What is used of mammoth's document tree. Tracked changes are already accepted in it. */
interface Node {
  type: string;
  children?: Node[];
  value?: string;
  styleName?: string | null;
  styleId?: string | null;
  isBold?: boolean;
  verticalAlignment?: "baseline" | "superscript" | "subscript";
}

/** Styles of what is not argument. */
const SET_ASIDE = /caption|bibliography|source ?code|^code|preformatted|macro|^toc|table of|footnote|^header|^footer/i;

export async function* readDocx(input: Input, reading: Reading): AsyncGenerator<Outcome> {
  const nodes = await readBody(input.path, await input.bytes());
  const blocks = nodes.flatMap((node) => (node.type === "paragraph" ? blocksOf(node) : []));
  // A worksheet or a template keeps the text itself in a table.
  const cells = nodes
    .filter(({ type }) => type === "table")
    .flatMap(paragraphsIn)
    .flatMap(blocksOf);
  const isLaidOutInTables = lengthOfProse(cells) > 2 * lengthOfProse(blocks) && lengthOfProse(blocks) < 500;
  const manuscript = { blocks: isLaidOutInTables ? nodes.flatMap(paragraphsIn).flatMap(blocksOf) : blocks };
  yield manuscriptDocument(manuscript, input.path, reading);
}

async function readBody(path: string, bytes: Uint8Array): Promise<Node[]> {
  // Word keeps both in a compound file.
  if (bytes[0] === 0xd0 && bytes[1] === 0xcf) {
    const problem = "the file is password-protected, or in the old .doc format";
    throw badInput(path, problem, "Open it in Word and save it as .docx without a password.");
  }
  let body: Node[] = [];
  const transformDocument = (document: Node): Node => {
    body = document.children ?? [];
    return { ...document, children: [] };
  };
  try {
    const buffer = await checkedArchive(path, bytes);
    await mammoth.convertToHtml({ buffer }, { transformDocument, includeEmbeddedStyleMap: false });
  } catch (error) {
    if (error instanceof ArgmineError) throw error;
    throw badInput(path, "not a DOCX file, or one that is cut short or damaged", "Save or download it again.");
  }
  return body;
}

function paragraphsIn(node: Node): Node[] {
  return node.type === "paragraph" ? [node] : (node.children ?? []).flatMap(paragraphsIn);
}

function runsIn(node: Node): Node[] {
  return node.type === "run" ? [node] : (node.children ?? []).flatMap(runsIn);
}

function lengthOfProse(blocks: readonly Block[]): number {
  return blocks.filter(isProse).reduce((sum, { text }) => sum + text.length, 0);
}

function blocksOf(paragraph: Node): Block[] {
  const style = paragraph.styleName ?? paragraph.styleId ?? "";
  if (SET_ASIDE.test(style)) return [];
  const runs = runsIn(paragraph);
  const raw = textOfRuns(runs);
  const text = tidy(raw);
  const level = /^heading ?(\d)/i.exec(style)?.[1];
  // Writers also use a heading's style for a whole paragraph, to get its font.
  const isShort = text.length < 300 && !/\p{Ll}\. \p{Lu}.*\.$/u.test(text);
  if (/^title$/i.test(style) && isShort) return [{ kind: "title", text }];
  if (level && isShort) return [{ kind: "heading", text, level: Number(level) }];
  const isBold = runs.every((run) => run.isBold || plainText(run).trim() === "");
  if (isBold && isShort && !endsInStop(text.replace(/\?$/, ""))) return [{ kind: "heading", text }];
  // A line break ends a paragraph too, unless it falls inside a sentence.
  const lines = raw.split(/\n(?![^\S\n]{0,9}\p{Ll})/u).map(tidy);
  return lines.map((line, i) => ({
    kind: "paragraph",
    text: i === 0 && /^abstract$/i.test(style) && !/^abstract/i.test(line) ? `Abstract: ${line}` : line,
  }));
}

/** Word cuts text into runs anywhere, so those of one alignment are joined before they are raised or lowered. */
function textOfRuns(runs: readonly Node[]): string {
  let text = "";
  let pending = "";
  for (const [i, run] of runs.entries()) {
    pending += plainText(run);
    const alignment = run.verticalAlignment;
    if (alignment === runs.at(i + 1)?.verticalAlignment) continue;
    text += alignment === "superscript" ? raised(pending) : alignment === "subscript" ? subscript(pending) : pending;
    pending = "";
  }
  return text;
}

function plainText({ type, value, children = [] }: Node): string {
  return value ?? (type === "break" ? "\n" : type === "tab" ? " " : children.map(plainText).join(""));
}
