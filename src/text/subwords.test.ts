import { readFileSync } from "node:fs";
import fc from "fast-check";
import { byteLevelAlphabet } from "tokenizers";
import { expect, test } from "vitest";
import { parseSafetensors } from "../store/safetensors.ts";
import { bytePairSettings, bytePairTokenizer } from "../store/vocabulary.ts";
import { Subwords } from "./subwords.ts";

const fixture = (name) => readFileSync(new URL(`../../test/fixtures/tiny-bert/${name}`, import.meta.url));
const definition = JSON.parse(fixture("tokenizer.json").toString());
const variant = (changes) => Subwords.from(JSON.stringify({ ...definition, ...changes }));
const bert = variant({});
const bytes = ["<s>", "</s>", ...byteLevelAlphabet().sort(), "Ġa"];
const bart = Subwords.from(
  bytePairTokenizer(Object.fromEntries(bytes.map((piece, id) => [piece, id])), "Ġ a", bytePairSettings.parse({})),
);

/** The text of each piece, with `+` before one that continues a word. */
async function pieces(subwords, text) {
  return (await subwords.encode(text)).map(
    ({ start, end, startsWord }) => (startsWord ? "" : "+") + text.slice(start, end),
  );
}
const ids = async (subwords, text) => (await subwords.encode(text)).map(({ id }) => id);

test("gives the reference library's ids", async () => {
  const { tensors, metadata } = parseSafetensors(fixture("expected.safetensors"), "expected");
  const { shape, data } = tensors.get("input_ids");
  const [text] = JSON.parse(metadata.texts);
  expect([bert.opening, ...(await ids(bert, text)), bert.closing]).toEqual([...data.subarray(0, shape[1])]);
});

test.each([
  ["", []],
  [" \r\n", []],
  ["Worked, well", ["Work", "+ed", ",", "we", "+l", "+l"]],
  ["😀 pain 😀😀 risk", ["😀", "pain", "😀😀", "risk"]],
  ["\ufeffpain risk", ["pain", "risk"]],
  ["pain \0 risk", ["pain", "risk"]],
  ["\udc00 pain \ud800 risk", ["pain", "risk"]],
  ["dosé dose\u0301 İt", ["dosé", "dose\u0301", "İt"]],
])("places the pieces of %j", async (text, expected) => {
  expect(await pieces(bert, text)).toEqual(expected);
});

test.each([
  ["WordPiece", bert],
  ["byte-level", bart],
])("a long text has the %s pieces of its sentences, in their places", async (_, subwords) => {
  const sentence = " a dose\u0301  Worked, 😀 well.";
  const each = await subwords.encode(sentence);
  const all = Array.from({ length: 1000 }, (_, at) => at * sentence.length).flatMap((offset) =>
    each.map((piece) => ({ ...piece, start: piece.start + offset, end: piece.end + offset })),
  );
  expect(await subwords.encode(sentence.repeat(1000))).toEqual(all);
});

test("the bytes of one character share its span, and an accent starts no word", async () => {
  expect(await pieces(bart, "😀 ae\u0301")).toEqual(["😀", "+😀", "+😀", "+😀", "a", "+e", "+\u0301", "+\u0301"]);
});

test.each([
  ["WordPiece", bert],
  ["byte-level", bart],
])("%s spans are in order, split no character, and cover every letter", async (_, subwords) => {
  const awkward = fc.constantFrom(..."ab .\n\0\ufeffé\u0301😀中한İ\u200d", "\ud800", "\udc00", "[SEP]", "</s>");
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: awkward, maxLength: 30 }), async (text) => {
      const found = await subwords.encode(text);
      for (const [i, { id, start, end }] of found.entries()) {
        expect([subwords.opening, subwords.closing]).not.toContain(id);
        expect((found[i - 1]?.start ?? 0) <= start && start <= end && end <= text.length).toBe(true);
        for (const cut of [start, end]) expect(text.codePointAt(cut - 1) ?? 0).toBeLessThan(0x10000);
      }
      for (const { index } of text.matchAll(/\p{L}/gu)) {
        expect(found.some(({ start, end }) => start <= index && index < end)).toBe(true);
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("a byte-level piece has one plain form, whatever its space and its capitals", async () => {
  const plain = async (text) => (await ids(bart, text)).map((id) => bart.plainForm(id));
  expect(await plain("Aa a")).toEqual(["Ġa", "Ġa", "Ġa"].map((piece) => bytes.indexOf(piece)));
  expect(await plain("B")).toEqual(await ids(bart, "b"));
  expect(await plain("é ")).toEqual(await ids(bart, "é "));
});

test("neither pads nor cuts, whatever the file says", async () => {
  const subwords = variant({
    truncation: { max_length: 8, strategy: "LongestFirst", stride: 0 },
    padding: { strategy: { Fixed: 8 }, direction: "Right", pad_id: 0, pad_type_id: 0, pad_token: "[PAD]" },
  });
  expect(await subwords.encode("pain")).toHaveLength(1);
  const long = await subwords.encode("😀 patients improved ".repeat(10_000));
  expect(long).toHaveLength(30_000);
  expect(long.at(-1)).toMatchObject({ start: 209_991, end: 209_999 });
});

test("text that spells a special token stays text", async () => {
  expect(await pieces(bert, "[SEP]")).toEqual(["[", "S", "+E", "+P", "]"]);
  expect(await ids(bart, "</s>")).toEqual([..."</s>"].map((letter) => bytes.indexOf(letter)));
  const unigram = variant({
    normalizer: null,
    pre_tokenizer: { type: "WhitespaceSplit" },
    model: {
      type: "Unigram",
      unk_id: 1,
      vocab: [
        ...definition.added_tokens.map(({ content }) => [content, 0]),
        ...[..."[SEP]"].map((piece) => [piece, -5]),
      ],
    },
  });
  expect(await ids(unigram, "[SEP]")).toEqual([5, 6, 7, 8, 9]);
  expect(unigram.id("[SEP]")).toBe(3);
});

test("added words keep their ids", async () => {
  const size = Object.keys(definition.model.vocab).length;
  const added = (content, id, special) => ({ ...definition.added_tokens[0], content, id, special });
  const subwords = variant({
    added_tokens: [...definition.added_tokens, added("<path>", size, true), added("timolol", size + 1, false)],
  });
  expect(await ids(subwords, "timolol")).toEqual([size + 1]);
  expect(["<path>", "timolol", "a", "absent"].map((token) => subwords.id(token))).toEqual([
    size,
    size + 1,
    5,
    undefined,
  ]);
});

test("finds the opening and closing ids inside a sequence of post-processors", () => {
  const byteLevel = { type: "ByteLevel", add_prefix_space: false, trim_offsets: false };
  const subwords = variant({
    post_processor: { type: "Sequence", processors: [byteLevel, definition.post_processor] },
  });
  expect([subwords.opening, subwords.closing]).toEqual([2, 3]);
});

test.each([
  ["not JSON", "{"],
  ["no object", "null"],
  ["an unknown part", JSON.stringify({ ...definition, normalizer: { type: "Other" } })],
  ["no opening and closing tokens", JSON.stringify({ ...definition, post_processor: null })],
  ["no entry for unknown words", JSON.stringify({ ...definition, model: { ...definition.model, unk_token: "<?>" } })],
])("refuses a definition with %s", (_, json) => {
  expect(() => Subwords.from(json)).toThrow(expect.objectContaining({ code: "bad-model" }));
});
