// What every reader of database exports must do alike.
import { expect, test } from "vitest";
import { readContent } from "../../../test/mutations.ts";

const ris = (fields) => ["a.ris", `TY  - JOUR\n${fields}\nER  - \n`];
const medline = (fields) => ["a.nbib", `PMID- 71\n${fields}\n`];
const json = (value) => ["a.json", JSON.stringify(value)];
const pubmed = (article, rest = "") => [
  "a.xml",
  `<PubmedArticle><MedlineCitation><PMID>71</PMID><Article>${article}</Article>${rest}</MedlineCitation></PubmedArticle>`,
];
const linked = (type) =>
  pubmed("", `<CommentsCorrectionsList><CommentsCorrections RefType="${type}"/></CommentsCorrectionsList>`);
const jats = (meta) => [
  "a.nxml",
  `<article><front><article-meta>${meta}</article-meta></front><body><p>Tea helps.</p></body></article>`,
];

async function all([name, content]) {
  const { documents, errors } = await readContent(name, content);
  expect(errors).toEqual([]);
  return documents;
}

const one = async (file) => (await all(file))[0];

test.each([
  [true, medline("PT  - Journal Article\nPT  - Retracted Publication")],
  [true, medline("RIN - Brew. 2021;3:4. PMID: 72")],
  [true, pubmed("<PublicationTypeList><PublicationType>Retracted Publication</PublicationType></PublicationTypeList>")],
  [true, linked("RetractionIn")],
  [true, jats('<related-article related-article-type="retraction-forward"/>')],
  [true, ris("M3  - Retracted")],
  [true, ris("N1  - Ng, A\nRetracted Publication\nEngland")],
  [true, ris("KW  - retracted article")],
  [true, ris("TI  - RETRACTED: Tea")],
  [true, ris("TI  - RETRACTED ARTICLE: Tea")],
  [true, ris("TI  - Tea (Retracted article. See vol. 3, pg. 4, 2021)")],
  [true, ["a.ciw", "PT J\nTI Tea\nDT Article; Retracted Publication\nER\n"]],
  [true, ["a.enw", "%0 Journal Article\n%T Tea\n%9 Retracted Publication\n"]],
  [true, ["a.xml", "<records><record><titles/><notes>Ng, A&#xD;Retracted Publication&#xD;</notes></record></records>"]],
  [true, ["a.bib", "@article{a, title={Tea}, type={Retracted}}"]],
  [true, ["a.csv", "Title,Abstract,Document Type\nTea,Good.,Retracted\n"]],
  [true, json({ title: "Tea", is_retracted: true })],
  [true, json({ title: "Tea", type: "article-journal", status: "retracted" })],
  [true, json({ title: "Tea", "updated-by": [{ type: "retraction" }] })],
  [false, medline("TI  - Retracted: Tea\nPT  - Retraction of Publication")],
  [false, medline("TI  - Retracted: Tea\nROF - Brew. 2020;1:2. PMID: 70")],
  [false, linked("RetractionOf")],
  [false, jats('<related-article related-article-type="retracted-article"/>')],
  [false, ris("TI  - Retraction Note: Tea\nAB  - This article has been retracted.")],
  [false, ris("TI  - Retracted papers on tea: a review\nKW  - Retracted Publication as Topic")],
  [false, json({ title: "Tea", is_retracted: false })],
  [false, json({ title: "Tea", type: "retraction", is_retracted: true })],
])("retracted is %s for %j", async (expected, file) => {
  expect((await one(file)).flags?.includes("retracted") ?? false).toBe(expected);
});

test.each([
  medline("PT  - Review\nPT  - Clinical Trial, Phase II"),
  ris("M3  - Review; Clinical Trial, Phase II\nM3  - Health Psychology [3360]"),
  ["a.tsv", "PT\tTI\tAB\tDT\nJ\tTea\tGood.\tReview; Clinical Trial, Phase II\n"],
  json({ title: "Tea", pmid: 71, pubTypeList: { pubType: ["Review", "Clinical Trial, Phase II"] } }),
])("%s is research, and keeps its publication types", async (...file) => {
  expect(await one(file)).toMatchObject({
    genre: "research",
    meta: { publicationTypes: ["Review", "Clinical Trial, Phase II"] },
  });
});

test("a table of essays is not called research", async () => {
  const { genre, meta } = await one(["a.csv", "Title,Essay,Type\nTea,Tea is best.,Draft\n"]);
  expect([genre, meta.publicationTypes]).toEqual([undefined, undefined]);
});

