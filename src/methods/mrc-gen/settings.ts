import { z } from "zod";

/** Component classification; relation identification; relation classification; the last two at once. */
export const SUBTASKS = ["acc", "ari", "arc", "aric"] as const;
export type Subtask = (typeof SUBTASKS)[number];

export const MrcGenSettings = z.object({
  subtask: z
    .enum([...SUBTASKS, "all"])
    .describe("the question that is learned; `all` learns the corpus's subtasks in one model"),
  path: z.boolean().describe("write the reasoning path before the answer"),
  graph: z.enum(["none", "adjacency", "topological"]).describe("write the whole graph in place of the path"),
  twoDirections: z.boolean().describe("learn each list of components in text order and reversed"),
  warmStart: z.boolean().describe("start <AC_i> from the embedding of the number i"),
  lambda: z.number().min(0).max(1).describe("the answer's share of the loss; the path has the rest"),
  beams: z.int().min(1).max(64).describe("width of the beam search"),
  constrained: z.boolean().describe("decode only well-formed output; if false, invalid answers are counted"),
  unit: z
    .enum(["auto", "document", "paragraph"])
    .describe("the context of a query; `auto` is the paragraph if no link leaves one"),
  mergeClaims: z.boolean().describe("learn major claims as claims, as the paper does on AbstRCT"),
  maxLength: z.int().min(64).describe("tokens in an input; a longer text is read in several parts"),
  dropout: z.number().min(0).lt(1).describe("dropout rate"),
  loraRank: z.int().min(0).describe("rank of the adapter; 0 fine-tunes the whole backbone"),
  int8Backbone: z.boolean().describe("with an adapter, hold the frozen backbone in int8 during training too"),
});
export type MrcGenSettings = z.infer<typeof MrcGenSettings>;

/** What the method notes about its corpus. */
export const Profile = z.object({
  unit: z.enum(["document", "paragraph"]),
  subtasks: z.array(z.enum(SUBTASKS)).min(1),
});
export type Profile = z.infer<typeof Profile>;
