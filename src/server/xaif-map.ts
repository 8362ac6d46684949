import { z } from "zod";

type Id = string | number;

const item = z.record(z.string(), z.unknown());
/** Python writes null for a list that a module did not fill. */
const list = z
  .array(item)
  .nullish()
  .transform((items) => items ?? []);
const Graph = z.looseObject({
  nodes: list,
  edges: list,
  locutions: list,
  participants: list,
  schemefulfillments: list,
  descriptorfulfillments: list,
});
const Drawing = z.looseObject({ nodes: z.array(item), edges: list });

/** In OVA's pixels. New nodes are laid in rows beneath the others. */
const GRID = { margin: 150, column: 260, row: 200, perRow: 6 };

/** Another program's xAIF, being added to. Ids are taken and given as strings, and written as that program writes them. */
export class XaifMap {
  readonly json: Record<string, unknown>;
  readonly #graph: z.infer<typeof Graph>;
  /** The OVA editor draws only what this lists. */
  readonly #drawing?: z.infer<typeof Drawing>;
  readonly #spellings: Map<string, unknown>;
  readonly #nodeId: () => Id;
  readonly #edgeId: () => Id;
  readonly #top: number;
  #drawn = 0;

  constructor(json: unknown) {
    const file = item.parse(json);
    const { AIF, aif, ...rest } = file;
    const isBare = AIF === undefined && aif === undefined && "nodes" in file;
    this.#graph = z.object({ AIF: Graph }).parse({ AIF: isBare ? file : (AIF ?? aif ?? {}) }).AIF;
    this.#drawing = Drawing.safeParse(file.OVA).data;
    this.json = { AIF: this.#graph, ...(!isBare && rest), ...(this.#drawing && { OVA: this.#drawing }) };
    const nodeIds = this.#graph.nodes.map(({ nodeID }) => nodeID);
    this.#spellings = new Map(nodeIds.map((id) => [String(id), id]));
    this.#nodeId = counterAfter(nodeIds, nodeIds[0]);
    const edgeIds = this.#graph.edges.map(({ edgeID }) => edgeID);
    this.#edgeId = counterAfter(edgeIds, edgeIds[0] ?? nodeIds[0]);
    this.#top = GRID.margin + (this.#drawing?.nodes ?? []).reduce((low, { y }) => Math.max(low, Number(y) || 0), 0);
  }

  /** `argmine` is what AIF has no place for. */
  addNode(type: string, text: string, argmine?: object): string {
    const nodeID = this.#nodeId();
    this.#spellings.set(String(nodeID), nodeID);
    this.#graph.nodes.push({ nodeID, text, type, argmine });
    const x = GRID.margin + (this.#drawn % GRID.perRow) * GRID.column;
    const y = this.#top + Math.floor(this.#drawn++ / GRID.perRow) * GRID.row;
    this.#drawing?.nodes.push({ nodeID, x, y, visible: true, timestamp: "" });
    return String(nodeID);
  }

  /** Other modules look up who said each locution. */
  addLocution(text: string): void {
    const { participants, locutions } = this.#graph;
    if (participants.length === 0) participants.push({ participantID: 0, firstname: "Default", surname: "Speaker" });
    locutions.push({ nodeID: this.#spellings.get(this.addNode("L", text)), personID: participants[0].participantID });
  }

  /** An edge from each node to the next. */
  addPath(...nodes: string[]): void {
    const ids = nodes.map((id) => this.#spellings.get(id));
    for (const [index, toID] of ids.slice(1).entries()) {
      this.#graph.edges.push({ edgeID: this.#edgeId(), fromID: ids[index], toID });
      this.#drawing?.edges.push({ fromID: ids[index], toID, visible: true });
    }
  }
}

/** Fresh ids in the manner of `like`: 7, "7", or OVA's "7_163907". Later modules count on from them, and need one manner. */
function counterAfter(taken: readonly unknown[], like: unknown): () => Id {
  const numbers = taken.map((id) => Number(/^\d{1,15}(?!\d)/.exec(String(id))?.[0] ?? -1));
  let last = numbers.reduce((most, number) => Math.max(most, number), -1);
  if (typeof like !== "string") return () => ++last;
  const suffix = /^\d+(_\w{1,40})$/.exec(like)?.[1] ?? "";
  return () => `${++last}${suffix}`;
}