test.each([
  medline("AID - http://dx.doi.org/10.1000/tea"),
  medline("LID - S1 [pii]\nLID - https://doi.org/10.1000%2Ftea"),
  medline("SO  - Brew. 2020;1:2. doi: 10.1000/tea."),
  ris("LK  - https://doi.org/10.1000/tea"),
  ["a.bib", String.raw`@misc{a, howpublished={\url{https://doi.org/10.1000/tea}}}`],
  ["a.csv", "Abstract,URL\nGood.,https://doi.org/10.1000/tea\n"],
  json({ id: "a", type: "webpage", URL: "https://doi.org/10.1000/tea" }),
])("a DOI in a link is found: %s %j", async (...file) => expect((await one(file)).meta.doi).toBe("10.1000/tea"));

test.each([
  ["OAB - Publisher: Abstract available from the publisher.\nOABL- eng", ""],
  ["OAB - El té ayuda.\nOABL- spa", ""],
  ["OAB - El té ayuda.\nOABL- spa\nOAB - Tea may help.\nOABL- eng", "Tea may help."],
  ["AB  - Tea helps.\nOAB - Tea may help.\nOABL- eng", "Tea helps."],
])("MEDLINE's %j gives %j", async (fields, text) => expect((await one(medline(fields))).text).toBe(text));

test.each([
  medline("FAU - Ng, Ann\nAU  - Ng A\nCN  - Tea Group\nFAU - Roe, Bo\nAU  - Roe B"),
  ["a.ciw", "PT J\nAU Ng, A\nAF Ng, Ann\nCA Tea Group\nAF Roe, Bo\nER\n"],
  pubmed(`<AuthorList><Author><LastName>Ng</LastName><ForeName>Ann</ForeName></Author><Author><CollectiveName>Tea Group
    </CollectiveName></Author><Author><LastName>Roe</LastName><ForeName>Bo</ForeName></Author></AuthorList>`),
])("%s keeps a group among the authors", async (...file) => {
  expect((await one(file)).meta.authors).toEqual(["Ng, Ann", "Tea Group", "Roe, Bo"]);
});

test.each([
  ["in 2019<xref>3</xref>.", "in 2019[3]."],
  ['in 2019.<xref ref-type="bibr">3</xref>,<xref ref-type="bibr">4</xref> So', "in 2019.[3,4] So"],
  ['in 2019<xref ref-type="bibr"><sup>3</sup></xref>.', "in 2019[3]."],
  ["in 2019 [<xref>3</xref>,<xref>4</xref>], as in Table <xref>1</xref>.", "in 2019 [3,4], as in Table 1."],
])("a citation does not join a number: %s", async (marked, text) => {
  expect((await one(jats(`<abstract><p>${marked}</p></abstract>`))).text).toBe(text);
  expect((await one(json({ abstract: marked }))).text).toBe(text);
});

test.each([
  ["a.enw", "%T Tea\n%0 Book\n%A Ng\n%X Hot.\n\n%A Roe\n%T Ice\n%X Cold.\n\n%A Poe\n%0 Book\n%T Milk\n%X White.\n"],
  ["a.txt", "%A Ng\n%T Tea\n%X Hot.\n\n%0 Book\n%A Roe\n%T Ice\n%X Cold.\n\n%T Milk\n%A Poe\n%X White.\n"],
  ["a.enw", "%T Tea\n%A Ng\n%X Hot.\n%T Ice\n%A Roe\n%X Cold.\n%T Milk\n%A Poe\n%X White.\n"],
  [
    "a.nbib",
    "PMID- 1\nTI  - Tea\nAU  - Ng\nAB  - Hot.\n\nAU  - Roe\nTI  - Ice\nAB  - Cold.\n\nTI  - Milk\nPMID- 3\nAU  - Poe\nAB  - White.\n",
  ],
  [
    "a.ris",
    "TY  - JOUR\nTI  - Tea\nAU  - Ng\nAB  - Hot.\n\nAU  - Roe\nTI  - Ice\nAB  - Cold.\n\nAU  - Poe\nTY  - JOUR\nTI  - Milk\nAB  - White.\nER  - \n",
  ],
  ["a.txt", "RT Book\nA1 Ng\nT1 Tea\nAB Hot.\n\nA1 Roe\nT1 Ice\nAB Cold.\n\nT1 Milk\nRT Book\nA1 Poe\nAB White.\n"],
])("a record whose opening tag is missing or late stands alone: %s %j", async (name, text) => {
  for (const saved of [text, text.replaceAll("\n", "\n\n")]) {
    expect((await all([name, saved])).map(({ meta, text }) => `${meta.authors} ${meta.title} ${text}`)).toEqual([
      "Ng Tea Hot.",
      "Roe Ice Cold.",
      "Poe Milk White.",
    ]);
  }
});

