import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { byPosition } from "../document/document.ts";
import { layOut } from "./layout.ts";

function read(text) {
  const { sentences, headings } = layOut(text);
  const quote = ({ start, end }) => text.slice(start, end).replace(/\s+/g, " ");
  return {
    headings: headings.map(quote),
    body: sentences.filter((sentence) => !sentence.boilerplate).map(quote),
    boilerplate: sentences.filter((sentence) => sentence.boilerplate).map(quote),
    paragraphs: sentences.map((sentence) => sentence.paragraph),
  };
}

function wrap(text, width, ending = "\n") {
  const lines = [];
  for (const paragraph of text.split("\n")) {
    let line = "";
    for (const word of paragraph.split(" ")) {
      if (line && line.length + 1 + word.length > width) {
        lines.push(line);
        line = word;
      } else line = line ? `${line} ${word}` : word;
    }
    lines.push(line);
  }
  return lines.join(ending);
}

const SECTIONS = [
  ["Background", "Poor sleep is common among night nurses in Norway and Sweden.", "Tea may help."],
  ["Methods", "We gave 120 nurses either Ceylon tea or water for six weeks.", "Sleep was timed by wrist monitor."],
  ["Main outcome measures", "Minutes of sleep and the Bergen Insomnia Scale were recorded."],
  ["Results", "Sleep rose by 31 minutes with tea vs. 4 with water.", "No harm was seen at p < 0.05."],
  ["Conclusions and Relevance", "Tea lengthens the sleep of night nurses."],
];
const BODY = SECTIONS.flatMap(([, ...sentences]) => sentences);
const PLAIN = BODY.join(" ");

function structured(label, between = " ") {
  return SECTIONS.map(([name, ...sentences]) => label(name) + sentences.join(" ")).join(between);
}

describe("headings", () => {
  test.each([
    ["a colon", (name) => `${name}: `],
    ["capitals and a colon", (name) => `${name.toUpperCase()}: `],
    ["a colon and no space", (name) => `${name}:`],
    ["a full stop", (name) => `${name}. `],
    ["a dash", (name) => `${name} - `],
    ["a long dash", (name) => `${name}—`],
    ["capitals alone", (name) => `${name.toUpperCase()} `],
    ["no mark", (name) => `${name} `],
    ["bold type", (name) => `**${name}:** `],
    ["brackets", (name) => `[${name}] `],
    ["a number", (name) => `(1) ${name}: `],
    ["a line of its own", (name) => `\n${name}\n`],
    ["Markdown", (name) => `\n\n## ${name}\n`],
  ])("labels with %s leave the body as it was", (_, label) => {
    for (const between of [" ", "", "\n"]) {
      const { headings, body } = read(structured(label, between));
      expect(body).toEqual(BODY);
      expect(headings).toEqual(SECTIONS.map(([name]) => label(name).trim()));
    }
  });

  test.each([
    ["SETTING: Two wards PARTICIPANTS: 40 nurses.", ["SETTING:", "PARTICIPANTS:"]],
    ["It ran in the U.S. RESULTS: p53 rose.", ["RESULTS:"]],
    ["TASTING NOTES: It was bitter.", ["TASTING NOTES:"]],
    ["Objective To test tea. Design Randomised trial. Results 40 nurses slept.", ["Objective", "Design", "Results"]],
    ["Background Type 2 diabetes is common. Methods We asked. Results Few knew.", ["Background", "Methods", "Results"]],
    ["Tea and sleep\n\nTea helps.", ["Tea and sleep"]],
    ["Should nurses drink tea?\nThey should.", ["Should nurses drink tea?"]],
    ["Tea\n===\nTea helps.\n\nThe Case Against\n\nIt stains.", ["Tea", "===", "The Case Against"]],
  ])("finds those of %j", (text, headings) => {
    expect(read(text).headings).toEqual(headings);
  });

  test.each([
    "Results were mixed. Conclusions are hard to draw.",
    "The results: tea won. One thing is clear: it helps.",
    "Objective Response Rate was 40%. Design A was cheaper.",
    "Results 6 months later were the same. Participants (n = 4) agreed.",
    "Patients value evidence. No results. It is so.",
    "Patients—above all the old—slept. Participants - all women - agreed.",
    "HR: 0.5 in all. Arm A: no deaths.",
    "THE REASON IS SIMPLE: TEA HELPS.",
    "Tea helps",
    "Clinical evidence",
    "Tea helps\nIt calms people",
    "Tea helps.\n\nIt calms people.",
    "Drink tea because it calms you\n\nIt is cheap too.",
    "Tea helps\n\n© 2020 Leaf Press.",
    "We should drink tea\n- It is cheap.\n- It calms.",
  ])("finds none in %j", (text) => {
    expect(read(text).headings).toEqual([]);
  });
});

