import { expect, test } from "vitest";
import { splitAuthors } from "./authors.ts";
import { withoutMarkup } from "./markup.ts";
import { recordDocument } from "./record.ts";

const documentOf = (raw) => recordDocument(raw, "in/export.ris.gz", 3);

test.each([
  ["BMI fell 2 kg/m<sup>2</sup> in <i>all</i> arms.", "BMI fell 2 kg/m² in all arms."],
  ["CO<inf>2</inf>, C<sub>max</sub>, 10<SUP>-3</SUP>, 5<sup>th</sup>", "CO₂, Cmax, 10⁻³, 5th"],
  ["Pain fell in 12<sup>3,4</sup> arms.", "Pain fell in 12[3,4] arms."],
  ["<jats:title>Results</jats:title>Pain fell.", "Results: Pain fell."],
  ["<h4>Abstract</h4><p>Tea.</p><h4><b>Results:</b></h4>\n<p class='x'>Pain fell.</p>", "Tea.\nResults: Pain fell."],
  ["&lt;p&gt;p &amp;lt; .05 &#x3B2; &beta;&lt;/p&gt;", "p < .05 β β"],
  ["  Tea \t was\u00A0tested.\r\n\r\n\r\n It helps.</em>", "Tea was tested.\n\nIt helps."],
])("markup: %s", (marked, text) => expect(withoutMarkup(marked)).toBe(text));

test.each(["Pain fell when dose<max and age>60.", "a<b and c>d", "R&D &not a reference; p<0.05"])(
  "prose is not markup: %s",
  (text) => expect(withoutMarkup(text)).toBe(text),
);

test("identifiers and the year are normalised, and the PMID is the id", () => {
  const raw = {
    doi: "https://doi.org/10.1000%2FTea(1).2.",
    pmid: "PMID: 123",
    year: "Jun2023",
    title: "A\n<i>cup</i>",
  };
  expect(documentOf({ ...raw, abstract: "Tea helps." })).toMatchObject({
    id: "123",
    meta: { doi: "10.1000/tea(1).2", pmid: "123", year: 2023, title: "A cup", source: "in/export.ris.gz" },
  });
  expect(documentOf({ pmid: "2019-65183-001", doi: "n/a", year: "12345" }).meta).toEqual({
    source: "in/export.ris.gz",
  });
});

test.each(["", " ", "[No abstract available]", "N/A", "NA", "<p>No abstract.</p>", "Abstract not available.", "-"])(
  "%j is no abstract",
  (abstract) => expect(documentOf({ abstract })).toMatchObject({ id: "export-3", text: "", flags: ["no-abstract"] }),
);

test("what a database writes for a picture, or for no author, is neither text nor a name", () => {
  const document = documentOf({ abstract: "[Figure: see text].", authors: ["[No author name available]"] });
  expect([document.text, document.meta.authors]).toEqual(["", undefined]);
});

test.each(["12345678", "12,345,678", "12 345 678", "12345678.0", "MEDLINE:12345678"])("the PMID %s", (pmid) => {
  expect(documentOf({ pmid }).id).toBe("12345678");
});

test("a repeated field loses no text, and repeats none", () => {
  const abstract = ["Tea was", "Tea was tested.", "No abstract available", "It helps.", "It helps."];
  expect(documentOf({ abstract }).text).toBe("Tea was tested.\nIt helps.");
  expect(documentOf({ abstract: "No abstract thought was needed." }).flags).toBeUndefined();
});

test("an abstract over the limit fails alone", () => {
  expect(documentOf({ abstract: "x".repeat(1_000_001) }).message).toMatch(/record 3: over the limit/);
});

test.each([
  ["Ng, A.; Roe, B. C.", ["Ng, A.", "Roe, B. C."]],
  ["Ng, A. and Roe, Bea", ["Ng, A.", "Roe, Bea"]],
  ["Ng A., van Roe B.C.", ["Ng A.", "van Roe B.C."]],
  ["Ng, A., Roe, B.-C., & Li, D.", ["Ng, A.", "Roe, B.-C.", "Li, D."]],
  ["Ann Ng, Bea Roe", ["Ann Ng", "Bea Roe"]],
  ["van Roe, Bea C.", ["van Roe, Bea C."]],
])("authors: %s", (list, names) => expect(splitAuthors(list)).toEqual(names));