test.each([
  ['"They said "more" twice."', 'They said "more" twice.'],
  ['"They said "more", p = 0.01, and "less""', 'They said "more", p = 0.01, and "less"'],
  ['"A 5" cup (or a "mug") helps."', 'A 5" cup (or a "mug") helps.'],
  ["{Pain fell} in all.}", "Pain fell in all."],
])("BibTeX's %s is whole", async (value, text) => {
  for (const fields of [`abstract = ${value},\nyear = 2020`, `year = "2020", abstract = ${value}`])
    expect(await all(["a.bib", `@article{a,\n${fields}\n}\n`])).toMatchObject([{ text, meta: { year: 2020 } }]);
});

test("OpenAlex's works", async () => {
  const work = {
    id: "https://openalex.org/W7",
    title: "Tea",
    abstract_inverted_index: { helps: [1, 4], Tea: [0], 9: [2], and: [3], "us.": [5] },
    authorships: [{ author: { display_name: "Ann Ng" } }],
    primary_location: { source: { display_name: "Brew" } },
    ids: { pmid: "https://pubmed.ncbi.nlm.nih.gov/71" },
  };
  expect(await all(json({ meta: {}, results: [work, { id: "W8", abstract_inverted_index: null }] }))).toMatchObject([
    {
      id: "W7",
      text: "Tea helps 9 and helps us.",
      meta: { title: "Tea", authors: ["Ann Ng"], journal: "Brew", pmid: "71" },
    },
    { id: "W8", flags: ["no-abstract"] },
  ]);
});

test("ClinicalTrials.gov's studies", async () => {
  const protocolSection = {
    identificationModule: { nctId: "NCT01234567", briefTitle: "Tea" },
    descriptionModule: { briefSummary: String.raw`Tea is tried at age \> 60.` },
  };
  for (const value of [{ protocolSection }, [{ protocolSection }], { studies: [{ protocolSection }] }])
    expect(await all(json(value))).toMatchObject([
      { id: "NCT01234567", text: "Tea is tried at age > 60.", meta: { title: "Tea" } },
    ]);
});

test.each([
  ["3.1234567E+07", "31234567"],
  ["３１２３４５６７", "31234567"],
  ["3.12E+07", undefined],
])("the PMID that a spreadsheet wrote as %s is %s", async (cell, pmid) => {
  const documents = await all(["a.csv", `\`\`\`csv\nAbstract,PMID\nGood.,${cell}\n\`\`\`\n`]);
  expect(documents.map(({ meta }) => meta.pmid)).toEqual([pmid]);
});

test("Python's NaN is an empty field", async () => {
  const document = await one(["a.json", '[{"title": "The \\"NaN\\" trial", "abstract": NaN}]']);
  expect(document).toMatchObject({ meta: { title: 'The "NaN" trial' }, flags: ["no-abstract"] });
});

test("an item of CSL needs no title", async () => {
  expect(await all(json([{ id: "a", type: "book" }]))).toMatchObject([{ id: "a", flags: ["no-abstract"] }]);
});

const LONG = Array(21).fill(Buffer.alloc(1e6, "x"));
const LINES = Array(21).fill(Buffer.alloc(1e6, `${"x".repeat(9999)}\n`));

test.each([
  ["a.ris", (title, text) => `TY  - JOUR\nTI  - ${title}\nAB  - ${text}\nER  - \n`, LINES],
  ["a.nbib", (title, text) => `TI  - ${title}\nAB  - ${text}\n\n`, LONG],
  ["a.bib", (title, text) => `@article{a,\ntitle={${title}},\nabstract={${text}}}\n`, LINES],
  ["a.csv", (title, text) => `${title === "Tea" ? "Title,Abstract\n" : ""}${title},"${text}"\n`, LINES],
  ["a.tsv", (title, text) => `${title === "Tea" ? "Title\tAbstract\n" : ""}${title}\t${text}\n`, LONG],
  ["a.jsonl", (title, abstract) => `${JSON.stringify({ title, abstract })}\n`, LONG],
  [
    "a.xml",
    (title, text) =>
      `${title === "Tea" ? "<records>" : ""}<record><titles><title>${title}</title></titles><abstract>${text}</abstract></record>${title === "Ice" ? "</records>" : ""}`,
    LONG,
  ],
])("in %s, a record over the limit fails alone", async (name, record, filler) => {
  const [before, after] = [record("Tea", "Hot."), record("Big", "|"), record("Ice", "Cold.")].join("").split("|");
  const { documents, errors } = await readContent(name, [Buffer.from(before), ...filler, Buffer.from(after)]);
  expect(documents.map(({ text }) => text)).toEqual(["Hot.", "Cold."]);
  expect(errors).toEqual([expect.stringMatching(/^a\.\w+:\d+: over the limit of 20,000,000 characters a record/)]);
});
