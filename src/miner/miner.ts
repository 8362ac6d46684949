import { hasOnlyRoles } from "../document/annotations.ts";
import { createDocument, type Document, type Flag, type Genre, MAX_TEXT_LENGTH } from "../document/document.ts";
import { reasoningPaths } from "../document/graph.ts";
import { withMain } from "../document/main.ts";
import { ArgmineError, type Warn } from "../errors.ts";
import { classifierName } from "../genre/classifier.ts";
import { jointGenre } from "../genre/models.ts";
import { routeOf } from "../genre/route.ts";
import { assemble } from "../methods/assembly.ts";
import { isGraphPart, type Prediction } from "../methods/method.ts";
import { requireFramingUse } from "../methods/methods.ts";
import type { Given } from "../methods/stages.ts";
import { feedbackOn } from "../review/feedback.ts";
import type { Backbone } from "../store/backbone.ts";
import { DEFAULT_MODEL } from "../store/model-folder.ts";
import { jointName, membersOf } from "../store/model-sets.ts";
import { runtime, warnIfSlow } from "../tensor/runtime.ts";
import type { FramingRule } from "../text/framing.ts";
import { isEnglish } from "../text/language.ts";
import { layOut } from "../text/layout.ts";
import { structureOf } from "../text/structure.ts";
import { type LoadedModel, loadModel, refuseIdle } from "./models.ts";
import { bySection } from "./sections.ts";
import { withWholeQuotes } from "./whole-quotes.ts";

export interface MinerOptions {
  /**
   * A shipped model's name, or a folder that `argmine train` wrote. By default, each document is mined by the model of
   * its genre. Of several models, each gives the part of the graph that it was trained for, and `biomed` gives what none
   * of them does. A model of sentence roles, named alone, gives no graph.
   */
  model?: string | readonly string[];
  /** For an SAE model, in place of the rule that nouns are topic words and all others are framing. */
  framing?: FramingRule;
  /** Is told of what does not stop the work, such as having to run in WebAssembly. */
  onWarning?: Warn;
  /** Is told how far the download of an adapter's backbone has come, in bytes. */
  onProgress?: (progress: { kind: "download"; file: string; loaded: number; total?: number }) => void;
}

export interface MineOptions {
  /**
   * Take the places of the components from the input document, and find only their types and relations. Of a document
   * that has only labelled sentences, take their bounds, and find only their roles.
   */
  givenSpans?: boolean;
}

export interface Miner {
  /** A new document with the input's argument graph. It keeps an input document's `id`, `meta` and `text`. */
  mine(input: string | Document, options?: MineOptions): Promise<Document>;
}

/** What finds the graph of a document, and what the document then says of itself. */
interface Finder {
  predict(part: Document, given?: Given): Promise<Prediction>;
  genre?: Genre;
  model: NonNullable<Document["model"]>;
  isForEnglish: boolean;
}

export async function loadMiner(options: MinerOptions = {}): Promise<Miner> {
  // No shipped model takes a rule for framing words, which loading one says.
  const isNamed = [options.model ?? []].flat().length > 0 || options.framing;
  const named = isNamed ? await loadFinder(options) : undefined;
  const finderFor = named ? () => named : byGenre(options);
  return {
    async mine(input, { givenSpans = false } = {}) {
      const document = checked(input, givenSpans);
      return mineWith(await finderFor(document, givenSpans), document, givenSpans);
    },
  };
}

/** Loads each genre's model when the first document needs it. */
function byGenre(options: MinerOptions): (document: Document, givenSpans: boolean) => Promise<Finder> {
  const finders = new Map<string, Promise<Finder>>();
  return async (document, givenSpans) => {
    const { genre, model } = routeOf(document, givenSpans);
    if (!model) return { predict: sentencesOnly, genre, model: classifierName(), isForEnglish: true };
    const loading = finders.get(model) ?? loadFinder({ ...options, model });
    finders.set(model, loading);
    return loading.catch((error) => {
      finders.delete(model);
      throw error;
    });
  };
}

async function sentencesOnly({ text, headings: known }: Document): Promise<Prediction> {
  return { ...structureOf(layOut(text, known)), components: [], relations: [] };
}

