export const SPLITS = ["train", "dev", "test"] as const;
export type Split = (typeof SPLITS)[number];

const SPELLINGS: Record<Split, RegExp> = {
  train: /^train(?:ing)?$/i,
  dev: /^(?:dev|development|val|valid|validation)$/i,
  test: /^test(?:ing)?$/i,
};

export function splitNamed(word: string): Split | undefined {
  return SPLITS.find((split) => SPELLINGS[split].test(word.trim()));
}
