import mammoth from "mammoth";
import { ArgmineError, badInput } from "../../errors.ts";
import type { InputFile } from "../../io/input-file.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import { preparedDocx } from "./docx-parts.ts";
import { manuscriptDocument } from "./manuscript.ts";
import { type Look, manuscriptOf, type Run, type StyledParagraph } from "./styled-text.ts";
import { inherited, type Style } from "./styles.ts";

/** What is used of mammoth's document tree. Tracked changes are already accepted in it. */
interface Node {
  type: string;
  children?: Node[];
  value?: string;
  styleName?: string | null;
  styleId?: string | null;
  font?: string | null;
  isBold?: boolean;
  /** Set by `preparedDocx`, where a run itself says whether it is hidden. */
  highlight?: "hidden" | "shown" | null;
  verticalAlignment?: Look["alignment"];
}

type Styles = ReadonlyMap<string, Style>;

export async function* readDocx(file: InputFile, options: ReaderOptions): AsyncGenerator<Outcome> {
  const paragraphs = await readParagraphs(file.path, await file.bytes());
  yield manuscriptDocument(manuscriptOf(paragraphs), file.path, options);
}

async function readParagraphs(path: string, bytes: Uint8Array): Promise<StyledParagraph[]> {
  // Word keeps both in a compound file.
  if (bytes[0] === 0xd0 && bytes[1] === 0xcf) {
    const problem = "the file is password-protected, or in the old .doc format";
    throw badInput(path, problem, "Open it in Word and save it as .docx without a password.");
  }
  let paragraphs: StyledParagraph[] = [];
  try {
    const { buffer, styles } = await preparedDocx(path, bytes);
    const transformDocument = (document: Node): Node => {
      paragraphs = paragraphsIn(document, styles, false);
      return { ...document, children: [] };
    };
    await mammoth.convertToHtml({ buffer }, { transformDocument, includeEmbeddedStyleMap: false });
  } catch (error) {
    if (error instanceof ArgmineError) throw error;
    throw badInput(path, "not a DOCX file, or one that is cut short or damaged", "Save or download it again.");
  }
  return paragraphs;
}

function paragraphsIn(node: Node, styles: Styles, inTable: boolean): StyledParagraph[] {
  if (node.type !== "paragraph")
    return (node.children ?? []).flatMap((child) => paragraphsIn(child, styles, inTable || node.type === "table"));
  const style = inherited(styles, node.styleId ?? undefined);
  const runs = runsIn(node).map((run) => runOf(run, inherited(styles, run.styleId ?? undefined), style));
  return [{ style: node.styleName ?? node.styleId ?? "", level: style.level, inTable, runs }];
}

function runsIn(node: Node): Node[] {
  return node.type === "run" ? [node] : (node.children ?? []).flatMap(runsIn);
}

function runOf(run: Node, own: Style, paragraph: Style): Run {
  const style = { ...paragraph, ...own };
  return {
    text: plainText(run),
    font: run.font ?? style.font,
    isBold: run.isBold || style.isBold,
    // Each style that hides text toggles it, so two show it again (ECMA-376, 17.7.3).
    isHidden: run.highlight ? run.highlight === "hidden" : !own.isHidden !== !paragraph.isHidden,
    alignment: run.verticalAlignment === "baseline" ? style.alignment : run.verticalAlignment,
  };
}

function plainText({ type, value, children = [] }: Node): string {
  return value ?? (type === "break" ? "\n" : type === "tab" ? " " : children.map(plainText).join(""));
}
