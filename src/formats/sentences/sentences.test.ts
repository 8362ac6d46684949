import { describe, expect, test } from "vitest";
import { scratch } from "../../../test/scratch.ts";
import { readCorpus } from "../../corpus/corpus.ts";
import type { Document } from "../../document/document.ts";
import { readDocuments, writeDocuments } from "../../run/documents.ts";

function shown({ id, text, sentences }: Document) {
  return [id, ...sentences.map(({ start, end, role }) => `${role}: ${text.slice(start, end)}`)];
}

async function read(path: string, purpose: "train" | "survey" = "train") {
  const lines: string[] = [];
  const fail = (error: Error) => lines.push(error.message);
  const documents = await readCorpus(path, { warn: (line) => lines.push(line), fail, purpose });
  return { documents, texts: documents.map(shown), lines };
}

async function converted(path: string) {
  const documents: Document[] = [];
  for await (const document of readDocuments(path)) documents.push(document);
  return documents;
}

const readFile = (name: string, content: string) => read(`${scratch({ [name]: content })}/${name}`);
const jsonLines = (...values: object[]) => values.map((value) => JSON.stringify(value)).join("\n");

describe("a user's own sentences", () => {
  const TEA = [
    ["a", "result: Pain fell, a lot.", "conclusion: Tea helps."],
    ["b", "result: Sleep rose."],
  ];
  const rows = [
    ["a", "Pain fell, a lot.", "result"],
    ["a", "Tea helps.", "conclusion"],
    ["b", "Sleep rose.", "result"],
  ];

  test.each([
    ["s.csv", 'document,sentence,label\na,"Pain fell, a lot.",result\na,Tea helps.,conclusion\nb,Sleep rose.,result\n'],
    [
      "s.csv",
      "\uFEFFMy labels;v2\r\n\r\nRole;Doc ID;Text\r\nResults;a;Pain fell, a lot.\r\n;;\r\nCONCLUSION. ;;Tea helps.\r\nresult;b;Sleep rose.",
    ],
    [
      "s.txt",
      "abstract_id\tsentence_no\tSentence\tLabel (pick one)\na\t10\tTea helps.\tconclusion\nb\t1\tSleep rose.\tresult\na\t9\tPain fell, a lot.\tresult\n",
    ],
    [
      "s.tsv",
      ["id\tsentence\tlabel\tpmid", ...rows.map((row) => [...row, row[0] === "a" ? 7 : ""].join("\t"))].join("\n"),
    ],
    ["s.jsonl", jsonLines(...rows.map(([doc_id, text, label]) => ({ doc_id, text, label: [label] })))],
    [
      "s.json",
      JSON.stringify(
        rows.map(([paper, sentence, my_label]) => ({ paper, sentence, my_label })),
        null,
        1,
      ),
    ],
    [
      "s.jsonl",
      jsonLines(
        { id: "a", sentences: ["Pain fell,\n a lot.", " Tea helps."], labels: ["RESULTS", "conclusion"] },
        { id: "b", sentences: [{ text: "Sleep rose.", role: "result" }] },
      ),
    ],
  ])("%s %j", async (name, content) => {
    expect(await readFile(name, content)).toMatchObject({ texts: TEA, lines: [] });
  });

  test("without a document column each row is a document, and a label takes its commonest spelling", async () => {
    const { texts } = await readFile(
      "s.csv",
      "text,label\nWhy?,open question\nHow?,Open_Question\nWho?,Open_Question\nSo.,1.0\n",
    );
    expect(texts.map((text) => text.join(" "))).toEqual([
      "s-1 Open_Question: Why?",
      "s-2 Open_Question: How?",
      "s-3 Open_Question: Who?",
      "s-4 1: So.",
    ]);
  });

  test("a row that would be misread is reported, and the rest are read", async () => {
    const { texts, lines } = await readFile(
      "s.csv",
      "doc,sentence,label\na,Pain fell, a lot.,result\na,Tea helps.,claim\na,Thanks.,NA\na,,claim\n",
    );
    expect(texts).toEqual([["a", "claim: Tea helps.", "undefined: Thanks."]]);
    expect(lines).toEqual(
      [/record 1: .*more cells/, /record 3: .*no label/, /record 4: .*no sentence/].map((line) =>
        expect.stringMatching(line),
      ),
    );
  });

  test("lists of unequal length, and damage, cost only their own line", async () => {
    const good = { sentences: ["Tea helps."], labels: ["claim"] };
    const { texts, lines } = await readFile("s.jsonl", `${jsonLines(good, { ...good, labels: [] })}\n{"sent\n`);
    expect(texts).toEqual([["s-1", "claim: Tea helps."]]);
    expect(lines).toEqual([
      expect.stringMatching(/:3: not valid JSON/),
      expect.stringMatching(/:2: 1 sentences, but 0/),
    ]);
  });

  test("a long file is one corpus, whatever batch a sentence comes in", async () => {
    const many = Array.from({ length: 250 }, (_, n) => ({ doc: `d${n % 2}`, text: `Tea ${n} helps.`, label: "claim" }));
    const table = ["doc,text,label", ...many.map((row) => Object.values(row).join())].join("\n");
    for (const { documents } of [await readFile("s.jsonl", jsonLines(...many)), await readFile("s.csv", table)]) {
      expect(documents.map(({ sentences }) => sentences.length)).toEqual([125, 125]);
    }
  });

  test("texts with a label are still records", async () => {
    const folder = scratch({
      "a.csv": "text,label\nPain fell. Tea helps.,include\n",
      "b.csv": "abstract,label\nTea helps.,include\n",
    });
    for (const document of await converted(folder))
      expect(document).toMatchObject({ sentences: [], meta: { columns: { label: "include" } } });
    await expect(read(`${folder}/a.csv`)).rejects.toThrow(/"sentence" and "label"/);
  });

  test("a column of splits serves #test, and guards it", async () => {
    const path = `${scratch({ "s.csv": "sentence,label,split\nA.,x,train\nB.,y,Test\n" })}/s.csv`;
    expect((await read(`${path}#test`)).texts).toEqual([["s-2", "y: B."]]);
    await expect(read(path)).rejects.toThrow(/whole corpus/);
    await expect(read(`${path}#dev`)).rejects.toMatchObject({ code: "usage" });
  });

  test.each(["sentences", "csv"])("what the %s format writes is read back", async (format) => {
    const { documents, texts } = await readFile(
      "s.jsonl",
      jsonLines({ id: "a", sentences: ['-5 "is"; cold.', "Tea."], labels: ["x", "y"] }),
    );
    const path = `${scratch()}/out.csv`;
    await writeDocuments(documents, path, { format });
    expect((await read(path)).texts).toEqual(texts);
  });
});

