import { BLOCKED } from "../../nn/layers.ts";
import type { SaeSettings } from "./settings.ts";

// Section 3, argumentative attention.

/** `special` is [CLS] or [SEP]. */
export const TOKEN_TYPES = ["framing", "topic", "special"] as const;
export type TokenType = (typeof TOKEN_TYPES)[number];

export type Attention = "self" | "internal" | "external";

const SEES: Record<Attention, (query: TokenType, key: TokenType) => boolean> = {
  self: () => true,
  internal: (query, key) => query === "special" || key === query,
  external: (query, key) => query === "special" || (key !== "special" && key !== query),
};

/** The patterns under which each sentence is encoded. */
export function attentionsOf(settings: SaeSettings): Attention[] {
  const added = (["internal", "external"] as const).filter((one) => settings.variant === "sae" && settings[one]);
  return ["self", ...added];
}

/**
 * [length, length]: 0 where a query may see a key, else BLOCKED. A query with nothing to see, such as padding or a word
 * of a sentence without nouns, sees itself. Were its whole row blocked, the softmax would open all of it again.
 */
export function maskOf(attention: Attention, types: readonly TokenType[], length: number): Float32Array {
  const mask = new Float32Array(length * length).fill(BLOCKED);
  for (let query = 0; query < length; query++) {
    const row = mask.subarray(query * length, (query + 1) * length);
    if (query < types.length) {
      for (const [key, type] of types.entries()) if (SEES[attention](types[query], type)) row[key] = 0;
    }
    if (!row.includes(0)) row[query] = 0;
  }
  return mask;
}
