// From files to sources: which files belong together, and what reads them.
import { createReadStream } from "node:fs";
import { realpath } from "node:fs/promises";
import { basename, extname } from "node:path";
import { type ArgmineError, badInput } from "../errors.ts";
import { bratSource } from "../formats/brat/reader.ts";
import { headOf, isCdcp, isForeignAif, isMicrotext } from "../formats/graphs/shapes.ts";
import { extensionOf, formatByExtension, readInputFile } from "../formats/readers.ts";
import { look } from "../io/find-files.ts";
import type { Source } from "../io/reader.ts";

/** The file of the source `-`. */
export const STDIN = "/dev/stdin";

export function isAnn(file: string): boolean {
  return extensionOf(file) === ".ann";
}

/** Whether a file's extension is that of a format that is read. Its content may yet say otherwise. */
export function isReadable(file: string): boolean {
  return isAnn(file) || formatByExtension(file) !== undefined;
}

/** A file that describes a corpus and is no document of it. */
export function isPaperwork(path: string): boolean {
  return /^(?:(?:readme|licen[cs]e|copying|changelog)(?![a-z\d])|dev-essays\.txt$)|\.conf$/i.test(basename(path));
}

export function isDocument(path: string): boolean {
  return isReadable(path) && !isPaperwork(path);
}

/** The sources that these files make, in order. A file named twice, or both halves of a brat pair, make one. */
export async function sourcesOf(files: readonly string[]): Promise<Source[]> {
  const sources: Source[] = [];
  for (const file of files) sources.push(await sourceOf(file));
  return distinct(sources);
}

/** The first of those that read the same files, by whatever paths. */
export async function distinct(sources: readonly Source[]): Promise<Source[]> {
  const byFiles = new Map<string, Source>();
  for (const source of sources) {
    const files = await Promise.all(source.files.map((file) => realpath(file).catch(() => file)));
    const key = [source.split, ...files].join("\0");
    if (!byFiles.has(key)) byFiles.set(key, source);
  }
  return [...byFiles.values()];
}

async function sourceOf(path: string): Promise<Source> {
  if (path === "-") return sourceFrom("stdin", STDIN, () => process.stdin);
  if (isAnn(path)) {
    const text = await sibling(path, ".txt");
    if (text) return bratSource(text, path);
    return failedSource(textMissing(path), path);
  }
  const ann = /\.txt$/i.test(path) && (await sibling(path, ".ann"));
  if (ann) return bratSource(path, ann);
  const comment = await cdcpComment(path);
  if (comment) return comment;
  // The microtexts are published with each one's bare text beside its graph.
  const graph = /\.(?:txt|xml)$/i.test(path) && (await sibling(path, ".xml"));
  const bare = graph && (await sibling(path, ".txt"));
  if (graph && bare && isMicrotext(await headOf(graph)))
    return { ...sourceFrom(graph, graph, () => createReadStream(graph)), files: [graph, bare] };
  return (await aifPair(path)) ?? sourceFrom(path, path, () => createReadStream(path));
}

/** CDCP publishes each comment as a text and its annotations, with what two parsers made of the text beside them. */
async function cdcpComment(path: string): Promise<Source | undefined> {
  const stem = path.replace(/\.(?:ann\.json|txt(?:\.json|\.pipe)?)$/, "");
  const [annotations, text] = [`${stem}.ann.json`, `${stem}.txt`];
  if (stem === path || !isCdcp(await headOf(annotations))) return undefined;
  if (!(await look(text))) return failedSource(textMissing(annotations), annotations);
  return {
    path: annotations,
    files: [annotations, text],
    async *read(options) {
      yield await (await import("../formats/graphs/cdcp.ts")).readCdcp(text, annotations, options);
    },
  };
}

function textMissing(path: string): ArgmineError {
  return badInput(path, "its text is missing", "Put the .txt of the same name beside it.");
}

/** AIFdb publishes each map's source text in a `.txt` of the same name. */
async function aifPair(path: string): Promise<Source | undefined> {
  const text = /\.(?:txt|json)$/i.test(path) && (await sibling(path, ".txt"));
  const map = text && (await sibling(path, ".json"));
  if (!text || !map || !(await isForeignAif(map))) return undefined;
  return {
    path: map,
    files: [map, text],
    async *read(options) {
      yield* (await import("../formats/graphs/aif-reader.ts")).readAifPair(map, text, options);
    },
  };
}

function sourceFrom(path: string, file: string, open: () => AsyncIterable<Uint8Array>): Source {
  return { path, files: [file], read: (options) => readInputFile(path, open(), options) };
}

async function sibling(path: string, extension: string): Promise<string | undefined> {
  const stem = path.slice(0, -extname(path).length);
  for (const name of [stem + extension, stem + extension.toUpperCase()]) if (await look(name)) return name;
  return undefined;
}

function failedSource(error: ArgmineError, path: string): Source {
  return {
    path,
    files: [path],
    async *read() {
      yield error;
    },
  };
}