describe("published corpora", () => {
  test("CCSA is split by sentence, and an abstract starts where the position fails to rise", async () => {
    const positions = [1, 2, 4, 1, 1, 2, 3, 4, 1, 2];
    const entries = positions.map((position, n) => [`tea ${n}`, `${n % 5}\t${position}\t7`]);
    const folder = scratch({ "CCSA_type.json": JSON.stringify(Object.fromEntries(entries), null, 4) });
    expect((await read(`${folder}#train`)).texts).toEqual([
      ["CCSA_type-1", "background: tea 0", "method: tea 1", "result: tea 2"],
      ["CCSA_type-2", "conclusion: tea 3"],
      ["CCSA_type-3", "other: tea 4", "background: tea 5"],
    ]);
    expect((await read(`${folder}/CCSA_type.json#dev`)).texts).toEqual([
      ["CCSA_type-4", "method: tea 6", "result: tea 7"],
    ]);
    expect((await converted(`${folder}#test`)).map(shown)).toEqual([
      ["CCSA_type-5", "conclusion: tea 8", "other: tea 9"],
    ]);
    await expect(read(folder)).rejects.toThrow(/whole corpus/);
  });

  test("biomedical-claims", async () => {
    const paper = (paper_id: number) =>
      jsonLines({ paper_id, labels: ["0", "1"], abstract: "", sentences: ["Pain fell.", "Tea helps."] });
    const folder = scratch({
      "train_labels.json": paper(11),
      "validation_labels.json": paper(12),
      "copy/all.json": paper(11),
    });
    const { texts, documents } = await read(`${folder}#dev`);
    expect(texts).toEqual([["12", "non-claim: Pain fell.", "claim: Tea helps."]]);
    expect(documents[0].meta.pmid).toBe("12");
    expect((await read(folder, "survey")).documents).toHaveLength(2);
    await expect(read(folder)).rejects.toThrow(/whole corpus/);
  });

  test("CSAbstruct, whose ids are all 0", async () => {
    const abstract = { abstract_id: 0, sentences: ["We test tea."], labels: ["objective"], confs: [1] };
    const { texts } = await read(`${scratch({ "test.jsonl": jsonLines(abstract, abstract) })}#test`);
    expect(texts).toEqual([1, 2].map((n) => [`test-${n}`, "objective: We test tea."]));
  });

  test("NICTA-PIBOSO", async () => {
    const folder = scratch({
      "dev_clean.txt":
        "###71\r\nstudy design\tA trial .\r\noutcome\tPain fell .\r\n\r\n###72\r\nno tab\r\nother\tFin .\r\n",
    });
    expect(await read(`${folder}#dev`)).toMatchObject({
      texts: [
        ["71", "study design: A trial .", "outcome: Pain fell ."],
        ["72", "other: Fin ."],
      ],
      lines: [expect.stringMatching(/:6: the line has no tab/)],
    });
  });
});