describe("paragraphs", () => {
  const texts = {
    plain: PLAIN,
    labelled: `${structured((name) => `${name.toUpperCase()}: `)} © 2020 Leaf Press Ltd. All rights reserved.`,
    "a section a line": structured((name) => `${name}: `, "\n"),
    "title and blank lines": `Tea for the sleep of night nurses in Norway: a randomised trial\n\n${PLAIN}\n\n${PLAIN}`,
    "inline list": `${PLAIN} We had two aims: (a) to time sleep and (b) to count cups of tea.`,
  };
  test.each(Object.entries(texts))("hard wraps change nothing: %s", (_, text) => {
    const unwrapped = read(text);
    for (let width = 40; width <= 120; width++) {
      for (const ending of ["\n", "\r\n", "\r", " \n", "\n      "]) {
        expect(read(wrap(text, width, ending)), `${width} ${JSON.stringify(ending)}`).toEqual(unwrapped);
      }
    }
  });

  test("each line of unwrapped text is a paragraph", () => {
    expect(read(`On tea\n\n${BODY[0]} ${BODY[1]}\n${BODY[2]}\n\n\n${BODY[3]}`).paragraphs).toEqual([0, 0, 1, 2]);
    expect(read(BODY.join("\n"))).toMatchObject({ body: BODY, paragraphs: BODY.map((_, i) => i) });
  });

  test("a short line ends a paragraph of wrapped text", () => {
    expect(read(wrap(`${BODY[0]} ${BODY[1]}\n${BODY[2]}`, 50)).paragraphs).toEqual([0, 0, 1]);
  });

  test("list items are sentences, with or without stops", () => {
    const items = ["Tea has merits:", "- it is cheap", "- it calms the nerves", "1. Boil water.", "2) pour it"];
    expect(read(items.join("\n")).body).toEqual(items);
  });
});

