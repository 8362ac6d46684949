import type { Tokenizer } from "tokenizers";
import { z } from "zod";
import type { Span } from "../document/document.ts";
import { offsetsOf } from "../document/offsets.ts";
import { ArgmineError, reason } from "../errors.ts";
import { requireNative } from "../native-package.ts";
import { outOfMemory } from "../out-of-memory.ts";

/** With byte-level vocabularies, the pieces of one character share its span, and a lone space has an empty one. */
export interface Subword extends Span {
  id: number;
  /** Whether this is the first piece of a word or of a punctuation mark. */
  startsWord: boolean;
}

/** How a byte-level vocabulary writes a space. */
const SPACE = "Ġ";

/** The library takes 150 bytes for each character, so a long text goes to it in stretches of about this many, cut between words. */
const STRETCH = 10_000;

const pair = z.tuple([z.string(), z.int()]);
const fixedFrame = z.object({ cls: pair, sep: pair }).transform(({ cls, sep }) => [cls[1], sep[1]]);
const slot = z.object({ SpecialToken: z.object({ id: z.string() }) }).transform(({ SpecialToken }) => SpecialToken.id);
const templateFrame = z
  .object({
    single: z.tuple([slot, z.object({ Sequence: z.object({}) }), slot]),
    special_tokens: z.record(z.string(), z.object({ ids: z.tuple([z.int()]) })),
  })
  .transform(({ single, special_tokens }) => [single[0], single[2]].map((name) => special_tokens[name].ids[0]));
/** The ids that a post-processor puts before and after a text. */
const frameSchema = z.union([fixedFrame, templateFrame]);

const definitionSchema = z.looseObject({
  added_tokens: z.array(z.looseObject({ id: z.int(), content: z.string(), special: z.boolean() })).default([]),
  post_processor: z.looseObject({ processors: z.array(z.unknown()).optional() }).nullish(),
  model: z.looseObject({ vocab: z.unknown(), unk_token: z.string().nullish() }),
});
type Library = typeof import("tokenizers");
type Definition = z.infer<typeof definitionSchema>;

/** A backbone's tokenizer, for users' text: it adds nothing, cuts nothing, and says where each piece came from. */
export class Subwords {
  /** The id that the backbone expects before a text: `[CLS]` or `<s>`. */
  readonly opening: number;
  /** The id that it expects after a text: `[SEP]` or `</s>`. */
  readonly closing: number;
  readonly #tokenizer: Tokenizer;
  readonly #added: Map<string, number>;
  /** The library numbers added words by their order, so without the special tokens their ids may shift. */
  readonly #shifted: Map<number | null, number>;

  readonly #plainForms = new Map<number, number>();

  static from(tokenizerJson: string): Subwords {
    const library = requireNative<Library>("tokenizers");
    try {
      return new Subwords(definitionSchema.parse(JSON.parse(tokenizerJson)), library);
    } catch (error) {
      const why = error instanceof z.ZodError ? z.prettifyError(error) : reason(error);
      throw (
        outOfMemory(error) ??
        new ArgmineError("bad-model", {
          problem: `tokenizer.json is not a usable tokenizer (${why})`,
          fix: "Copy or download the model again.",
          cause: error,
        })
      );
    }
  }

  private constructor(definition: Definition, { Tokenizer }: Library) {
    const processors = definition.post_processor?.processors ?? [definition.post_processor];
    const frame = processors.map((processor) => frameSchema.safeParse(processor).data).find(Boolean);
    if (!frame) throw new Error("it does not put one token before a text and one after, as BERT's and BART's do");
    [this.opening, this.closing] = frame;
    const plain = forPlainText(definition);
    this.#tokenizer = Tokenizer.fromString(JSON.stringify(plain));
    // The library would notice only at the first unknown word.
    const unknown = definition.model.unk_token;
    if (unknown && this.#tokenizer.tokenToId(unknown) === null) throw new Error(`its vocabulary lacks ${unknown}`);
    this.#added = new Map(definition.added_tokens.map(({ content, id }) => [content, id]));
    this.#shifted = new Map(plain.added_tokens.map(({ content, id }) => [this.#tokenizer.tokenToId(content), id]));
  }

  async encode(text: string): Promise<Subword[]> {
    const parts: Subword[][] = [];
    for (let start = 0; start < text.length; ) {
      const gap = text.slice(start + STRETCH).search(/(?<=\S) [A-Za-z]/);
      const end = gap < 0 ? text.length : start + STRETCH + gap;
      parts.push(await this.#encodeStretch(text.slice(start, end), start));
      start = end;
    }
    return parts.flat();
  }

  async #encodeStretch(text: string, offset: number): Promise<Subword[]> {
    // A lone surrogate becomes U+FFFD, which is one unit too.
    const encoding = await this.#tokenizer.encode(text.toWellFormed(), null, { addSpecialTokens: false });
    const words = encoding.getWordIds();
    const places = encoding.getOffsets();
    const { toUtf16 } = offsetsOf(text);
    return encoding.getIds().map((id, i) => {
      const start = toUtf16(places[i][0]);
      let end = toUtf16(places[i][1]);
      // An accent that the tokenizer strips still belongs to the letter before it.
      const next = i + 1 < places.length ? toUtf16(places[i + 1][0]) : text.length;
      if (end < next) end += marksAt(text.slice(end, next));
      const startsWord = i === 0 || (words[i] !== words[i - 1] && marksAt(text.slice(start, start + 2)) === 0);
      return { id: this.#shifted.get(id) ?? id, start: offset + start, end: offset + end, startsWord };
    });
  }

  /** The id of one entry of the vocabulary, special or not. */
  id(token: string): number | undefined {
    return this.#added.get(token) ?? this.#tokenizer.tokenToId(token) ?? undefined;
  }

  /** In a byte-level vocabulary, one id for a piece with or without the space before it, in capitals or not. */
  plainForm(id: number): number {
    const known = this.#plainForms.get(id);
    if (known !== undefined) return known;
    const piece = this.#tokenizer.idToToken(id)?.replace(SPACE, "");
    // Only ASCII stands for itself there: any other letter is the sign for a byte.
    const small = piece?.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
    const forms = piece ? [`${SPACE}${small}`, `${small}`, `${SPACE}${piece}`] : [];
    const plain = forms.map((form) => this.id(form)).find((found) => found !== undefined) ?? id;
    this.#plainForms.set(id, plain);
    return plain;
  }
}

/** The same tokenizer without padding and truncation, and with no way to spell a special token. */
function forPlainText(definition: Definition): Definition {
  const { added_tokens: added, model } = definition;
  const special = new Set(added.filter((token) => token.special).map((token) => token.content));
  // A Unigram vocabulary, a list of [piece, score], would match them as pieces. It never meets a space.
  const vocab = Array.isArray(model.vocab)
    ? model.vocab.map(([piece, score]) => [special.has(piece) ? ` ${piece}` : piece, score])
    : model.vocab;
  return {
    ...definition,
    padding: null,
    truncation: null,
    added_tokens: added.filter((token) => !token.special),
    model: { ...model, vocab },
  };
}

/** The length of the combining marks that `text` starts with. */
function marksAt(text: string): number {
  return /^\p{M}+/u.exec(text)?.[0].length ?? 0;
}
