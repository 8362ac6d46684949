import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { expectToSurviveMutations, readContent } from "../../../test/mutations.ts";
import { sectionsOf } from "../../../test/paper-files.ts";
import { scratch } from "../../../test/scratch.ts";
import { layOut } from "../../text/layout.ts";

const article = (pmid, abstract, more = "") => `<PubmedArticle><MedlineCitation><PMID>${pmid}</PMID><Article>
  <Journal><JournalIssue><PubDate><MedlineDate>2019 Dec-2020 Jan</MedlineDate></PubDate></JournalIssue>
  <Title>Tea Research</Title></Journal><ArticleTitle>Tea and <i>sleep</i></ArticleTitle>
  <Abstract>${abstract}</Abstract><AuthorList><Author><LastName>Oak</LastName><ForeName>Ann</ForeName></Author>
  <Author><CollectiveName>Tea Group</CollectiveName></Author></AuthorList></Article>${more}</MedlineCitation>
  <PubmedData><ArticleIdList><ArticleId IdType="doi">10.1000/tea</ArticleId></ArticleIdList><ReferenceList><Reference>
  <ArticleIdList><ArticleId IdType="doi">10.1000/cited</ArticleId></ArticleIdList></Reference></ReferenceList>
  </PubmedData></PubmedArticle>`;
const set = (...records) => `<?xml version="1.0"?>\n<PubmedArticleSet>${records.join("\n")}</PubmedArticleSet>`;
const plain = (text) => `<AbstractText>${text}</AbstractText>`;
const TWO = set(article(1, plain("Tea helps.")), article(2, plain("Ice helps.")));

async function first(xml, options) {
  const { documents, errors } = await readContent("export.xml", xml, options);
  expect(errors).toEqual([]);
  return documents[0];
}

describe("PubMed", () => {
  test("carries the fields through", async () => {
    const { id, meta } = await first(TWO);
    expect(id).toBe("1");
    expect(meta).toEqual({
      title: "Tea and sleep",
      authors: ["Oak, Ann", "Tea Group"],
      year: 2019,
      journal: "Tea Research",
      doi: "10.1000/tea",
      pmid: "1",
      source: "export.xml",
    });
  });

  const math = (inner) => `<mml:math>\n ${inner.replace(/<(\/?)/g, "\n <$1mml:")}</mml:math>`;
  test.each([
    ["BMI fell 2 kg/m<sup>2</sup> in <i>all</i> arms.", "BMI fell 2 kg/m² in all arms."],
    ["CO<sub>2</sub> at 3 L·h<sup>-1</sup>, <b>C<sub>max</sub></b>", "CO₂ at 3 L·h⁻¹, Cmax"],
    ["Pain fell when dose&lt;max and age&gt;60.", "Pain fell when dose<max and age>60."],
    ["<![CDATA[p < 0.05]]> &amp; &beta; &#x2265; 1\x0b", "p < 0.05 & β ≥ 1"],
    ["Tea\n      helps.", "Tea helps."],
    [`Peak ${math("<mover><mi>V</mi><mo>.</mo></mover><msub><mi>O</mi><mn>2</mn></msub>")} rose.`, "Peak V̇O₂ rose."],
    [math("<mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><msup><mi>e</mi><mi>x</mi></msup></mfrac>"), "(a+1)/e^x"],
    [math("<semantics><msqrt><mi>n</mi></msqrt><annotation>sqrt n</annotation></semantics>"), "√n"],
  ])("reads %j", async (marked, text) => {
    expect((await first(set(article(1, plain(marked))))).text).toBe(text);
  });

  test("keeps every label as a heading, and leaves the copyright line out", async () => {
    const labels = ["AIM", "What is already known", "COVID-19 CARE (PHASE 2)", "Results", "UNLABELLED"];
    const sections = labels.map((label, i) => `<AbstractText Label="${label}">Step ${i} was taken.</AbstractText>`);
    const copyright = "<CopyrightInformation>© 2020 Tea Press.</CopyrightInformation>";
    const { text } = await first(set(article(1, sections.join("") + copyright)));
    const { headings, sentences } = layOut(text);
    const quote = ({ start, end }) => text.slice(start, end);
    expect(headings.map(quote)).toEqual(["AIM:", "WHAT IS ALREADY KNOWN:", "## COVID-19 CARE (PHASE 2)", "Results:"]);
    expect(sentences.map(quote)).toEqual(labels.map((_, i) => `Step ${i} was taken.`));
  });

  test("takes another abstract only for want of the article's own, and only in English", async () => {
    const other = (language, text) => `<OtherAbstract Language="${language}">${plain(text)}</OtherAbstract>`;
    const both = other("spa", "El té ayuda.") + other("eng", "Tea may help.");
    const records = [article(1, plain("Tea helps."), both), article(2, "", both), article(3, "", other("fre", "Oui."))];
    const { documents } = await readContent("a.xml", set(...records, article(4, "")));
    expect(documents.map(({ text }) => text)).toEqual(["Tea helps.", "Tea may help.", "", ""]);
    expect(documents[3].flags).toEqual(["no-abstract"]);
  });

  test("reads a book's chapter, and takes no deleted citation for a record", async () => {
    const people = (type, name) =>
      `<AuthorList Type="${type}"><Author><LastName>${name}</LastName></Author></AuthorList>`;
    const book = `<PubmedBookArticle><BookDocument><PMID>7</PMID><Book><BookTitle>Drinks</BookTitle><PubDate>
      <Year>2001</Year></PubDate>${people("editors", "Elm")}</Book><ArticleTitle>Tea</ArticleTitle>
      ${people("authors", "Oak")}<Abstract>${plain("Tea helps.")}</Abstract></BookDocument></PubmedBookArticle>`;
    const { documents } = await readContent("a.xml", set(book, "<DeleteCitation><PMID>8</PMID></DeleteCitation>"));
    expect(documents).toMatchObject([
      { id: "7", text: "Tea helps.", meta: { title: "Tea", journal: "Drinks", authors: ["Oak"], year: 2001 } },
    ]);
  });

  test.each([
    ["gzip", "a.xml.gz", gzipSync(TWO)],
    ["a vague extension", "a.txt", TWO],
    ["gzip and no other extension", "a.gz", gzipSync(TWO)],
    ["a blank first line and CRLF", "a.xml", `\n${TWO}`.replaceAll("\n", "\r\n")],
    ["UTF-16", "a.xml", Buffer.from(`\uFEFF${TWO}`, "utf16le")],
    ["two exports joined", "a.xml", `${set(article(1, plain("Tea helps.")))}\n${set(article(2, plain("Ice helps.")))}`],
  ])("reads a file with %s", async (_, name, content) => {
    expect(await readContent(name, content)).toMatchObject({
      documents: [{ text: "Tea helps." }, { text: "Ice helps." }],
      errors: [],
    });
  });
});

