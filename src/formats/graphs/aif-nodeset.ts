// The three JSON forms of an argument map, brought to one: AIFdb's, xAIF (OVA 3 and oAMF) and that of OVA 2.
import { z } from "zod";
import { ArgmineError, badInput } from "../../errors.ts";

export interface AifNode {
  id: string;
  /** `I` a proposition, `L` a locution, `YA` what anchors one in the other; `RA`, `CA`, `MA` and `PA` relations. */
  type: string;
  text: string;
  sources: AifNode[];
  targets: AifNode[];
  /** Our own component or relation, if we wrote the node. */
  kept?: Record<string, unknown>;
}

export interface Nodeset {
  nodes: AifNode[];
  /** How many edges name a node that is not there. */
  dangling: number;
  /** The source text, which OVA keeps as HTML. */
  html: string;
  /** Our own documents without their graphs, if we wrote the file. */
  kept?: Record<string, unknown>[];
}

const SHAPE = "Give the JSON as AIFdb or OVA saved it.";

const id = z.union([z.string().min(1), z.number()]).transform(String);
const fields = z.record(z.string(), z.unknown());
const content = { type: z.string(), text: z.string().nullish(), argmine: fields.optional() };
const held = z.object({ txt: z.string().nullish() }).transform(({ txt }) => txt);

const AIFDB = z.object({
  nodes: z.array(z.object({ nodeID: id, ...content })),
  edges: z.array(z.object({ fromID: id, toID: id })).default([]),
});

const OVA_2 = z
  .object({
    nodes: z.array(z.object({ id, ...content })),
    edges: z.array(z.object({ from: z.object({ id }), to: z.object({ id }) })).default([]),
  })
  .transform(({ nodes, edges }) => ({
    nodes: nodes.map((node) => ({ ...node, nodeID: node.id })),
    edges: edges.map(({ from, to }) => ({ fromID: from.id, toID: to.id })),
  }));

const FILE = z.looseObject({
  text: z.union([z.string(), held]).nullish(),
  analysis: held.nullish(),
  argmine: z
    .object({ version: z.literal(1, "this release reads version 1 only"), documents: z.array(fields) })
    .optional(),
});

export function nodesetOf(path: string, json: unknown): Nodeset {
  const file = parsed(path, FILE, json);
  const inner = file.AIF ?? file.aif ?? file;
  const isOva2 = Array.isArray(file.nodes) && file.nodes[0]?.id !== undefined && file.nodes[0].nodeID === undefined;
  const graph = isOva2 ? parsed(path, OVA_2, inner) : parsed(path, AIFDB, inner);
  const nodes = new Map<string, AifNode>();
  for (const { nodeID: id, type, text, argmine: kept } of graph.nodes) {
    const node = { id, type: type.trim().toUpperCase(), text: text ?? "", sources: [], targets: [], kept };
    const twin = nodes.get(id) ?? node;
    if (twin.type !== node.type || twin.text !== node.text) {
      throw badInput(path, `two nodes have the id ${id}`, "Give each node its own id.");
    }
    nodes.set(id, twin);
  }
  let dangling = 0;
  for (const { fromID, toID } of new Map(graph.edges.map((edge) => [JSON.stringify(edge), edge])).values()) {
    const [from, to] = [nodes.get(fromID), nodes.get(toID)];
    if (from && to) {
      from.targets.push(to);
      to.sources.push(from);
    } else dangling++;
  }
  return {
    nodes: [...nodes.values()],
    dangling,
    html: file.text ?? file.analysis ?? "",
    kept: file.argmine?.documents,
  };
}

export function tooMany(path: string, limit: number, things: string): ArgmineError {
  const problem = `${path}: over the limit of ${limit.toLocaleString("en")} ${things} in one map`;
  return new ArgmineError("too-large", { problem, fix: "Save each text's map in a file of its own.", value: path });
}

function parsed<Schema extends z.ZodType>(path: string, schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw badInput(path, `not AIF (${[z.core.toDotPath(issue.path), issue.message].filter(Boolean).join(": ")})`, SHAPE);
}