async function loadFinder(options: MinerOptions): Promise<Finder> {
  const models = await loadModels(options);
  const infos = models.map(({ info }) => info);
  const predictors = models.map(({ predictor }) => predictor);
  const complete = predictors.some(({ parts }) => parts.includes("spans"));
  const hasNoGraph = predictors.every(({ parts }) => !parts.some(isGraphPart));
  const fallback = complete || hasNoGraph ? undefined : (await loadModel(DEFAULT_MODEL)).predictor;
  return {
    predict: (part, given = "text") => assemble(predictors, part, given, fallback),
    genre: jointGenre(infos),
    model: { ...jointName(infos), ...(hasNoGraph && { only: "roles" }) },
    isForEnglish: infos.some(({ english }) => english),
  };
}

async function mineWith(finder: Finder, document: Document, givenSpans: boolean): Promise<Document> {
  const { predict, genre, model, isForEnglish } = finder;
  const { id, text, meta, sections } = document;
  const flags = new Set<Flag>(document.flags?.filter((flag) => flag !== "not-english" && flag !== "failed"));
  if (!givenSpans && isForEnglish && !isEnglish(text)) flags.add("not-english");
  const isOfSentences = document.sentences && hasOnlyRoles(document);

  let graph: Prediction = { sentences: [], components: [], relations: [] };
  if (givenSpans) graph = await predict(document, isOfSentences ? "sentences" : "spans");
  // A sentence corpus may have lost the stops that would show its sentences.
  else if (model.only === "roles" && isOfSentences) graph = await predict(document, "sentences");
  else if (!flags.has("not-english"))
    graph = withWholeQuotes(text, await (sections ? bySection(document, sections, predict) : predict(document)));
  const paths = reasoningPaths(graph);
  const found: Document = {
    schema: 1,
    id,
    meta: meta ?? {},
    ...(flags.size > 0 && { flags: [...flags] }),
    ...(genre && { genre }),
    text,
    ...(sections && { sections }),
    ...graph,
    sentences: graph.sentences.map(rounded),
    components: graph.components.map((component) => ({ ...rounded(component), path: paths.get(component.id) })),
    relations: graph.relations.map(rounded),
    ...(graph.discourse && { discourse: graph.discourse.map(rounded) }),
    model: { ...model },
  };
  const mined = found.main ? found : withMain(found);
  return genre === "essay" ? { ...mined, feedback: feedbackOn(mined) } : mined;
}

/** The models that the options name, in order. */
export async function loadModels({
  model = [],
  framing,
  onWarning = () => {},
  onProgress,
}: MinerOptions): Promise<LoadedModel[]> {
  const named = membersOf([model].flat());
  const names = named.length > 0 ? named : [DEFAULT_MODEL];
  const loading = async (): Promise<LoadedModel[]> => {
    const models: LoadedModel[] = [];
    const backbones = new Map<string, Backbone>();
    for (const name of names)
      models.push(await loadModel(name, (loaded) => onProgress?.({ kind: "download", ...loaded }), framing, backbones));
    return models;
  };
  const [models] = await Promise.all([loading(), runtime()]);
  await warnIfSlow(onWarning);
  if (framing) requireFramingUse(models.map(({ info }) => info));
  refuseIdle(
    names,
    models.map(({ predictor }) => predictor),
  );
  return models;
}

function checked(input: string | Document, givenSpans: boolean): Document {
  const document = typeof input === "string" ? createDocument("text", input) : input;
  if (givenSpans && (typeof input === "string" || !document.components)) {
    const fix = "With givenSpans, pass a document that has components.";
    throw new ArgmineError("usage", { problem: "mine cannot use this input", fix, value: input });
  }
  const { id, meta, text, components } = document;
  const place = meta?.source ?? id;
  if (text.length > MAX_TEXT_LENGTH) {
    const problem = `${place}: the text has ${text.length} characters, and the limit is ${MAX_TEXT_LENGTH}`;
    throw new ArgmineError("too-large", { problem, fix: "Split it into shorter texts.", value: id });
  }
  const stray = givenSpans && components.find(({ start, end }) => !(start >= 0 && start < end && end <= text.length));
  if (stray) {
    const problem = `${place}: the span ${stray.start}-${stray.end} is not within the text`;
    throw new ArgmineError("bad-input", { problem, fix: "Give offsets in UTF-16 units.", value: stray });
  }
  return document;
}

function rounded<T extends { confidence?: number }>(item: T): T {
  return item.confidence === undefined ? item : { ...item, confidence: Math.round(item.confidence * 1000) / 1000 };
}
