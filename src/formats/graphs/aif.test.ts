import { load } from "arguebuf";
import { describe, expect, test } from "vitest";
import { expectToSurviveMutations, readContent } from "../../../test/mutations.ts";
import { scratch } from "../../../test/scratch.ts";
import { AWKWARD, awkwardGraph, graph, written } from "../../../test/writing.ts";
import { readCorpus } from "../../corpus/corpus.ts";

const linksOf = ({ components, relations }) => {
  const quote = (id) => components.find((component) => component.id === id).text;
  return relations.map(({ from, type, to }) => [quote(from), type, quote(to)]);
};

describe.each(["aif", "xaif"])("writing %s", (format) => {
  test("arguebuf loads the same graph, with the documents apart", async () => {
    const documents = [awkwardGraph(), graph(["Ice wins.", "It is cold."], ["2 support 1"], { id: "ice" })];
    const { nodes, edges } = load[format](JSON.parse((await written(format, documents)).text));
    const ends = (side, id) => Object.values(edges).filter((edge) => edge[side] === id);
    const schemes = Object.values(nodes).filter(({ type }) => type === "scheme");
    const links = schemes.map(({ id, scheme }) => [
      ...ends("target", id).map(({ source }) => nodes[source].text),
      scheme.case,
      ...ends("source", id).map(({ target }) => nodes[target].text),
    ]);
    expect(links).toEqual(documents.flatMap(linksOf));
    expect([Object.keys(nodes).length, Object.keys(edges).length]).toEqual([11, 10]);
  });

  test("our reader gets back every document whole, with a user's labels", async () => {
    const own = graph(["Ice wins.", "It is cold."], ["2 contradicts 1 0.4"], { id: "ice", genre: "essay" });
    own.main = own.components[1].id;
    Object.assign(own.components[1], { type: "Caveat", confidence: 0.7, attributes: { Stance: "For" } });
    const documents = [awkwardGraph(), graph([], [], { id: "empty", flags: ["no-abstract"] }), own];
    const { text, warnings } = await written(format, documents);
    expect(warnings).toEqual([expect.stringMatching(/^ice: .*"contradicts".* CA/)]);
    expect(await readContent("a.json", text)).toEqual({ documents, errors: [], warnings: [] });
  });

  test.each([
    ["a text", (json) => json.replace('"text":"It is cold.","type":"I"', '"text":"it is cold","type":"I"'), "support"],
    ["a relation's kind", (json) => json.replace('"type":"RA"', '"type":"CA"'), "attack"],
  ])("when another program has changed %s, the map is believed", async (_, edit, type) => {
    const { text } = await written(format, [graph(["Ice wins.", "It is cold."], ["2 support 1"])]);
    const { documents, warnings } = await readContent("a.json", edit(text));
    expect(linksOf(documents[0])).toEqual([[expect.stringContaining("It is cold"), type, "Ice wins."]]);
    expect(warnings).toEqual([expect.stringMatching(/changed after/)]);
  });

  test("survives mutation", async () =>
    expectToSurviveMutations("a.json", (await written(format, [awkwardGraph()])).text));
});

test("xAIF has what OVA draws from, and keeps its places once OVA has saved it without our fields", async () => {
  const document = awkwardGraph();
  const { AIF, OVA, text } = JSON.parse((await written("xaif", [document])).text);
  expect(OVA.nodes.map(({ nodeID }) => nodeID)).toEqual(AIF.nodes.map(({ nodeID }) => nodeID));
  expect(new Set(OVA.nodes.map(({ x, y }) => `${x} ${y}`)).size).toBeGreaterThanOrEqual(7);
  expect(OVA.edges).toEqual(AIF.edges.map(({ fromID, toID }) => ({ fromID, toID, visible: true })));
  expect(text.replace(/<\/?span[^>]*>|<br>/g, "")).not.toMatch(/[<>]/);
  const saved = JSON.stringify({ AIF, text, OVA }, (key, value) => (key === "argmine" ? undefined : value));
  const [back] = (await readContent("a.json", saved)).documents;
  expect(back.components.map((component) => component.text)).toEqual(
    AWKWARD.map((quote) => quote.replaceAll("\r", "")),
  );
});

