import { extname } from "node:path";
import { Readable } from "node:stream";
import { type Head, openInput } from "./input.ts";
import { readPlainText } from "./plain-text.ts";
import { badInput, type Outcome, type Reader, type Reading } from "./reader.ts";

export interface InputFormat {
  name: string;
  /** In lower case. A folder is searched for these. */
  extensions: string[];
  /** Whether an input starts as only this format does. It must not take an essay for its own. */
  test?: (head: Head) => boolean;
  /** It can hold components, so it serves as a corpus and for --given-spans. */
  annotated?: true;
  load: () => Promise<Reader>;
}

const PLAIN_TEXT: InputFormat = { name: "text", extensions: [".txt", ".text"], load: async () => readPlainText };

/** Tests are tried in this order, so a special case stands above the general one. brat, being two files, is not here. */
const INPUT_FORMATS: InputFormat[] = [
  {
    name: "json",
    extensions: [".json", ".jsonl", ".ndjson"],
    test: ({ text }) => /^\s*(?:\[\s*)?\{\s*"/.test(text),
    annotated: true,
    load: async () => (await import("./json-reader.ts")).readJson,
  },
  { name: "markdown", extensions: [".md"], load: async () => readPlainText },
  PLAIN_TEXT,
];

/** In lower case, and without a last `.gz`. */
export function extensionOf(path: string): string {
  return extname(path.replace(/\.gz$/i, "")).toLowerCase();
}

/** Of the formats that share an extension, the last is the general one. */
export function formatByExtension(path: string): InputFormat | undefined {
  return INPUT_FORMATS.findLast(({ extensions }) => extensions.includes(extensionOf(path)));
}

/** Content decides, since a database may save any format as `.txt`. The extension serves where content says nothing. */
function formatFor(path: string, head: Head): InputFormat {
  const fitting = INPUT_FORMATS.filter(({ test }) => test?.(head));
  const named = fitting.find(({ extensions }) => extensions.includes(extensionOf(path)));
  return named ?? fitting.at(0) ?? formatByExtension(path) ?? PLAIN_TEXT;
}

/** The documents in a file or a pipe, whatever its format. */
export async function* readInput(
  path: string,
  stream: AsyncIterable<Uint8Array>,
  reading: Reading,
): AsyncGenerator<Outcome> {
  try {
    const input = await openInput(path, stream);
    const format = formatFor(path, input.head);
    if (reading.annotations === "spans" && !format.annotated) {
      const fix = "Put a brat .ann file beside the text, or leave out --given-spans.";
      throw badInput(path, `${format === PLAIN_TEXT ? "plain text" : format.name} has no component spans to take`, fix);
    }
    yield* (await format.load())(input, reading);
  } finally {
    if (stream instanceof Readable) stream.destroy();
  }
}
