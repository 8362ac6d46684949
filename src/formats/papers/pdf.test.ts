import { describe, expect, test } from "vitest";
import { expectToSurviveMutations, readContent } from "../../../test/mutations.ts";
import { at, column, pdf, sectionsOf } from "../../../test/paper-files.ts";

const bold = { bold: true };
const small = { size: 7 };
const margins = (page) => [at(50, 30, "Tea Research 2019; 4: 1-2", small), at(300, 770, String(page), small)];
const FRONT = [
  at(50, 90, "Evening tea and", { size: 18 }),
  at(50, 110, "The Sleep of Adults at Home", { size: 18 }),
  at(50, 135, "Ann Oak"),
  at(92, 131, "a,b", { size: 6 }),
  at(103, 135, ", Bo Elm"),
];
const ABSTRACT = [
  "We gave tea to forty adults for a month and asked them how they had slept. The ﬁrst week",
  "showed no change, but by the last week they slept for longer. Tea is a cheap and safe treat-",
  "ment for poor sleep.",
];
const ABSTRACT_TEXT = ABSTRACT.join(" ").replace("ﬁ", "fi").replace("- ", "");
const LEFT = column(50, 270, [
  "Many people drink tea in the evening and",
  "few of them say that they sleep badly.",
  "  No trial has yet asked whether the tea",
  "is the cause, so we ran one in which the",
]);
const RIGHT = column(310, 258, [
  "drink was given at random to forty well",
  "adults who had never had it before, and",
  "who kept a diary of their sleep for the",
  "whole of one month in the winter before",
]);
const SECOND_PAGE = [
  ...margins(2),
  at(50, 80, "Table 1 Hours of sleep", small),
  [92, 104].flatMap((y) => [at(50, y, "Tea"), at(150, y, "7.5"), at(250, y, "0.4")]),
  at(50, 122, "Adults only"),
  column(50, 145, ["Christmas, when nights are at their best."]),
  at(50, 170, "What we found", bold),
  column(50, 185, ["They slept for longer than they used to,", "and woke less often."]),
  at(50, 230, "References", bold),
  column(50, 245, ["1. Elm B. Tea is good for you and for me. doi:10.1000/cited"], small),
];
const paper = (abstract) =>
  pdf([
    [
      ...margins(1),
      ...FRONT,
      ...abstract,
      at(50, 255, "1. Introduction", bold),
      // Drawn row by row, across both columns.
      LEFT.flatMap((line, i) => [line, RIGHT[i]]),
      at(50, 330, "Correspondence: the authors. doi:10.1000/tea", small),
      "BT /R 40 Tf 0.7 0.7 -0.7 0.7 200 300 Tm (DRAFT) Tj ET",
    ],
    SECOND_PAGE,
  ]);
const PAPER = paper([at(50, 165, "Abstract", bold), column(50, 180, ABSTRACT, { size: 9 })]);

async function read(content, options) {
  const { documents, errors, warnings } = await readContent("paper.pdf", content, options);
  expect([errors, warnings]).toEqual([[], []]);
  return documents[0];
}

describe("a paper", () => {
  test("gives its abstract and what identifies it", async () => {
    const { id, text, meta } = await read(PAPER);
    expect({ id, text }).toEqual({ id: "paper", text: ABSTRACT_TEXT });
    expect(meta).toMatchObject({
      title: "Evening tea and The Sleep of Adults at Home",
      authors: ["Ann Oak", "Bo Elm"],
      year: 2019,
      doi: "10.1000/tea",
    });
  });

  test("has its abstract found without a label", async () => {
    expect((await read(paper([column(50, 180, ABSTRACT, { size: 9 })]))).text).toBe(ABSTRACT_TEXT);
  });

  test("reads on across columns and pages, past footnotes, running heads and tables", async () => {
    expect(sectionsOf(await read(PAPER, { wholeText: true }))).toEqual([
      ["Abstract", ABSTRACT_TEXT],
      [
        "1. Introduction",
        "Many people drink tea in the evening and few of them say that they sleep badly.\n\n" +
          "No trial has yet asked whether the tea is the cause, so we ran one in which the drink was given at random " +
          "to forty well adults who had never had it before, and who kept a diary of their sleep for the whole of " +
          "one month in the winter before Christmas, when nights are at their best.",
      ],
      ["What we found", "They slept for longer than they used to, and woke less often."],
    ]);
  });

  test("without an abstract is used whole and flagged", async () => {
    const { flags, sections } = await read(paper([]));
    expect(flags).toEqual(["whole-text"]);
    expect(sections).toHaveLength(2);
  });

  test("loses the line numbers of a manuscript, and the title that a program gave it", async () => {
    const lines = ["Abstract", ...ABSTRACT, "Introduction", "Tea is old."];
    const page = [column(60, 200, lines, { size: 9 }), lines.map((_, i) => at(30, 200 + i * 10.8, `${i + 1}`))];
    const { text, meta } = await read(pdf([page], { info: "/Title (Microsoft Word - draft3)" }));
    expect([text, meta.title]).toEqual([ABSTRACT_TEXT, undefined]);
  });
});

