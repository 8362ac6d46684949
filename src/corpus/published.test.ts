import { expect, test } from "vitest";
import { scratch } from "../../test/scratch.ts";
import { readCorpus } from "./corpus.ts";

async function read(path: string) {
  const lines: string[] = [];
  const fail = ({ message }) => lines.push(message);
  const documents = await readCorpus(path, { warn: (line) => lines.push(line), fail, purpose: "score" });
  return { documents, lines };
}

function comment(stem: string, changes = {}) {
  const annotation = {
    evidences: [[[2, 2], 1]],
    prop_labels: ["policy", "fact", "testimony"],
    prop_offsets: [
      [0, 12],
      [12, 23],
      [23, 30],
    ],
    reasons: [
      [[1, 2], 0],
      [[1, 1], 0],
    ],
    url: {},
    ...changes,
  };
  return {
    [`${stem}.txt`]: "Ban ☎ 📞 now. They lie. I know.",
    [`${stem}.ann.json`]: JSON.stringify(annotation),
    [`${stem}.txt.json`]: '{"sentences": []}',
    [`${stem}.txt.pipe`]: "Implicit|||",
  };
}

test("CDCP is read as it is published", async () => {
  const folder = scratch({
    "cdcp/README.txt": "About.",
    ...comment("cdcp/train/00001"),
    ...comment("cdcp/test/00002"),
  });
  const { documents, lines } = await read(`${folder}#test`);
  expect({ lines, ids: documents.map(({ id }) => id) }).toEqual({ lines: [], ids: ["00002"] });
  const [{ text, components, relations }] = documents;
  expect(components.map(({ start, end, type }) => `${type}: ${text.slice(start, end)}`)).toEqual([
    "policy: Ban ☎ 📞 now.",
    "fact: They lie.",
    "testimony: I know.",
  ]);
  expect(relations.map(({ from, type, to }) => `${from} ${type} ${to}`)).toEqual([
    "T2 reason T1",
    "T3 reason T1",
    "T3 evidence T2",
  ]);
  for (const path of ["cdcp#train", "cdcp/train", "cdcp/train/00001.txt", "cdcp/train/00001.ann.json"])
    expect(await read(`${folder}/${path}`)).toMatchObject({ lines: [], documents: [{ id: "00001", components }] });
});

test("a damaged comment of CDCP costs only itself", async () => {
  const { "e.txt": _, ...textless } = comment("e");
  const folder = scratch({
    ...comment("a"),
    ...comment("b", { prop_labels: ["fact"] }),
    ...comment("c", { reasons: [[[1, 7], 0]] }),
    ...comment("d", {
      prop_offsets: [
        [0, 12],
        [12, 23],
        [23, 99],
      ],
    }),
    ...textless,
    ...comment("f", { reasons: "none" }),
  });
  const { documents, lines } = await read(folder);
  expect(documents.map(({ id }) => id)).toEqual(["a"]);
  const faults = [
    /b\.ann.* 3 spans and 1 labels/,
    /c\.ann.* 1-7 to 0/,
    /d\.ann.* 23-99/,
    /e\.ann.* text is missing/,
    /f\.ann.*reasons/,
  ];
  expect(lines).toEqual(faults.map((fault) => expect.stringMatching(fault)));
});

test("the Feedback Prize is read as it is published, with its spans snapped to words", async () => {
  const folder = scratch({
    "train/0A1.txt": "Hello. Buses should be free,\n\nas fares keep pupils home. ",
    "test/0B2.txt": "An essay without labels.",
    "sample_submission.csv": "id,class,predictionstring\n0B2,,\n",
    "train.csv": [
      "id,discourse_id,discourse_start,discourse_end,discourse_text,discourse_type,discourse_type_num,predictionstring",
      '0A1,1.6e12,32.0,57.0,"fares keep\npupils home. ",Concluding Statement,Concluding Statement 1,6 7 8 9',
      '0A1,1.6e12,8.0,29.0,"Buses should be free,",Position,Position 1,1 2 3 4',
    ].join("\n"),
  });
  for (const path of [folder, `${folder}#train`, `${folder}#all`]) {
    const { documents, lines } = await read(path);
    expect({ path, lines, genres: documents.map(({ genre }) => genre) }).toEqual({
      path,
      lines: [],
      genres: ["essay"],
    });
    const [{ text, discourse }] = documents;
    expect(discourse.map(({ start, end, type }) => `${type}: ${text.slice(start, end)}`)).toEqual([
      "position: Buses should be free,",
      "concluding-statement: fares keep pupils home.",
    ]);
  }
  await expect(read(`${folder}#test`)).rejects.toThrow(/without labels.*test-essays/);
});
