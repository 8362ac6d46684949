// Older checkpoints have no tokenizer.json, only the vocabulary that it is made from.

import { z } from "zod";
import { splitLines } from "../io/lines.ts";

/** A special token is stored as its text, or as an object around it. */
const token = (usual: string) =>
  z
    .union([z.string(), z.object({ content: z.string() }).transform(({ content }) => content)])
    .nullish()
    .transform((text) => text ?? usual);

/** What tokenizer_config.json may say to a BERT tokenizer, with the defaults of the transformers library. */
export const wordPieceSettings = z.object({
  do_lower_case: z.boolean().default(true),
  strip_accents: z.boolean().nullable().default(null),
  tokenize_chinese_chars: z.boolean().default(true),
  cls_token: token("[CLS]"),
  sep_token: token("[SEP]"),
  unk_token: token("[UNK]"),
  pad_token: token("[PAD]"),
  mask_token: token("[MASK]"),
});

/** The same for a BART or RoBERTa tokenizer. */
export const bytePairSettings = z.object({
  add_prefix_space: z.boolean().default(false),
  cls_token: token("<s>"),
  sep_token: token("</s>"),
  unk_token: token("<unk>"),
  pad_token: token("<pad>"),
  mask_token: token("<mask>"),
});

export const bytePairVocabulary = z.record(z.string(), z.int().nonnegative());

type Vocabulary = Record<string, number>;
type SpecialTokens = Record<`${"cls" | "sep" | "unk" | "pad" | "mask"}_token`, string>;

/** The tokenizer JSON for a vocab.txt, in which a token's id is the number of its line. */
export function wordPieceTokenizer(vocabText: string, settings: z.infer<typeof wordPieceSettings>): string {
  const lines = linesOf(vocabText.trimEnd());
  const vocab = Object.fromEntries(lines.map((line, id) => [line, id]));
  idOf(vocab, settings.unk_token);
  return JSON.stringify({
    version: "1.0",
    added_tokens: addedTokens(vocab, settings),
    normalizer: {
      type: "BertNormalizer",
      clean_text: true,
      handle_chinese_chars: settings.tokenize_chinese_chars,
      strip_accents: settings.strip_accents,
      lowercase: settings.do_lower_case,
    },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: { type: "BertProcessing", ...frame(vocab, settings) },
    decoder: { type: "WordPiece", prefix: "##", cleanup: true },
    model: {
      type: "WordPiece",
      unk_token: settings.unk_token,
      continuing_subword_prefix: "##",
      max_input_chars_per_word: 100,
      vocab,
    },
  });
}

/** The tokenizer JSON for a vocab.json and a merges.txt, which has one pair a line under a version line. */
export function bytePairTokenizer(
  vocab: Vocabulary,
  mergesText: string,
  settings: z.infer<typeof bytePairSettings>,
): string {
  const merges = linesOf(mergesText).filter((line) => line !== "" && !line.startsWith("#version"));
  const bytes = { add_prefix_space: settings.add_prefix_space, trim_offsets: true };
  return JSON.stringify({
    version: "1.0",
    added_tokens: addedTokens(vocab, settings),
    pre_tokenizer: { type: "ByteLevel", ...bytes },
    post_processor: { type: "RobertaProcessing", ...frame(vocab, settings), ...bytes },
    decoder: { type: "ByteLevel", ...bytes },
    model: { type: "BPE", vocab, merges },
  });
}

function linesOf(text: string): string[] {
  return splitLines(text).map((line) => line.trimEnd());
}

function frame(vocab: Vocabulary, { cls_token, sep_token }: SpecialTokens): Record<"cls" | "sep", [string, number]> {
  return { cls: [cls_token, idOf(vocab, cls_token)], sep: [sep_token, idOf(vocab, sep_token)] };
}

function addedTokens(vocab: Vocabulary, names: SpecialTokens): object[] {
  const flags = { special: true, single_word: false, lstrip: false, rstrip: false, normalized: false };
  return [names.cls_token, names.sep_token, names.unk_token, names.pad_token, names.mask_token]
    .filter((content) => Object.hasOwn(vocab, content))
    .map((content) => ({ id: vocab[content], content, ...flags }))
    .sort((a, b) => a.id - b.id);
}

function idOf(vocab: Vocabulary, content: string): number {
  if (!Object.hasOwn(vocab, content)) throw new Error(`the vocabulary lacks ${content}`);
  return vocab[content];
}
