import { Readable } from "node:stream";
import fc from "fast-check";
import { expect } from "vitest";
import { documentSchema } from "../src/document/schema.ts";
import { ArgmineError } from "../src/errors.ts";
import { readInputFile } from "../src/formats/readers.ts";
import { Notices } from "../src/io/notices.ts";

/** Reads content as if it were a file of this name. Any error but our own is thrown. */
export async function readContent(name, content, options = {}) {
  const notices = new Notices();
  const result = { documents: [], errors: [], warnings: [] };
  const stream = Readable.from(Array.isArray(content) ? content : [Buffer.from(content)]);
  try {
    for await (const outcome of readInputFile(name, stream, { annotations: "all", notices, ...options })) {
      if (outcome instanceof ArgmineError) result.errors.push(outcome.message);
      else result.documents.push(outcome);
    }
  } catch (error) {
    if (!(error instanceof ArgmineError)) throw error;
    result.errors.push(error.message);
  }
  notices.flush((warning) => result.warnings.push(warning));
  return result;
}

const SYNTAX = [..."\n\r\t \"'\\,;:-=@#%&$<>/{}[]()0\0", "\uFEFF", "😀", "&#0;", "-1", "null", "__proto__"];

const mutation = fc.record({
  kind: fc.constantFrom("cut", "drop", "repeat", "move", "insert", "flip"),
  at: fc.noBias(fc.nat()),
  length: fc.integer({ min: 1, max: 80 }),
  token: fc.constantFrom(...SYNTAX),
});

function mutate(bytes, { kind, at, length, token }) {
  const start = at % (bytes.length + 1);
  const [before, piece, after] = [
    bytes.subarray(0, start),
    bytes.subarray(start, start + length),
    bytes.subarray(start + length),
  ];
  const parts = {
    cut: [before],
    drop: [before, after],
    repeat: [before, piece, piece, piece, after],
    move: [before, after, piece],
    insert: [before, Buffer.from(token), piece, after],
    flip: [before, piece.map((byte, index) => (index === 0 ? byte ^ (length * 3) : byte)), after],
  };
  return Buffer.concat(parts[kind]);
}

/** However a sound file is damaged, reading it gives valid documents or our own error, and never nothing at all. */
export async function expectToSurviveMutations(name, content, { runs = 60, ...options } = {}) {
  expect((await readContent(name, content, options)).errors).toEqual([]);
  const property = fc.asyncProperty(fc.array(mutation, { minLength: 1, maxLength: 4 }), async (mutations) => {
    const { documents, errors } = await readContent(name, mutations.reduce(mutate, Buffer.from(content)), options);
    expect(documents.length + errors.length).toBeGreaterThan(0);
    for (const document of documents) expect(documentSchema.safeParse(document).error).toBeUndefined();
  });
  await fc.assert(property, { seed: 6, numRuns: runs });
}
