import { type Component, createDocument, type Document } from "../src/document/document.ts";
import { writerFor } from "../src/formats/writers.ts";
import { Notices } from "../src/io/notices.ts";
import { layOut } from "../src/text/layout.ts";

/** Text that is syntax in one format or another. */
export const AWKWARD = [
  'Tea "helps" [95% CI 1-2] <b>most</b> & more &amp; {all} #1 *of* _them_.',
  "p < 0.05 > q; C:\\new\\l \\N `x` $5 | $6 ~~no~~ 😀 β ≥ 0.5 \\",
  "Pain\nfell,\r\n\r\n- twice // or /* not */ <!-- once --> at www.example.org, a@example.org or https://example.org/a_b",
  "=== e.g. .A. :+1: .a_b. -- %% end] @[C1] [C1]: (1) === direction TB",
];

/**
 * A document of these quotes, one a line, as components C1, C2 and so on. The first is a claim. A link is
 * `"2 support 1"`, with a confidence after it if wanted.
 */
export function graph(quotes: string[], links: string[] = [], rest: Partial<Document> = {}): Document {
  let start = 0;
  const components = quotes.map((text, index): Component => {
    const component = { id: `C${index + 1}`, start, end: start + text.length, text, type: index ? "premise" : "claim" };
    start += text.length + 1;
    return component;
  });
  const relations = links.map((link) => {
    const [from, type, to, confidence] = link.split(" ");
    return { from: `C${from}`, to: `C${to}`, type, ...(confidence && { confidence: Number(confidence) }) };
  });
  return { ...createDocument("tea", quotes.join("\n")), components, relations, ...rest };
}

export function withSentences(document: Document, roles: string[] = []): Document {
  const { sentences, headings } = layOut(document.text);
  return { ...document, headings, sentences: sentences.map(({ start, end }, at) => ({ start, end, role: roles[at] })) };
}

export const awkwardGraph = () =>
  graph(AWKWARD, ["2 support 1", "3 attack 1", "4 support 2", "4 attack 3"], { meta: { title: AWKWARD.join(" ") } });

export const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();

/** What a format makes of these documents in one file. */
export async function written(format: string, documents: Document[], failures: string[] = []) {
  async function* stream() {
    yield* documents;
  }
  const notices = new Notices();
  const pieces = [];
  for await (const piece of writerFor(format).file(stream(), { width: 100, notices, failures })) pieces.push(piece);
  const warnings: string[] = [];
  notices.flush((warning) => warnings.push(warning));
  const bytes = Buffer.concat(pieces.map((piece) => Buffer.from(piece)));
  return { bytes, text: bytes.toString(), warnings };
}