test("a double-spaced essay is whole, without its running head", async () => {
  const options = { size: 12, leading: 24 };
  const first = [
    "    Abstract art belongs in every school, because children",
    "learn from it to look twice. It also costs next to nothing.",
    "    Some parents say that it teaches no skill at all, yet",
  ];
  const second = ["they have never tried to paint it.", "    So schools should keep it."];
  const { text, flags, sections } = await read(
    pdf([
      [at(490, 45, "Oak 1", options), at(250, 80, "Keep the Paint", options), column(72, 104, first, options)],
      [at(490, 45, "Oak 2", options), column(72, 80, second, options)],
    ]),
  );
  expect([flags, sections]).toEqual([undefined, undefined]);
  expect(text.split("\n\n")).toEqual([
    "Keep the Paint",
    `${first[0].trim()} ${first[1]}`,
    `${first[2].trim()} ${second[0]}`,
    second[1].trim(),
  ]);
});

// Courier's glyphs are 600 wide, so 600 moves back by one. The octal codes are the accents of the standard encoding.
test.each([
  ["Ménière", "[(M\\302) 600 (eni\\301) 600 (ere)] TJ"],
  ["Ménière", "[(Me) 600 (\\302nie) 600 (\\301re)] TJ"],
  ["Ménière", "[(Meniere) 3600 (\\302) -1200 (\\301) -1200] TJ"],
  ["Dvořák", "[(Dvo\\317) 600 (r\\302) 600 (ak)] TJ"],
  ["Erdős naïve rôle", "[(Erd\\315) 600 (os na\\310) 600 (\\365ve r^) 600 (ole)] TJ"],
  ["Çelik Wałęsa", "[(C) 600 (\\313elik Wa\\370e) 600 (\\316sa)] TJ"],
  ["École à Rīga", "2.5 Ts (\\302) Tj 0 Ts [600 (Ecole \\301) 600 (a R\\305) 600 (\\365ga)] TJ"],
  ["2^a ~all `tea it´s", "(2^a ~all \\301tea it\\302s) Tj"],
])("accents that are glyphs of their own: %s", async (word, glyphs) => {
  const { text } = await read(pdf([[`BT /R 10 Tf 50 600 Td (We read of ) Tj ${glyphs} ( at school.) Tj ET`]]));
  expect(text).toBe(`We read of ${word} at school.`);
});

test.each([
  ["no text", []],
  ["a library's stamp", [at(50, 400, "Copied by the town library")]],
])("a scan with %s is flagged, and one line names the cure", async (_, stamp) => {
  expect(await readContent("scan.txt", pdf([[...stamp, "612 0 0 792 0 0 cm /Scan Do"]]))).toMatchObject({
    documents: [{ id: "scan", text: "", flags: ["scanned"] }],
    errors: [],
    warnings: [expect.stringContaining("Run OCR")],
  });
});

const KEY = `<${"ab".repeat(32)}>`;
test.each([
  ["the file is empty", ""],
  ["not a PDF file", "\0\x01\x02"],
  ["the PDF is cut short", PAPER.subarray(0, -400)],
  ["the PDF is damaged", "%PDF-1.4\nnothing\n%%EOF"],
  [
    "password-protected",
    pdf([FRONT], { trailer: `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${KEY} /U ${KEY} >>` }),
  ],
  ["2000 pages", pdf(Array(2001).fill([]))],
])("one line says: %s", async (cause, content) => {
  expect(await readContent("a.pdf", content)).toMatchObject({
    documents: [],
    errors: [expect.stringContaining(cause)],
  });
});

test("survives mutations", () => expectToSurviveMutations("a.pdf", PAPER, { wholeText: true }));