describe("reading other programs' maps", () => {
  /** Nodes as `[id, type, text]`, and edges as chains such as `"1>2>3"`. */
  const map = (nodes, chains) => ({
    nodes: nodes.map(([nodeID, type, text = type]) => ({ nodeID, type, text })),
    edges: chains.flatMap((chain) => {
      const ids = chain.split(">");
      return ids.slice(1).map((toID, index) => ({ fromID: ids[index], toID }));
    }),
    locutions: [],
  });
  const read = async (json) => {
    const { documents, ...rest } = await readContent("a.json", JSON.stringify(json));
    return { ...documents[0], ...rest, links: documents[0] && linksOf(documents[0]) };
  };

  const DIALOGUE = map(
    [
      [1, "L", "Ann : we should drink it"],
      [2, "YA", "Asserting"],
      [3, "I", "we should drink tea"],
      [4, "L", "Bo : It’s  calming"],
      [5, "YA", "Asserting"],
      [6, "I", "it's calming."],
      [7, "TA", "Default Transition"],
      [8, "YA", "Arguing"],
      [9, "RA", "Positive Consequences"],
      [10, "L", "Analyst: Bo : It’s calming"],
      [11, "YA", "Analysing"],
    ],
    ["1>2>3", "4>5>6", "1>7>4", "7>8>9", "6>9>3", "10>11>4"],
  );

  test("with no source text, the propositions are the text; linked premises, undercuts and rephrasings are kept", async () => {
    const nodes = [
      ["a", "I", "Tea helps."],
      ["b", "I", "Pain fell."],
      ["c", "I", "Pain matters."],
      ["d", "I", "Few took part."],
      ["e", "I", "Tea is of help."],
      ["r", "RA"],
      ["u", "CA"],
      ["m", "MA"],
    ];
    const { text, components, links, warnings } = await read(map(nodes, ["b>r>a", "c>r", "d>u>r", "e>m>a", "x>r"]));
    expect(text).toBe("Tea helps.\nPain fell.\nPain matters.\nFew took part.\nTea is of help.");
    expect(components.map(({ type }) => type)).toEqual(["claim", "premise", "premise", "premise", "claim"]);
    expect(links.map((link) => link.join(" "))).toEqual([
      "Pain fell. support Tea helps.",
      "Pain matters. support Tea helps.",
      "Few took part. attack Pain fell.",
      "Few took part. attack Pain matters.",
      "Tea is of help. rephrase Tea helps.",
    ]);
    expect(warnings.join()).toMatch(/no source text.*edges to nodes.*linked premises.*undercut/);
  });

  test("a dialogue's text is its locutions, and a reworded proposition stands at its locution", async () => {
    expect(await read(DIALOGUE)).toMatchObject({
      text: "Ann : we should drink it\nBo : It’s  calming",
      components: [
        { id: "3", text: "we should drink it", type: "claim", notes: ["we should drink tea"] },
        { id: "6", text: "It’s  calming", type: "premise" },
      ],
      relations: [{ from: "6", to: "3", type: "support", attributes: { Scheme: "Positive Consequences" } }],
      warnings: [],
    });
  });

  const HTML =
    '<div>It’s calming? Ann: <span class="highlighted" id="node1">drink it </span></div><div>Bo &amp; Cy: <span id="node4">It’s calming</span></div>';
  const ova2 = {
    nodes: DIALOGUE.nodes.map(({ nodeID, ...node }) => ({ id: nodeID, ...node })),
    edges: DIALOGUE.edges.map(({ fromID, toID }) => ({ from: { id: Number(fromID) }, to: { id: Number(toID) } })),
    participants: [],
    analysis: { txt: HTML },
  };

  test.each([{ text: HTML, AIF: DIALOGUE, OVA: {} }, { aif: DIALOGUE, text: { txt: HTML } }, ova2])(
    "OVA's highlights give the places",
    async (json) => {
      expect(await read(json)).toMatchObject({
        text: "It’s calming? Ann: drink it \nBo & Cy: It’s calming\n",
        components: [{ text: "drink it" }, { start: 38, text: "It’s calming" }],
        relations: [{ from: "6", to: "3" }],
      });
    },
  );

  test("a proposition is found as whole words and once, and an unstated one is added", async () => {
    const AIF = map(
      [
        [1, "I", "Yes"],
        [2, "I", "Yes"],
        [3, "I", "dose<max and age>60"],
        [4, "I", "Age matters."],
      ],
      [],
    );
    const { text, components, warnings } = await read({ AIF, text: "Yesterday, dose<max and age>60? Yes. Yes." });
    expect(text).toBe("Yesterday, dose<max and age>60? Yes. Yes.\nAge matters.");
    expect(components.map(({ id, start }) => `${id}@${start}`)).toEqual(["3@11", "1@32", "2@37", "4@42"]);
    expect(warnings).toEqual([expect.stringMatching(/added at its end/)]);
  });

  test("a folder of AIFdb's maps, each with its text beside it, is a corpus", async () => {
    const text = "Ann said: we should drink it. Bo: it's calming.";
    const folder = scratch({ "nodeset1.json": JSON.stringify(DIALOGUE), "nodeset1.txt": text });
    const documents = await readCorpus(folder, {
      purpose: "train",
      warn: expect.unreachable,
      fail: expect.unreachable,
    });
    expect(documents).toMatchObject([{ id: "nodeset1", text }]);
    expect(linksOf(documents[0])).toEqual([["it's calming.", "support", "we should drink it"]]);
  });

  test("our own JSON is not taken for a map, whatever fields it passes through", async () => {
    expect(await read({ ...graph(["Tea."]), nodes: [{ nodeID: 1 }] })).toMatchObject({ text: "Tea.", errors: [] });
  });

  test.each([
    [{ nodes: [{ nodeID: 1 }], locutions: [] }, /not AIF \(nodes\[0\]\.type/],
    [
      map(
        [
          [1, "I", "A"],
          [1, "I", "B"],
        ],
        [],
      ),
      /two nodes have the id 1/,
    ],
    [
      map(
        Array.from({ length: 5001 }, (_, id) => [id, "I"]),
        [],
      ),
      /limit of 5,000 propositions/,
    ],
  ])("a bad map gets one line", async (json, message) => {
    expect((await read(json)).errors).toEqual([expect.stringMatching(message)]);
  });

  test("survives mutation", () => expectToSurviveMutations("a.json", JSON.stringify({ AIF: DIALOGUE, text: HTML })));
});