describe("boilerplate", () => {
  test.each([
    "© 2020 Elsevier Ltd. All rights reserved.",
    "©2021 The Author(s). Published by Leaf Press on behalf of the Tea Society.",
    "Copyright (c) 2019 Leaf & Sons, Ltd.",
    "Copyright 2018 Leaf Press.",
    "(C) 2011 Leaf B.V. All rights reserved.",
    "Crown Copyright © 2012. Published by Leaf Inc.",
    "(PsycInfo Database Record (c) 2022 APA, all rights reserved)",
    "Published by Leaf Publishing Group Limited.",
    "This article is protected by copyright. All rights reserved.",
    "This is an open access article under the CC BY license (https://example.org/by/4.0/).",
    "© Author(s) 2020. Re-use permitted under CC BY-NC. No commercial re-use. See rights and permissions.",
    "Trial registration: ClinicalTrials.gov NCT01234567. Registered on 5th of May 2019.",
    "TRIAL REGISTRATION NUMBER: ISRCTN12345678. Recruitment is over.",
    "Systematic review registration: PROSPERO CRD42020123456.",
    "ClinicalTrials.gov Identifier: NCT01234567.",
    "(Funded by the Tea Council; ClinicalTrials.gov number, NCT01234567.)",
    "This trial is registered with ClinicalTrials.gov, number NCT01234567.",
    "NCT01234567.",
    "Funding: None.",
    "FUNDING: A charity paid for the tea.",
    "This work was supported by a grant from the Tea Council.",
    "Keywords: tea, sleep quality, night work",
    "Key words: tea; sleep.",
  ])("%s", (tail) => {
    for (const between of [" ", "", "\n", "\n\n"]) {
      const { headings, body, boilerplate } = read(PLAIN + between + tail);
      expect({ headings, body }).toEqual({ headings: [], body: BODY });
      expect(boilerplate.join(" ")).toBe(tail);
    }
  });

  test("a notice is cut from a sentence that has no stop, or ends in an abbreviation", () => {
    expect(read("Tea helps © 2020 Leaf Press").body).toEqual(["Tea helps"]);
    expect(read("Tea sells in the U.S. Copyright 2020 Leaf Press.").body).toEqual(["Tea sells in the U.S."]);
  });

  test("the body goes on after a notice", () => {
    expect(read(`© 2019 Leaf B.V.${PLAIN}`).body).toEqual(BODY);
    expect(read(`© 2019 Leaf Ltd ${PLAIN}`).body).toEqual(BODY);
    expect(read(`Keywords: tea, sleep\n${PLAIN}`).body).toEqual(BODY);
    expect(read(`This trial is registered as ISRCTN12345678. ${PLAIN}`).body).toEqual(BODY);
  });

  test.each([
    "Copyright protects authors. Copyright law is too strict. Funding is scarce.",
    'Every book says "© 2020" on its second page. The sign © means little.',
    "## Copyright\nCopyright protects authors for too long.",
    "Funding: schools get less money than prisons.",
    "Schools matter.\n\nFUNDING\nSchools are short of money. Prisons are not.",
    "Tea is cheap. Final words: drink it.",
    "This study was funded by a tea firm. We should doubt it.",
    "Published by a small press, the book sold well.",
    "We searched MEDLINE, Embase and ClinicalTrials.gov.",
    "Tea lengthened sleep in the largest trial (no. NCT01234567).",
    "All patients were registered in 2019.",
  ])("finds none in %j", (text) => {
    expect(read(text).boilerplate).toEqual([]);
  });
});

describe("any text", () => {
  function expectTiling(text) {
    const { sentences, headings } = layOut(text);
    let at = 0;
    const faults = [...sentences, ...headings].sort(byPosition).filter(({ start, end }) => {
      const quote = text.slice(start, end);
      const fault =
        start < at ||
        quote === "" ||
        quote !== quote.trim() ||
        text.slice(at, start).trim() !== "" ||
        !quote.isWellFormed();
      at = end;
      return fault;
    });
    expect(faults).toEqual([]);
    expect(text.slice(at).trim()).toBe("");
    const steps = sentences.map(({ paragraph }, i) => paragraph - (i === 0 ? -1 : sentences[i - 1].paragraph));
    expect(steps.every((step, i) => step === 1 || (step === 0 && i > 0))).toBe(true);
  }

  test("has every character but white space in exactly one trimmed span", () => {
    const marks = [
      " ",
      " ",
      "  ",
      "\n",
      "\r\n",
      "\n\n",
      "\t",
      "\uFEFF",
      "\u00A0",
      ".",
      ". ",
      "?",
      ":",
      "(",
      ")",
      "**",
      "# ",
      "- ",
    ];
    const words = [
      "Tea",
      "helps",
      "Results",
      "METHODS",
      "Funding",
      "Keywords",
      "© 2020",
      "Ltd",
      "1",
      "[3]",
      "😀",
      "。",
      BODY[0],
    ];
    const parts = fc.array(fc.constantFrom(...marks, ...words), { maxLength: 40, size: "max" });
    fc.assert(
      fc.property(parts, (chosen) => expectTiling(chosen.join(""))),
      { seed: 1, numRuns: 1000 },
    );
  });

  test("is empty when it is only white space", () => {
    expect(layOut("\uFEFF \r\n")).toEqual({ sentences: [], headings: [] });
  });

  test.each(["a", ".", "\n", "(", "word ", "Tea helps the night nurses sleep well. "])(
    "may be a million characters of %j",
    (unit) => {
      expectTiling(unit.repeat(1_000_000 / unit.length));
    },
    60_000,
  );
});
