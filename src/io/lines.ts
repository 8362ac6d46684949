import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";

/** Node's line reader, driven by hand so that it never runs ahead of its caller. A line ends at LF, CRLF or CR. */
class LineSplitter {
  readonly #reader = createInterface({ input: new PassThrough(), crlfDelay: Infinity });
  readonly #lines: string[] = [];

  constructor() {
    this.#reader.on("line", (line) => this.#lines.push(Buffer.from(line, "latin1").toString()));
  }

  /** The lines that this piece completes. */
  add(piece: string): string[] {
    // Later versions of Node end a line at U+2028 too, which JSON leaves bare. Shown one character a byte, they meet none.
    if (piece !== "") this.#reader.write(Buffer.from(piece).toString("latin1"));
    return this.#lines.splice(0);
  }

  /** The last line, which is empty if the text ends as a line does. */
  end(): string[] {
    return this.add("\r");
  }
}

/**
 * The lines of a text that comes in pieces, some at a time. The last is empty if the text ends as a line does. A line
 * of more than `longest` characters is still longer than that, but loses its middle, so that it cannot fill memory.
 */
export async function* lineBatches(pieces: AsyncIterable<string>, longest = Infinity): AsyncGenerator<string[]> {
  const splitter = new LineSplitter();
  let unended = 0;
  for await (const piece of pieces) {
    if (/[\r\n]/.test(piece)) unended = 0;
    else if (unended > longest) continue;
    else unended += piece.length;
    yield splitter.add(piece);
  }
  yield splitter.end();
}

/** The lines that are not empty, one at a time, of such as `createReadStream(path, "utf8")`. */
export async function* linesOf(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  for await (const lines of lineBatches(pieces)) yield* lines.filter((line) => line !== "");
}

/** All the lines of a text. The last is empty if the text ends as a line does. */
export function splitLines(text: string): string[] {
  const splitter = new LineSplitter();
  return splitter.add(text).concat(splitter.end());
}

/** The lines of a text with their numbers. Blank lines are skipped. */
export function* numberedLines(text: string): Generator<[number, string]> {
  for (const [index, line] of splitLines(text).entries()) if (line.trim() !== "") yield [index + 1, line];
}
