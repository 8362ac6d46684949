import { createDocument, type Document } from "../src/document/document.ts";

/**
 * A document from text in which `[Type words]` marks a component. They are T1, T2 and so on, and a link is written
 * `"1 support 3"`.
 */
export function annotated(id: string, marked: string, links: string[] = []): Document {
  const document = createDocument(id, "", { source: `${id}.ann` });
  for (const [, plain, type, text] of marked.matchAll(/([^[]+)|\[(\S+) ([^\]]+)\]/g)) {
    const start = document.text.length;
    document.text += plain ?? text;
    const id = `T${document.components.length + 1}`;
    if (type) document.components.push({ id, start, end: start + text.length, text, type });
  }
  document.relations = links
    .map((link) => link.split(" "))
    .map(([from, type, to]) => ({ from: `T${from}`, to: `T${to}`, type }));
  return document;
}

/** The files of a brat folder. */
export function bratFiles(documents: Document[], folder = "corpus"): Record<string, string> {
  return Object.fromEntries(
    documents.flatMap(({ id, text, components, relations }) => {
      const lines = [
        ...components.map((one) => `${one.id}\t${one.type} ${one.start} ${one.end}\t${one.text}\n`),
        ...relations.map(({ from, to, type }, index) => `R${index + 1}\t${type} Arg1:${from} Arg2:${to}\n`),
      ];
      return [
        [`${folder}/${id}.txt`, text],
        [`${folder}/${id}.ann`, lines.join("")],
      ];
    }),
  );
}

/** Four very short abstracts, with a chain, an attack, a component with two parents and one with no link. */
export const TRIALS = [
  annotated("tea", "We tested tea. [premise Pain fell.] [premise Sleep was worse.] [claim Tea helps.]", [
    "1 support 3",
    "2 attack 3",
  ]),
  annotated("ice", "[premise Swelling was lower.] [claim Ice works.] So [claim we should use ice.]", [
    "1 support 2",
    "2 support 3",
  ]),
  annotated("rest", "Ten men took part. [premise None was hurt.] [claim Rest is safe.] [claim It is cheap.]", [
    "1 support 2",
    "1 support 3",
  ]),
  annotated("oil", "[claim Oil is of no use.] We ran a trial. [premise Scores did not differ.] [premise Two left.]", [
    "2 support 1",
  ]),
];