describe("structured abstracts", () => {
  const SECTIONS = [
    ["Aims", "We ask whether tea helps."],
    ["Patients and methods", "Forty adults drank tea. We asked about pain."],
    ["Findings", "Pain fell."],
    ["Conclusions and relevance", "Tea helps. © 2020 The Authors."],
    ["Trial registration", "NCT01234567"],
  ];
  const EXPECTED = [
    "background: We ask whether tea helps.",
    "method: Forty adults drank tea.",
    "method: We asked about pain.",
    "result: Pain fell.",
    "conclusion: Tea helps.",
    "other: © 2020 The Authors.",
    "other: NCT01234567",
  ];
  const record = (pmid: number, sections = SECTIONS) => ({
    pmid,
    sections: sections.map(([heading, text]) => ({ heading, text })),
  });

  test.each([
    ["a.jsonl", jsonLines(record(5))],
    [
      "a.ris",
      `TY  - JOUR\nAB  - ${SECTIONS.map(([heading, text]) => `${heading.toUpperCase()}: ${text}`).join(" ")}\nER  - \n`,
    ],
  ])("in %s give roles, and leave no trace of their headings", async (name, content) => {
    const { texts, documents } = await readFile(name, content);
    expect(texts[0].slice(1)).toEqual(EXPECTED);
    expect(documents[0].text).toBe(EXPECTED.map((line) => line.replace(/^\w+: /, "")).join(" "));
  });

  test("those with an unclear heading, or none, are left out", async () => {
    const renamed = (heading: string) => SECTIONS.with(2, [heading, "Pain fell."]);
    const records = [
      renamed("Methods and results"),
      renamed("What this adds"),
      [["", "Pain fell. Tea helps."]],
      SECTIONS,
    ];
    const { texts, lines } = await readFile(
      "a.jsonl",
      jsonLines(...records.map((sections, n) => record(n + 1, sections))),
    );
    expect(texts.map(([id]) => id)).toEqual(["4"]);
    expect(lines).toEqual(
      [/1 and 1 more: left out/, /3: left out/, /headings of 1 /].map((line) => expect.stringMatching(line)),
    );
  });

  test("a split depends on the PMID alone", async () => {
    const records = Array.from({ length: 40 }, (_, n) => record(n + 1));
    const folder = scratch({
      "all.jsonl": jsonLines(...records),
      "some.jsonl": jsonLines(...records.slice(10).reverse()),
    });
    const ids = async (path: string) => (await converted(`${folder}/${path}`)).map(({ id }) => Number(id));
    const [train, dev, held] = [await ids("all.jsonl#train"), await ids("all.jsonl#dev"), await ids("all.jsonl#test")];
    expect(held).toEqual([4, 6, 14, 19, 25, 35, 38, 40]);
    expect([...train, ...dev, ...held].sort((a, b) => a - b)).toEqual(records.map(({ pmid }) => pmid));
    expect((await ids("some.jsonl#test")).reverse()).toEqual(held.filter((id) => id > 10));
  });
});
