import { z } from "zod";
import { GENRES } from "../document/document.ts";

export const MODEL_FORMAT = 1;

const sha256 = z.string().regex(/^[0-9a-f]{64}$/);
const names = z.array(z.string());
const scores = z.record(z.string(), z.number());
const curve = z.object({ slope: z.number(), shift: z.number() }).optional();
const curves = z.object({ components: curve, relations: curve, sentences: curve });

/** What a recipe says of its model, for the card. */
export const About = z.strictObject({
  /** The genre that it gives each document that it mines. */
  genre: z.enum(GENRES).exclude(["other"]).optional(),
  summary: z.string().optional(),
  limits: z.array(z.string()).default([]),
  /** The weights carry the terms of each of these. */
  corpora: z
    .array(z.strictObject({ name: z.string(), credit: z.string(), terms: z.string(), url: z.string().optional() }))
    .default([]),
});
export type About = z.infer<typeof About>;

export const Settings = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

/** `model.json`. A field that is added later must be optional, or default to what older models did. */
const Stored = z.object({
  format: z.literal(MODEL_FORMAT),
  name: z.string(),
  version: z.string(),
  method: z.string(),
  heads: names.optional(),
  labels: z.object({ types: names, relations: names, roles: names.default([]) }).catchall(names),
  profile: z.unknown(),
  /** It learned from English, so text in another language is flagged and not mined. */
  english: z.boolean().default(true),
  /** It learned with a caller's own rule for framing words, and cannot run without it. */
  ownFraming: z.boolean().optional(),
  backbone: z
    .object({
      name: z.string(),
      source: z.enum(["hub", "folder"]),
      /** The hub's commit that it is downloaded from. */
      commit: z
        .string()
        .regex(/^[0-9a-f]{40}$/)
        .optional(),
      sha256,
      config: z.unknown(),
    })
    .optional(),
  recipe: z.string(),
  seed: z.number(),
  settings: Settings,
  training: z.object({
    /** The trained model that this one went on from. */
    from: z.string().optional(),
    documents: z.number(),
    devDocuments: z.number(),
    /** Too few documents to set any aside, so dev was the training documents. */
    devIsLearned: z.boolean().optional(),
    /** The best on dev, whose weights these are. */
    epoch: z.number(),
  }),
  /** F1 by score, in the precision of training and, once the run has ended, in the one that is stored. */
  dev: z.object({ protocol: z.string(), fp32: scores.optional(), int8: scores.optional() }),
  /** Fitted on dev, for raw text and for given spans. What has no curve keeps the model's own probabilities. */
  calibration: z.object({ text: curves.optional(), spans: curves.optional() }).default({}),
  about: About,
  /** The SHA-256 of each of the folder's other files. An adapter's folder has no frozen weights: its backbone has them. */
  files: z.record(z.string(), sha256),
});

/** A model that lists no heads has those that it has labels for. */
export const ModelInfo = Stored.transform(({ heads, ...info }) => {
  const { types, roles } = info.labels;
  return { ...info, heads: heads ?? [types.length > 0 ? "graph" : [], roles.length > 0 ? "roles" : []].flat() };
});
export type ModelInfo = z.infer<typeof ModelInfo>;
