import { describe, expect, test } from "vitest";
import { scratch } from "../../test/scratch.ts";
import { readCorpus } from "./corpus.ts";

function pairs(...stems: string[]) {
  return Object.fromEntries(
    stems.flatMap((stem) => [
      [`${stem}.txt`, "Tea helps."],
      [`${stem}.ann`, "T1\tClaim 0 10\tTea helps.\n"],
    ]),
  );
}

async function read(path: string, purpose: "train" | "score" = "score") {
  const lines: string[] = [];
  const documents = await readCorpus(path, {
    warn: (message) => lines.push(message),
    fail: (error) => lines.push(error.message),
    purpose,
  });
  return { ids: documents.map(({ id }) => id), lines };
}

test("a folder is read in order at any depth, and a bad document costs only itself", async () => {
  const folder = scratch({
    ...pairs("b", "a/z", "c", "d", "e/B"),
    "c.ann": "T1\tClaim 2 9\tTea helps.",
    "d.ann": "",
    "orphan.ann": "",
    "README.txt": "About.",
    "lost1.txt": "Tea.",
    "lost2.txt": "Tea.",
    "._b.ann": "\0",
  });
  const { ids, lines } = await read(folder);
  expect(ids).toEqual(["z", "b", "d", "B-2"]);
  expect(lines).toEqual([
    expect.stringMatching(/c\.ann:1: T1 quotes/),
    expect.stringMatching(/orphan\.ann: its text is missing/),
    expect.stringMatching(/lost1\.txt and 1 more: no \.ann/),
    expect.stringMatching(/B\.txt: the id is taken/),
  ]);
});

test("either half of a pair, or JSON lines, is a corpus", async () => {
  const folder = scratch({ ...pairs("a", "no#test/b"), "run.jsonl": '{"id":"x","text":""}\n{"id":"y","text":""}\n' });
  expect((await read(`${folder}/a.ann`)).ids).toEqual(["a"]);
  expect((await read(`${folder}/a.txt`)).ids).toEqual(["a"]);
  expect((await read(`${folder}/no#test`)).ids).toEqual(["b"]);
  expect((await read(`${folder}/run.jsonl`)).ids).toEqual(["x", "y"]);
  await expect(read(`${folder}/run.jsonl`, "train")).rejects.toThrow(/no annotated document/);
});

test("a missing path, or one without annotations, is refused", async () => {
  const folder = scratch({ "a.txt": "Tea." });
  await expect(read(`${folder}/none`)).rejects.toMatchObject({ code: "not-found" });
  await expect(read(folder)).rejects.toThrow(/no annotated document/);
});

