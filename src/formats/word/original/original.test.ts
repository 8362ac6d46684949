import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readContent } from "../../../../test/mutations.ts";
import { docx, paragraph, run } from "../../../../test/paper-files.ts";
import { scratch } from "../../../../test/scratch.ts";
import { marked, opened, partsOf } from "../../../../test/word-files.ts";
import { written } from "../../../../test/writing.ts";
import { writeDocuments } from "../../../run/documents.ts";

const SAVED = readFileSync(new URL("../../../../test/fixtures/office/essay.docx", import.meta.url));
const PROSE = "Many people drink tea in the evening, and few of them sleep badly.";
const table = (cell) => `<w:tbl><w:tr><w:tc>${paragraph(cell)}</w:tc></w:tr></w:tbl>`;
const box = (text) =>
  `<w:r><w:pict xmlns:v="urn:schemas-microsoft-com:vml"><v:shape><v:textbox><w:txbxContent>${paragraph(text)}</w:txbxContent></v:textbox></v:shape></w:pict></w:r>`;

async function handedIn(bytes, options = { genre: "essay" }) {
  return (await readContent(join(scratch({ "ann.docx": bytes }), "ann.docx"), bytes, options)).documents[0];
}

/** The file with a claim and a question on these words, as the reader gives them. */
async function returned(bytes, words, options?) {
  const result = await written("docx", [marked(await handedIn(bytes, options), [["claim", words]], words)]);
  expect(result.warnings).toEqual([]);
  return { ...result, ...opened(result.bytes), xml: partsOf(result.bytes)["word/document.xml"] };
}

function withParts(bytes, changed) {
  const added = Object.entries(changed).map(([name, xml]) => [name, strToU8(xml)]);
  return Buffer.from(zipSync({ ...unzipSync(bytes), ...Object.fromEntries(added) }));
}

test.each([
  ["“tea  helps.”", "“tea helps.”", run("So “t") + run("ea  hel", "<w:i/>") + run("ps.” Yes.")],
  [
    "tea helps",
    "tea helps",
    `${run("So tea ")}<w:del><w:r><w:delText>harms</w:delText></w:r></w:del><w:ins>${run("helps us")}</w:ins>`,
  ],
  ["helps", "helps", `<w:moveFrom>${run("helps ")}</w:moveFrom>${run("helps ", "<w:vanish/>")}${run("it helps")}`],
  ["tea\thelps\nus", "tea helps us", "<w:r><w:t>So tea</w:t><w:tab/><w:t>helps</w:t><w:br/><w:t>us all</w:t></w:r>"],
  ["a link", "a link", `${run("See ")}<w:hyperlink w:anchor="a">${run("a link here")}</w:hyperlink>`],
  ["helps3,4 us", "helps[3,4] us", run("It helps") + run("3,4", '<w:vertAlign w:val="superscript"/>') + run(" us all")],
  ["ﬁne 😀", "fine 😀", run("A tea\u00ADcup is ﬁne 😀😀")],
  [
    "5 m§g",
    "5 μαg",
    `${run("Take 5 ") + run("m", '<w:rFonts w:ascii="Symbol"/>')}<w:r><w:sym w:font="Symbol" w:char="F061"/></w:r>${run("g now")}`,
  ],
  ["as  shows", "as x=1 shows", `${run("Good, as ")}<m:oMath><m:r><m:t>x=1</m:t></m:r></m:oMath>${run(" shows us")}`],
])("the marks fall on %j, and the file reads as before", async (shown, words, runs) => {
  const file = docx([paragraph(PROSE), paragraph(runs)]);
  const { highlights, comments, bytes } = await returned(file, words);
  expect({ highlights, comments }).toMatchObject({ highlights: [["claim", shown]], comments: [{ quote: shown }] });
  expect((await handedIn(bytes)).text).toBe((await handedIn(file)).text);
});

