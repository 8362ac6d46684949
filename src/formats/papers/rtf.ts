import { TextDecoder } from "@exodus/bytes/encoding.js";
import { Tokenize } from "rtf-stream-parser";
import { ToPlainText } from "rtf-stream-parser/dist/src/ToPlainText.js";
import { ArgmineError, badInput } from "../../errors.ts";
import { tooLarge } from "../../io/files.ts";
import type { InputFile } from "../../io/input-file.ts";
import type { Outcome, ReaderOptions } from "../../io/reader.ts";
import { manuscriptDocument } from "./manuscript.ts";
import { type Look, manuscriptOf, type StyledParagraph } from "./styled-text.ts";

const MAX_DEPTH = 200;

/** What holds from a control word to the end of its group. It is kept in the library's state, which groups inherit. */
interface Group extends Look {
  style?: number;
  level?: number;
  inTable?: boolean;
  isDeleted?: boolean;
  /** The group is no part of the running text. */
  isAside?: boolean;
  /** The paragraph that is being filled. A text box has its own. */
  open: { paragraph: StyledParagraph };
  field?: { instruction: string };
}

type Control = (group: Group, parameter: number | undefined) => unknown;

const ASIDES =
  "header headerl headerr headerf footer footerl footerr footerf footnote info pict listtext shprslt xe tc";
/** The encodings that are not named `windows-` and their code page. */
const ENCODINGS: Record<string, string> = { 932: "sjis", 936: "gbk", 949: "euc-kr", 950: "big5", 10000: "macintosh" };

export async function* readRtf(file: InputFile, options: ReaderOptions): AsyncGenerator<Outcome> {
  const { path } = file;
  const parser = new ParagraphParser();
  try {
    const rtf = withoutFiller(Buffer.from(await file.bytes()).toString("latin1"));
    const tokens = new Tokenize().end(Buffer.from(rtf, "latin1"));
    for await (const token of tokens) {
      parser.accept(token);
      if (parser._state.groupDepth > MAX_DEPTH) throw tooLarge(path, { name: `${MAX_DEPTH} levels of groups in RTF` });
    }
    if (!parser._done) throw new Error("cut short");
  } catch (error) {
    if (error instanceof ArgmineError) throw error;
    throw badInput(path, "not an RTF file, or one that is cut short or damaged", "Save or download it again.");
  }
  yield manuscriptDocument(manuscriptOf(parser.paragraphs), path, options);
}

/**
 * Without binary data, line ends that mean nothing, and broken escapes. The tokenizer copies a picture once for each of
 * its lines, and prints a warning at such an escape.
 */
function withoutFiller(rtf: string): string {
  let kept = "";
  let from = Math.max(0, rtf.indexOf("{"));
  for (const { 0: word, 1: length, index } of rtf.matchAll(/\\bin(\d+) ?/g)) {
    if (index < from) continue;
    kept += rtf.slice(from, index);
    from = index + word.length + Number(length);
  }
  return (kept + rtf.slice(from)).replace(/(\\[a-z]+-?\d*[\r\n]?|\\'[\da-f]{2}|\\[^'])|\\'|[\r\n]+/gi, "$1");
}

/** The library resolves groups, fonts, code pages and escapes into plain text. This adds its paragraphs and their look. */
class ParagraphParser extends ToPlainText {
  readonly paragraphs: StyledParagraph[] = [];
  readonly #styleNames = new Map<number, string>();

  constructor() {
    super({
      warn() {},
      decode: (bytes, name) => new TextDecoder(ENCODINGS[name.slice(2)] ?? `windows-${name.slice(2)}`).decode(bytes),
    });
    this.#group.open = { paragraph: this.#startParagraph() };
    const controlHandlers = Object.entries(this.#controls()).map(([word, control]) => [
      word,
      (_: unknown, { param }: { param?: number }): true => {
        control(this.#group, param);
        return true;
      },
    ]);
    this._featureHandlers.unshift({
      controlHandlers: Object.fromEntries(controlHandlers),
      outputDataFilter: (_, data) => this.#note(data.toString("latin1")),
    });
  }