const style = (text, face = "normal") => `<style face="${face}">${text}</style>`;
const endnote = (more) => `<record><contributors><authors><author>${style("Oak, A.")}</author></authors></contributors>
  <titles><title>${style("Tea")}</title><secondary-title>Tea Res</secondary-title></titles><dates><year>2018</year></dates>
  <accession-num>123</accession-num>${more}</record>`;
const ENDNOTE = `<xml><records>${endnote(
  `<abstract>${style("BMI fell 2 kg/m")}${style("2", "bold superscript")}${style(".&#xD;RESULTS: Fine.")}</abstract>
  <electronic-resource-num>10.1000/tea</electronic-resource-num><remote-database-provider>NLM</remote-database-provider>`,
)}${endnote("<remote-database-provider>Ovid</remote-database-provider>")}</records></xml>`;

test("EndNote's accession number is a PMID only in a record from PubMed", async () => {
  const { documents } = await readContent("library.txt", ENDNOTE);
  expect(documents).toMatchObject([
    {
      id: "123",
      text: "BMI fell 2 kg/m².\nRESULTS: Fine.",
      meta: { title: "Tea", authors: ["Oak, A."], year: 2018, journal: "Tea Res", doi: "10.1000/tea" },
    },
    { id: "library-2", text: "", flags: ["no-abstract"] },
  ]);
});

const ABSTRACTS = `<abstract abstract-type="graphical"><p>A picture.</p></abstract><abstract><title>Abstract</title>
  <sec><title>Background</title><p>Tea is common.</p></sec><sec><title>Results</title><p>Pain fell.</p></sec></abstract>`;
const jats = (abstracts, language = "en") => `<article xml:lang="${language}"><front><journal-meta><journal-title-group>
  <journal-title>Tea Res</journal-title></journal-title-group></journal-meta><article-meta>
  <article-id pub-id-type="doi">10.1000/tea</article-id><title-group><article-title>Tea<xref ref-type="fn">*</xref>
  </article-title></title-group><contrib-group><contrib contrib-type="author"><name><surname>Oak</surname>
  <given-names>Ann</given-names></name></contrib><contrib contrib-type="editor"><name><surname>Elm</surname></name>
  </contrib></contrib-group><pub-date pub-type="epub"><year>2019</year></pub-date><pub-date pub-type="ppub">
  <year>2020</year></pub-date>${abstracts}</article-meta></front><body><p>Many drink tea.</p><sec><label>1</label>
  <title>Methods</title><sec><title>Design</title><p>It began in 2019<sup><xref ref-type="bibr">3</xref></sup>.<fig>
  <caption><p>A cup.</p></caption></fig> We gave:<list><list-item><p>Tea.</p></list-item></list></p>
  <table-wrap><table><tr><td>12</td></tr></table></table-wrap><code>x = 1</code></sec></sec>
  <sec><title>Competing interests</title><p>None.</p></sec></body><back><ref-list><ref>Elm 2001.</ref></ref-list></back>
  <sub-article><body><p>A referee objects.</p></body></sub-article></article>`;