test("any words are found, however the text is cut into runs", async () => {
  const words = fc.array(fc.constantFrom("tea", "“is”", "(so)", "good.", "é😀", "1,2", "a&b"), { minLength: 3 });
  const property = fc.asyncProperty(
    words,
    fc.nat(),
    fc.nat(),
    fc.integer({ min: 1, max: 9 }),
    async (all, a, b, size) => {
      const text = all.join(" ");
      const runs = text.match(new RegExp(`.{1,${size}}`, "gu")).map((piece) => run(piece.replaceAll("&", "&amp;")));
      const [first, last] = [a % all.length, b % all.length].sort((x, y) => x - y);
      const quote = all.slice(first, last + 1).join(" ");
      const { highlights, paragraphs } = await returned(docx([paragraph(runs.join(""))]), quote);
      expect({ highlights, paragraphs }).toEqual({ highlights: [["claim", quote]], paragraphs: [text] });
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test("a plan or a caption with the same words is passed over, but an essay in a table or preformatted is marked", async () => {
  const plan = [table("Tea helps."), paragraph("Tea helps.", "Caption")];
  const { xml } = await returned(docx([paragraph(PROSE), ...plan, paragraph("Tea helps.")]), "Tea helps.");
  expect(xml).toContain(plan.join("").replaceAll("<w:rPr></w:rPr>", "<w:rPr/>"));
  for (const whole of [table(PROSE), paragraph(PROSE, "PreformattedText")])
    expect((await returned(docx([whole]), "few of them")).highlights).toEqual([["claim", "few of them"]]);
});

test("a paper is marked in its abstract, and a question about a text box stands beside the box", async () => {
  const headed = ["Abstract", "Methods", "Results"].flatMap((name) => [paragraph(name, "Heading1"), paragraph(PROSE)]);
  for (const wholeText of [false, true])
    expect((await returned(docx(headed), "few of them", { wholeText })).highlights).toEqual([["claim", "few of them"]]);
  const { comments } = await returned(docx([paragraph(run(PROSE) + box("Tea wins."))]), "Tea wins.");
  expect(comments).toMatchObject([{ quote: PROSE, text: expect.stringContaining("“Tea wins.”") }]);
});

test("a run keeps its own look, in the order of the schema, but not a blank background", async () => {
  const change = '<w:rPrChange w:id="7"><w:rPr/></w:rPrChange>';
  const pasted = `<w:b/><w:highlight w:val="white"/><w:u w:val="none"/><w:shd w:val="clear" w:fill="ffffff"/><w:lang w:val="en"/>${change}`;
  const own = '<w:highlight w:val="yellow"/><w:u w:val="thick"/>';
  const { xml } = await returned(docx([paragraph(run("Tea ", pasted) + run("helps.", own))]), "Tea helps.");
  expect(xml).toMatch(/<w:rPr><w:b\/><w:u w:val="single"[^>]*><w:shd [^>]*><w:lang [^>]*><w:rPrChange /);
  expect(xml).toContain(`<w:rPr>${own}<w:shd `);
  expect(xml).toContain('<w:commentRangeStart w:id="8"/>');
});

test("a file of LibreOffice's keeps its parts and its comments, and a second draft loses only argmine's marks", async () => {
  const { text } = await handedIn(SAVED);
  const [one, two] = text
    .split("\n\n")
    .slice(-2)
    .map((line) => line.slice(0, 25).trim());
  const first = await returned(SAVED, one);
  const [before, after] = [SAVED, first.bytes].map(partsOf);
  const changed = Object.keys(after).filter((name) => after[name] !== before[name]);
  expect(changed.filter((name) => !/document\.xml|styles|comments|Content_Types|^_rels/.test(name))).toEqual([]);
  expect(Object.keys(after)).toEqual(expect.arrayContaining(Object.keys(before)));
  expect(first.paragraphs).toEqual(opened(SAVED).paragraphs);
  const question = (quote) => expect.objectContaining({ author: "argmine", quote });
  expect(first.comments).toEqual([...opened(SAVED).comments, question(one)]);

  const second = await returned(first.bytes, two);
  expect(second).toMatchObject({ legend: first.legend, highlights: [["claim", two]] });
  expect(second.comments).toEqual([...opened(SAVED).comments, question(two)]);

  const teachers = withParts(first.bytes, {
    "word/comments.xml": after["word/comments.xml"].replace('w:author="argmine"', 'w:author="Teacher"'),
  });
  expect((await returned(teachers, two)).comments.slice(-2)).toMatchObject([
    { author: "Teacher", quote: one },
    { quote: two },
  ]);
});

test("an earlier question stays if somebody has replied to it", async () => {
  const { bytes } = await returned(docx([paragraph(PROSE)]), "Many people");
  const parts = partsOf(bytes);
  const relationships = "word/_rels/document.xml.rels";
  const answered = withParts(bytes, {
    "word/comments.xml": parts["word/comments.xml"].replace("<w:p>", '<w:p xmlns:w14="a" w14:paraId="1A">'),
    "word/replies.xml": '<w15:commentsEx xmlns:w15="b"><w15:commentEx w15:paraIdParent="1A"/></w15:commentsEx>',
    [relationships]: parts[relationships].replace(
      "</",
      '<Relationship Id="r" Type="c/commentsExtended" Target="replies.xml"/></',
    ),
  });
  expect((await returned(answered, "few")).comments.map(({ quote }) => quote)).toEqual(["Many people", "few"]);
});

const MACROS = '<Types><Override ContentType="application/vnd.ms-word.document.macroEnabled.main+xml"/></Types>';

test.each([
  ["is not there", undefined],
  ["has changed", docx([paragraph(PROSE), paragraph("One more point.")])],
  ["has changed", docx([paragraph(PROSE.replace(",", ";"))])],
  ["cannot be read", "PK"],
  ["macros", withParts(docx([paragraph(PROSE)]), { "[Content_Types].xml": MACROS })],
  ["text boxes", docx([paragraph(box(PROSE))])],
])("one line says why the file is plain: %s", async (cause, now) => {
  const source = join(scratch(now ? { "ann.docx": now } : {}), "ann.docx");
  const document = marked({ ...(await handedIn(docx([paragraph(PROSE)]))), meta: { source } }, [], "few of them");
  const { bytes, warnings } = await written("docx", [document]);
  expect(warnings).toEqual([expect.stringMatching(new RegExp(`ann.docx: .*${cause}.*plain`))]);
  expect(opened(bytes)).toMatchObject({ paragraphs: [PROSE], comments: [{ quote: "few of them" }] });
});

test("stored results never replace the original, even by force and from another folder", async () => {
  const document = await handedIn(SAVED);
  const { source } = document.meta;
  for (const one of [document, { ...document, meta: { source: "elsewhere/ann.docx" } }])
    for (const out of [source, join(source, "..")])
      await expect(writeDocuments([one], out, { format: "docx", force: true })).rejects.toThrow("handed in");
  const copy = scratch({ [`${document.id}.docx`]: SAVED });
  for (const one of [document, { ...document, meta: { source: "ann.odt" } }])
    await expect(writeDocuments([one], copy, { format: "docx", force: true })).rejects.toThrow("handed in");
  expect(readFileSync(source)).toEqual(SAVED);
});
