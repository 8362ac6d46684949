import { groupByTopic, quotas, type Topic } from "../annotation/sample.ts";
import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import { writerFor } from "../formats/writers.ts";
import type { Notices } from "../io/notices.ts";
import { type Output, openOutput } from "../io/output.ts";
import { PAGE_WIDTH } from "../present/wording.ts";
import { readRun } from "../run/documents.ts";
import { findSources } from "../run/find-sources.ts";
import { Run } from "../run/run.ts";
import { aligned } from "./columns.ts";
import type { OutputFlags } from "./document-options.ts";
import { fail, printable, warn } from "./report.ts";
import { toStdout } from "./standard-output.ts";

export interface SampleFlags extends OutputFlags {
  size: number;
  topics?: number;
  only?: number[];
  seed: number;
  json?: boolean;
}

const USUAL_TOPICS = 8;

/** What `argmine sample --json` prints. */
interface Sampling {
  schema: 1;
  seed: number;
  documents: number;
  topics: (Omit<Topic, "documents"> & { documents: number; chosen: string[] })[];
}

export async function runSample(inputs: string[], flags: SampleFlags): Promise<void> {
  const { format, out, force, json, wholeText, textColumn } = flags;
  const path = out === "-" ? undefined : out;
  const isPiped = out === "-" || (out === undefined && format !== undefined);
  if (path === "") throw wrongCall("--out is empty", "Give it a path, or leave it out.");
  if (isPiped && json) throw wrongCall("--json and the documents cannot share the output", "Name a file with --out.");
  const writer = writerFor(format, path);
  const run = new Run({ onError: fail, onWarning: warn });
  const { notices, failures } = run;
  const sources = await findSources(inputs, { notices, fail: run.fail, out: path });
  if (sources.length === 0) return;
  const writing = { width: PAGE_WIDTH, notices, failures, inputs: sources.flatMap(({ files }) => files), force, fail };
  const output = path ? await openOutput(writer, path, writing) : isPiped ? toStdout(writer, writing) : undefined;
  try {
    const outcomes = readRun(sources, { annotations: "none", wholeText, textColumn, notices });
    const documents = await candidates(run.documents(outcomes), notices);
    notices.flush(warn);
    const sampling = await draw(documents, flags, output);
    run.finish();
    const report = json ? JSON.stringify(sampling, null, 2) : topicTable(sampling, !output);
    (isPiped ? process.stderr : process.stdout).write(`${report}\n`);
  } finally {
    await output?.close();
  }
}

/** Chooses among the documents, and writes those that it chose. */
async function draw(documents: readonly Document[], flags: SampleFlags, output?: Output): Promise<Sampling> {
  const { size, only, seed } = flags;
  const { topics: count = Math.max(1, Math.min(USUAL_TOPICS, Math.floor(documents.length / 5))) } = flags;
  if (documents.length === 0)
    throw new ArgmineError("bad-input", { problem: "no document has a text", fix: "Export again, with abstracts." });
  if (count > documents.length)
    throw wrongCall(`${count} topics are more than the ${documents.length} documents`, "Ask for fewer with --topics.");
  if (only?.some((number) => number > count))
    throw wrongCall(`--only names a topic past the last, which is ${count}`, "Use the --topics of the earlier run.");

  const topics = groupByTopic(documents, count, seed);
  const sizes = topics.map((topic) => (only && !only.includes(topic.number) ? 0 : topic.documents.length));
  const drawn = quotas(sizes, size).map((quota, index) => topics[index].documents.slice(0, quota));
  const chosen = new Set(drawn.flat());
  if (chosen.size < size) warn(`There are only ${chosen.size} documents to choose from, so all are chosen.`);
  await output?.write(documents.filter((document) => chosen.has(document)));
  return {
    schema: 1,
    seed,
    documents: documents.length,
    topics: topics.map((topic, index) => ({
      ...topic,
      documents: topic.documents.length,
      chosen: drawn[index].map(({ id }) => id),
    })),
  };
}

/** The documents that are worth an annotator's time: each has a text, and comes once. */
async function candidates(documents: AsyncIterable<Document>, notices: Notices): Promise<Document[]> {
  const byText = new Map<string, Document>();
  for await (const document of documents) {
    if (document.text.trim() === "") notices.add(document.id, "it has no text, so it is never chosen.");
    else if (document.flags?.includes("duplicate") || byText.has(document.text))
      notices.add(document.id, "it repeats an earlier document, so it is never chosen.");
    else byText.set(document.text, document);
  }
  return [...byText.values()];
}

function topicTable({ documents, seed, topics }: Sampling, withIds: boolean): string {
  const rows = topics.map((topic) => [topic.number, topic.documents, topic.chosen.length].map(String));
  const [header, ...lines] = aligned([["topic", "documents", "chosen"], ...rows]);
  const used = topics.filter(({ chosen }) => chosen.length > 0);
  return [
    `Chosen: ${used.flatMap(({ chosen }) => chosen).length} of ${documents} documents, with seed ${seed}`,
    "",
    `${header}   words`,
    ...lines.map((line, index) => `${line}   ${topics[index].words.join(" ")}`),
    ...(withIds ? ["", ...used.map(({ number, chosen }) => printable(`Topic ${number}: ${chosen.join(", ")}`))] : []),
  ].join("\n");
}

function wrongCall(problem: string, fix: string): ArgmineError {
  return new ArgmineError("usage", { problem, fix });
}