describe("JATS", () => {
  const body = [
    [undefined, "Many drink tea."],
    ["Design", "It began in 2019[3]. We gave:\n\nTea."],
  ];

  test("gives the main abstract and the fields", async () => {
    const document = await first(jats(ABSTRACTS));
    expect(document.text).toBe("Background: Tea is common.\nResults: Pain fell.");
    expect(document.meta).toMatchObject({ title: "Tea", authors: ["Oak, Ann"], year: 2020, journal: "Tea Res" });
    expect(document.sections).toBeUndefined();
  });

  test("gives the whole text in sections, without what is not argument", async () => {
    const document = await first(jats(ABSTRACTS), { wholeText: true });
    expect(sectionsOf(document)).toEqual([["Abstract", "Background: Tea is common.\nResults: Pain fell."], ...body]);
    expect(document.flags).toBeUndefined();
  });

  test("reads several articles, flags one without an abstract, and prefers English", async () => {
    const translated = '<abstract><p>Sí.</p></abstract><trans-abstract xml:lang="en"><p>Yes.</p></trans-abstract>';
    const xml = `<pmc-articleset>${jats("")}${jats(translated, "es")}</pmc-articleset>`;
    const { documents } = await readContent("pmc.xml", xml);
    expect(documents).toMatchObject([
      { id: "pmc-1", flags: ["whole-text"] },
      { id: "pmc-2", text: "Yes." },
    ]);
    expect(sectionsOf(documents[0])).toEqual(body);
  });
});

describe("bad input", () => {
  test("no entity of a DTD is resolved", async () => {
    const secret = pathToFileURL(`${scratch({ "secret.txt": "hidden" })}/secret.txt`);
    const doctype = `<!DOCTYPE PubmedArticleSet [<!ENTITY file SYSTEM "${secret}"><!ENTITY own "expanded">]>`;
    const xml = `${doctype}<PubmedArticleSet>${article(1, plain("Tea &file; &own; helps."))}</PubmedArticleSet>`;
    expect((await first(xml)).text).toBe("Tea &file; &own; helps.");
  });

  test.each([
    [TWO.slice(0, TWO.indexOf("Ice")), /^a.xml:\d+: the XML is cut short\. Export/],
    [TWO.replace("Ice", "<b>Ice"), /^a.xml:\d+: the XML is damaged \(unexpected close tag\)/],
    [TWO.replace("Ice", "<b>".repeat(201)), /over the limit of 200 levels of XML/],
  ])("the records before damage are kept, then comes one line", async (xml, message) => {
    const { documents, errors } = await readContent("a.xml", xml);
    expect(documents.map(({ id }) => id)).toEqual(["1"]);
    expect(errors).toEqual([expect.stringMatching(message)]);
  });

  test("a record that never ends is refused at the limit", async () => {
    const chunks = [Buffer.from("<PubmedArticleSet>"), ...Array(30).fill(Buffer.alloc(1e6, " "))];
    expect((await readContent("a.xml", chunks)).errors).toEqual([expect.stringContaining("20,000,000 characters")]);
  });

  test.each([
    ["", "the file is empty"],
    ["<error>Sign in</error>", "holds no PubMed, EndNote or EBSCO record"],
    ["\0\x01\x02", "a binary file"],
  ])("%j gets one line", async (xml, cause) => {
    expect(await readContent("a.xml", xml)).toMatchObject({ documents: [], errors: [expect.stringContaining(cause)] });
  });

  test.each([
    ["a.xml", TWO],
    ["a.xml.gz", gzipSync(TWO)],
    ["library.xml", ENDNOTE],
    ["a.nxml", jats(ABSTRACTS)],
  ])("%s survives mutations", (name, content) => expectToSurviveMutations(name, content, { wholeText: true }));
});

test("EBSCO's XML", async () => {
  const xml = `<records><rec resultID="1"><header uiTerm="99"><controlInfo><jinfo><jtl>Brew</jtl></jinfo>
  <pubinfo><dt year="2020">Mar2020</dt></pubinfo><artinfo><ui>99</ui><ui type="doi">10.1000/tea</ui><ui type="pmid">NLM71</ui>
  <tig><atl>Tea</atl></tig><aug><au>Ng, A</au><affil>Leeds</affil></aug><ab>Tea helps.</ab></artinfo></controlInfo></header></rec></records>`;
  expect(await first(xml)).toMatchObject({
    text: "Tea helps.",
    meta: { title: "Tea", authors: ["Ng, A"], year: 2020, journal: "Brew", doi: "10.1000/tea", pmid: "71" },
  });
});
