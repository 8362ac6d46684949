import { z } from "zod";

export const SaeSettings = z.object({
  variant: z
    .enum(["sae", "p-sae", "se", "bert", "bilstm"])
    .describe("the model: sae, p-sae (embedded token types), se (BERT and a BiLSTM), bert or bilstm"),
  internal: z.boolean().describe("in the variant sae, also encode with attention between tokens of one type"),
  external: z.boolean().describe("in the variant sae, also encode with attention between tokens of different types"),
  position: z
    .union([z.boolean(), z.literal("auto")])
    .describe("use the sentence's place in its text: true, false, or auto for sae and p-sae alone, as in the paper"),
  hidden: z.int().positive().describe("width of each direction of the BiLSTM, and of the MLP"),
  lstmLayers: z.int().positive().describe("layers of the BiLSTM"),
  frozenLayers: z.int().min(0).describe("the encoder's lowest layers that do not learn, and so can run in int8"),
  maxLength: z.int().min(3).describe("tokens of a sentence that are read, [CLS] and [SEP] among them"),
  dropout: z.number().min(0).lt(1).describe("dropout rate, in the encoder, the BiLSTM and the MLP"),
});
export type SaeSettings = z.infer<typeof SaeSettings>;

/** Whether the variant tells framing tokens from topic tokens. */
export function isTyped({ variant }: SaeSettings): boolean {
  return variant === "sae" || variant === "p-sae";
}

export function usesPosition(settings: SaeSettings): boolean {
  return settings.position === "auto" ? isTyped(settings) : settings.position;
}
