import { createReadStream } from "node:fs";
import { realpath } from "node:fs/promises";
import { basename, extname } from "node:path";
import { ArgmineError, reason } from "../errors.ts";
import { bratSource } from "../formats/brat/reader.ts";
import { headOf, isForeignAif, isMicrotext } from "../formats/graphs/shapes.ts";
import { badInput, type Outcome, type Reading, type Source } from "../formats/reader.ts";
import { extensionOf, formatByExtension, readInput } from "../formats/readers.ts";
import { look } from "./folders.ts";
import { Ids } from "./ids.ts";

/** The file of the source `-`. */
export const STDIN = "/dev/stdin";

/** The name of the format that a file's extension stands for. Its content, or an `.ann` beside it, may yet say otherwise. */
export function formatOf(path: string): string | undefined {
  return extensionOf(path) === ".ann" ? "brat" : formatByExtension(path)?.name;
}

/** A file that describes a corpus and is no document of it. */
export function isPaperwork(path: string): boolean {
  return /^(?:(?:readme|licen[cs]e|copying|changelog)(?![a-z\d])|dev-essays\.txt$)|\.conf$/i.test(basename(path));
}

export function isDocument(path: string): boolean {
  return formatOf(path) !== undefined && !isPaperwork(path);
}

/** The sources that these files make, in order. A file named twice, or both halves of a brat pair, make one. */
export async function sourcesOf(files: readonly (string | Source)[]): Promise<Source[]> {
  const sources = new Map<string | Source, Source>();
  for (const file of files) {
    if (typeof file !== "string") {
      sources.set(file, file);
      continue;
    }
    const source = await sourceOf(file);
    const key = (await Promise.all(source.files.map((path) => realpath(path).catch(() => path)))).join("\0");
    if (!sources.has(key)) sources.set(key, source);
  }
  return [...sources.values()];
}

async function sourceOf(path: string): Promise<Source> {
  if (path === "-") return sourceFrom("stdin", STDIN, () => process.stdin);
  if (formatOf(path) === "brat") {
    const text = await sibling(path, ".txt");
    if (text) return bratSource(text, path);
    return failedSource(badInput(path, "its text is missing", "Put the .txt of the same name beside it."), path);
  }
  const ann = /\.txt$/i.test(path) && (await sibling(path, ".ann"));
  if (ann) return bratSource(path, ann);
  // The microtexts are published with each one's bare text beside its graph.
  const graph = /\.(?:txt|xml)$/i.test(path) && (await sibling(path, ".xml"));
  const bare = graph && (await sibling(path, ".txt"));
  if (graph && bare && isMicrotext(await headOf(graph)))
    return { ...sourceFrom(graph, graph, () => createReadStream(graph)), files: [graph, bare] };
  return (await aifPair(path)) ?? sourceFrom(path, path, () => createReadStream(path));
}

/** AIFdb publishes each map's source text in a `.txt` of the same name. */
async function aifPair(path: string): Promise<Source | undefined> {
  const text = /\.(?:txt|json)$/i.test(path) && (await sibling(path, ".txt"));
  const map = text && (await sibling(path, ".json"));
  if (!text || !map || !(await isForeignAif(map))) return undefined;
  return {
    path: map,
    files: [map, text],
    async *read(reading) {
      yield* (await import("../formats/graphs/aif-reader.ts")).readAifPair(map, text, reading);
    },
  };
}

function sourceFrom(path: string, file: string, open: () => AsyncIterable<Uint8Array>): Source {
  return { path, files: [file], read: (reading) => readInput(path, open(), reading) };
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

/** Each document of each source under an id of its own, or a failure in its place. One failure stops nothing else. */
export async function* readSources(sources: readonly Source[], reading: Reading): AsyncGenerator<Outcome> {
  const ids = new Ids();
  for (const source of sources) {
    let withoutAbstract = 0;
    let count = 0;
    try {
      for await (const outcome of source.read(reading)) {
        count++;
        if (outcome instanceof ArgmineError) {
          yield outcome;
          continue;
        }
        const id = ids.claim(outcome.id);
        // A PMID that is taken is a duplicate, which is flagged as one.
        if (id !== outcome.id && outcome.id !== outcome.meta.pmid)
          reading.notices.add(source.path, "the id is taken, or unfit for a file name, and was changed.");
        if (outcome.flags?.includes("no-abstract")) withoutAbstract++;
        yield { ...outcome, id };
      }
      if (count > 1 && withoutAbstract === count) {
        reading.notices.add(source.path, "no record has an abstract. Export again, with abstracts among the fields.");
      }
    } catch (error) {
      if (error instanceof ArgmineError && error.code === "write-failed") throw error;
      // A fault of our own in one file must not cost a long run its other files.
      const problem = `${source.path}: could not be read (${reason(error)})`;
      const fix = "Save it again or in another format, and report the fault.";
      yield error instanceof ArgmineError ? error : new ArgmineError("bad-input", { problem, fix, cause: error });
    }
  }
}