  accept(token: Parameters<ToPlainText["_handleToken"]>[0]): void {
    const failure: unknown = this._handleToken(token);
    if (failure) throw failure;
  }

  override _pushOutputData(text: string): void {
    this.#add(text, this._getCurrentFont()?.fontName);
  }

  get #group(): Group {
    return this._state as unknown as Group;
  }

  /** A parameter of 0 turns a property off. */
  #controls(): Record<string, Control> {
    const all = (words: string, control: Control): Record<string, Control> =>
      Object.fromEntries(words.split(" ").map((word) => [word, control]));
    const set =
      (values: Partial<Group>): Control =>
      (group) =>
        Object.assign(group, values);
    return {
      ...all(ASIDES, set({ isAside: true })),
      ...all("par cell nestcell sect \n \r", () => this.#endParagraph()),
      ...all("line page column", () => this._pushOutput("\n")),
      ...all("emspace enspace qmspace", () => this._pushOutput(" ")),
      _: () => this._pushOutput("\u2011"),
      pard: set({ style: undefined, level: undefined, inTable: false }),
      s: (group, style) => Object.assign(group, { style }),
      outlinelevel: (group, level = 0) => Object.assign(group, { level: (level + 1) % 10 }),
      intbl: set({ inTable: true }),
      plain: set({ font: undefined, isBold: false, isHidden: false, isDeleted: false, alignment: undefined }),
      b: (group, on) => Object.assign(group, { isBold: on !== 0 }),
      v: (group, on) => Object.assign(group, { isHidden: on !== 0 }),
      ...all("deleted mvf", (group, on) => Object.assign(group, { isDeleted: on !== 0 })),
      super: set({ alignment: "superscript" }),
      sub: set({ alignment: "subscript" }),
      nosupersub: set({ alignment: undefined }),
      // Text boxes and equations stand in groups that a reader may skip, and the library would.
      shptxt: (group) => Object.assign(group, { destIgnorable: false, open: { paragraph: this.#startParagraph() } }),
      mr: (group) => Object.assign(group, { destIgnorable: false }),
      mden: () => this.#add("/"),
      msup: () => this.#add("^"),
      field: (group) => Object.assign(group, { field: { instruction: "" } }),
      fldrslt: (group) => {
        // Word writes an inserted symbol as a field.
        const symbol = /^\s*SYMBOL (\d{1,5})(?:.*?\\f "([^"]*))?/.exec(group.field?.instruction ?? "");
        if (!symbol) return;
        this.#add(String.fromCharCode(Number(symbol[1])), symbol[2]);
        group.isAside = true;
      },
    };
  }

  /** Keeps the names of styles and the instructions of fields, which the library drops. */
  #note(text: string): undefined {
    const { destination, destIgnorable } = this._state;
    const { style = 0, field } = this.#group;
    if (destination === "fldinst" && field) field.instruction += text;
    if (destination === "stylesheet" && !destIgnorable)
      this.#styleNames.set(style, (this.#styleNames.get(style) ?? "") + text);
  }

  #add(text: string, font?: string): void {
    const { open, isAside, isDeleted, isBold, isHidden, alignment, style = 0, level, inTable = false } = this.#group;
    if (isAside || isDeleted) return;
    const [name] = (this.#styleNames.get(style) ?? "").trim().split(/[,;]/);
    Object.assign(open.paragraph, { style: name, level, inTable }).runs.push({
      text,
      font,
      isBold,
      isHidden,
      alignment,
    });
  }

  #endParagraph(): void {
    const { open, isAside, isDeleted } = this.#group;
    if (!isAside && !isDeleted && !this._state.destIgnorable) open.paragraph = this.#startParagraph();
  }

  #startParagraph(): StyledParagraph {
    const paragraph = { style: "", inTable: false, runs: [] };
    this.paragraphs.push(paragraph);
    return paragraph;
  }
}
