import { z } from "zod";

const weight = z.number().min(0);
/** A setting with a default is one that some stored models lack. */
const off = z.boolean().default(false);
const share = z.number().min(0).max(1).default(0);

/** The settings that say which layers the graph's head has. */
export const GRAPH_SWITCHES = ["cues", "rivals", "decoder", "path", "lstm", "trees", "places", "stanceWeight"];

export const OnePassSettings = z.object({
  window: z.int().min(16).describe("tokens that the encoder reads at once"),
  encoderLayers: z.int().min(0).default(0).describe("how many of the backbone's layers are used; 0 for all"),
  loraRank: z
    .int()
    .min(0)
    .default(0)
    .describe("rank of an adapter on the backbone, which is then frozen in int8; 0 fine-tunes the whole backbone"),
  frozenLayers: z.int().min(0).default(0).describe("how many of the encoder's lowest layers stay as they are, in int8"),
  rehearsal: share.describe(
    "share of the training texts on which a head that they do not teach rehearses its old answers; 0 drops such a head",
  ),
  standardise: off.describe("give each number of the encoder's vectors the same mean and spread, for the heads"),
  width: z.int().positive().multipleOf(4).describe("width of the span, edge and decoder vectors"),
  dropout: z.number().min(0).lt(1).describe("dropout rate, in the encoder and the heads"),
  cues: z.boolean().describe("give each edge the predicted types, the claims around it and the words its ends share"),
  /** Each edge sees its reverse, and the best in its row and column. Only a stored model or recipe can turn it off. */
  rivals: z.boolean().default(true),
  decoder: z.boolean().describe("train and use the decoder; without it the edges alone give the graph"),
  path: z.boolean().describe("the decoder writes the reasoning path before its answer"),
  lambda: z.number().min(0).max(1).describe("the answer's share of the decoder's loss; the path has the rest"),
  decoderWeight: weight.describe("weight of the decoder's loss"),
  tagWeight: weight.describe("weight of the segmenter's loss"),
  linkWeight: weight.describe("weight of a pair with the commonest relation, against 1 for an unrelated pair"),
  rareLinkWeight: weight.describe("weight of a pair with any other relation"),
  vote: weight.describe("added to an edge's probability for what the decoder's answer, or path, says of it"),
  noLinkWeight: z
    .number()
    .positive()
    .default(1)
    .describe("when mining, multiplies a pair's odds of no relation; above 1 gives fewer links"),
  markers: off.describe("give each component its whole discourse marker, and the token on each side"),
  lstm: off.describe("a BiLSTM reads the whole text, between the encoder and the graph's heads"),
  chain: off.describe("the segmenter gives each tag's probability given the tag before it"),
  trees: off.describe("choose types and links together, where a corpus's premises have one parent and the rest none"),
  /** Each span has its paragraph's place, and its own in the paragraph. Likewise. */
  places: z.boolean().default(true),
  stanceWeight: weight.default(0).describe("weight of the stances' loss; above 0, claims link to the major claim"),
  roleDraws: z.int().min(0).default(0).describe("how many texts with sentence roles an epoch draws; 0 for all"),
  objectionRepeats: z.int().min(1).default(1).describe("how many times an epoch has each essay with a counterclaim"),
  variation: share.describe(
    "share of the training texts whose paragraphs are run together; above 0, titles come and go too",
  ),
  omission: share.describe("share of the training texts that lose their thesis or a claim"),
  excerpts: share.describe("share of the training texts that are cut down to a few sentences around a link"),
});
export type OnePassSettings = z.infer<typeof OnePassSettings>;