describe("splits", () => {
  const ESSAYS = pairs(...[1, 2, 3].map((number) => `brat-project-final/essay${number}`));
  const TABLE = '"ID";"SET"\r"essay1";"TRAIN"\r"essay2";"TEST"\r"essay3";"TRAIN"\r';

  test.each([
    ["as published", TABLE],
    ["with its columns swapped", 'SET\tID\n" TRAIN "\tessay1\nTEST\tessay2\nTRAIN\tessay3\n'],
    ["saved again", "\uFEFFThe split\r\n\r\nID,SET,\r\nessay1, train,\r\n,,\r\nessay2,Test,\r\nEssay3.ann,train,"],
  ])("by a table %s", async (_, table) => {
    const folder = scratch({ ...ESSAYS, "train-test-split.csv": table });
    expect(await read(`${folder}#train`, "train")).toEqual({ ids: ["essay1", "essay3"], lines: [] });
    expect((await read(`${folder}/brat-project-final#test`)).ids).toEqual(["essay2"]);
    await expect(read(`${folder}#dev`)).rejects.toThrow(/without a dev split.*dev-essays\.txt/);
  });

  test("a dev list takes its essays out of training", async () => {
    const folder = scratch({ ...ESSAYS, "train-test-split.csv": TABLE, "dev-essays.txt": "essay3\r\n" });
    expect((await read(`${folder}#train`)).ids).toEqual(["essay1"]);
    expect((await read(`${folder}#dev`)).ids).toEqual(["essay3"]);
  });

  test("by subfolders", async () => {
    const folder = scratch(pairs("train/x/a", "Dev/b", "test/c"));
    expect((await read(`${folder}#train`, "train")).ids).toEqual(["a"]);
    expect((await read(`${folder}/train`, "train")).ids).toEqual(["a"]);
    expect((await read(`${folder}#dev`)).ids).toEqual(["b"]);
    await expect(read(`${folder}#tst`)).rejects.toMatchObject({ code: "usage" });
    await expect(read(`${folder}/train#test`)).rejects.toMatchObject({ code: "usage" });
  });

  const json = (id: string, split?: string) =>
    `${JSON.stringify({ id, meta: { split }, text: "Tea.", components: [{ id: "C1", type: "claim", start: 0, end: 4 }] })}\n`;

  test.each([
    ["a table", { ...pairs("x/a", "x/b"), "train-test-split.csv": "a;TRAIN\nb;TEST" }, ""],
    [
      "a table beside it",
      { ...pairs("brat-project-final/a", "brat-project-final/b"), "train-test-split.csv": "a;TRAIN\nb;TEST" },
      "/brat-project-final/",
    ],
    ["a table further down", { ...pairs("v2/x/a", "v2/x/b"), "v2/train-test-split.csv": "a;TRAIN\nb;TEST" }, ""],
    ["subfolders", pairs("train/a", "test/b"), ""],
    ["subfolders further down", pairs("data/train/tea_train/a", "data/test/tea_test/b"), ""],
    ["subfolders with longer names", pairs("training_set/a", "tea_test/b"), ""],
    ["a list of held-out ids", { ...pairs("train/a", "train/b"), "test-essays.txt": "b\n" }, ""],
    ["such a list beside it", { ...pairs("train/a", "train/b"), "test-essays.txt": "b\n" }, "/train"],
    ["a list for each", { ...pairs("a", "b"), "splits/train_article_ids.txt": "a", "splits/test_ids.txt": "b" }, ""],
    ["files", { "bio/training.jsonl": json("a"), "bio/test-consensus.jsonl": json("b"), "all.jsonl": json("a") }, ""],
    ["its documents", { "all.jsonl": json("a", "train") + json("b", "test") }, "/all.jsonl"],
  ])("told by %s are pooled only on request", async (_, files, inside) => {
    const path = scratch(files) + inside;
    expect(await read(path)).toEqual({ ids: ["b"], lines: [expect.stringContaining("only its test split is scored")] });
    await expect(read(path, "train")).rejects.toThrow(/whole corpus.*#train/);
    expect(await read(`${path}#train`, "train")).toEqual({ ids: ["a"], lines: [] });
    expect((await read(`${path}#all`, "train")).ids.sort()).toEqual(["a", "b"]);
  });

  test("folders of topics are no splits, and folds are not pooled", async () => {
    expect((await read(scratch(pairs("strength_training/a", "test anxiety/b")), "train")).ids).toEqual(["a", "b"]);
    const folds = scratch(pairs("fold1/train/a", "fold1/test/b", "fold2/train/b", "fold2/test/a"));
    await expect(read(`${folds}#train`)).rejects.toThrow("several folds");
  });

  test("a test essay cannot be listed for dev", async () => {
    const folder = scratch({ ...ESSAYS, "train-test-split.csv": TABLE, "dev-essays.txt": "essay2" });
    await expect(read(`${folder}#dev`)).rejects.toThrow("dev-essays.txt:1: essay2 is in the test split");
  });
});

describe("other corpora of graphs", () => {
  async function graphOf(path: string) {
    const [{ id, components, relations }, ...rest] = await readCorpus(path, {
      warn: expect.fail,
      fail: ({ message }) => expect.fail(message),
      purpose: "train",
    });
    expect(rest).toEqual([]);
    return [
      id,
      ...components.map((one) => `${one.id} ${one.type} ${one.text}`),
      ...relations.map((one) => `${one.from} ${one.type} ${one.to}`),
    ];
  }

  test("SciARG", async () => {
    const table =
      'doc_id\tadu_pos\taty\tparent_pos\tafu\ttext\n9\t1\tresult\t2\tsupport\t"Pain" fell.\n9\t2\tconclusion\t0\tnone\tTea helps.\n';
    const folder = scratch({ "bio/test-consensus.tsv": table, "bio/test-all-annotators.tsv": table });
    expect(await graphOf(`${folder}#test`)).toEqual([
      "9",
      'T1 result "Pain" fell.',
      "T2 conclusion Tea helps.",
      "T1 support T2",
    ]);
  });

  test("a microtext, with an undercutter, a linked premise and a joint", async () => {
    const units = ["Tea stains,", "but we brush", "and brushing works.", "So tea", "is fine."];
    const edges =
      "s1 e1 a1 seg,s2 e2 a2 seg,s3 e3 a3 seg,s4 e4 j1 seg,s5 e5 j1 seg,s6 j1 a4 seg,c1 a1 a4 reb,c2 a2 c1 und,c3 a3 c2 add";
    const xml = [
      ...units.map((text, n) => `<edu id="e${n + 1}"><![CDATA[${text}]]></edu>`),
      ...edges
        .split(",")
        .map((edge) => edge.replace(/(\w+) (\w+) (\w+) (\w+)/, '<edge id="$1" src="$2" trg="$3" type="$4"/>')),
    ];
    const folder = scratch({
      "m.xml": `<?xml version='1.0'?>\n<arggraph id="m">${xml.join("")}</arggraph>`,
      "m.txt": units.join(" "),
    });
    expect(await graphOf(folder)).toEqual([
      ...[
        "m",
        "a1 premise Tea stains,",
        "a2 premise but we brush",
        "a3 premise and brushing works.",
        "a4 claim So tea is fine.",
      ],
      ...["a1 attack a4", "a2 attack a1", "a3 attack a1"],
    ]);
  });
});
