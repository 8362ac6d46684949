import { expect, test } from "vitest";
import { readContent } from "../../test/mutations.ts";

const SIGNS = "Müller’s group fell by 6 ± 2 – a gain.";
const windows = (text) => Buffer.from(text.replaceAll("’", "\x92").replaceAll("–", "\x96"), "latin1");
const FILLER = "Tea was served. ".repeat(15_000);
const FORMATS = {
  "a.txt": (text) => text,
  "a.csv": (text) => `Title,Abstract\nTea,${text}\n`,
  "a.ris": (text) => `TY  - JOUR\nAB  - ${text}\nER  - \n`,
};

function inChunks(bytes, size) {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) => bytes.subarray(i * size, (i + 1) * size));
}

test.each(Object.entries(FORMATS))(
  "%s is read in UTF-8 and in Windows-1252, wherever the accents are",
  async (name, file) => {
    for (const text of [SIGNS, `${FILLER}Café.`, `BMI fell in the café. ${FILLER}${SIGNS}`]) {
      for (const [save, warnings] of [
        [Buffer.from, []],
        [windows, [expect.stringContaining("read as Windows-1252")]],
      ]) {
        // The first chunk ends in the first byte of an accent.
        const size = file(text).search(/[üé]/) + 1;
        const result = await readContent(
          name,
          inChunks(save(file(text)), size < 100 ? size + 1000 * (text !== SIGNS) : size),
        );
        expect(result).toMatchObject({ documents: [{ text }], errors: [], warnings });
      }
    }
  },
);

test.each(Object.entries(FORMATS))("a stray NUL does not make %s binary", async (name, file) => {
  const { documents, errors } = await readContent(name, file("Pain fell with\0 green tea."));
  expect([documents[0].text.replace("\0", ""), errors]).toEqual(["Pain fell with green tea.", []]);
});

test.each(Object.keys(FORMATS))("a picture called %s is binary", async (name) => {
  const picture = Buffer.from(Array.from({ length: 4000 }, (_, i) => (i * 167) % 256));
  expect(await readContent(name, picture)).toMatchObject({ documents: [], errors: [expect.stringMatching(/binary/)] });
});
