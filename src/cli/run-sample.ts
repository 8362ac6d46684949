import { Readable } from "node:stream";
import { groupByTopic, quotas, type Topic } from "../annotation/sample.ts";
import type { Document } from "../document/document.ts";
import { ArgmineError } from "../errors.ts";
import type { Reading, Source } from "../formats/reader.ts";
import { writerFor } from "../formats/writers.ts";
import { findSources } from "../io/find-inputs.ts";
import { Notices } from "../io/notices.ts";
import { openOutput } from "../io/output.ts";
import { PAGE_WIDTH } from "../present/wording.ts";
import { readRun } from "../run/documents.ts";
import { aligned } from "./columns.ts";
import { fail, printable, warn } from "./report.ts";
import { toStdout } from "./run-documents.ts";
import type { SampleFlags } from "./sample.ts";

const USUAL_TOPICS = 8;

/** What `argmine sample --json` prints. */
interface Sampling {
  schema: 1;
  seed: number;
  documents: number;
  topics: (Omit<Topic, "documents"> & { documents: number; chosen: string[] })[];
}

export async function runSample(inputs: string[], flags: SampleFlags): Promise<void> {
  const { format, out, size, only, seed, json, wholeText, textColumn } = flags;
  const path = out === "-" ? undefined : out;
  const isPiped = out === "-" || (out === undefined && format !== undefined);
  if (path === "") throw wrongCall("--out is empty", "Give it a path, or leave it out.");
  if (isPiped && json) throw wrongCall("--json and the documents cannot share the output", "Name a file with --out.");
  const writer = writerFor(format, path);
  const notices = new Notices();
  const sources = await findSources(inputs, { notices, fail });
  if (sources.length === 0) return;
  const writing = { width: PAGE_WIDTH, notices, inputs: sources.flatMap(({ files }) => files), fail };
  const output = path ? await openOutput(writer, path, writing) : isPiped && toStdout(writer, writing);

  const documents = await candidates(sources, { annotations: "none", wholeText, textColumn, notices });
  notices.flush(warn);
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
  if (output) await output(Readable.from(documents.filter((document) => chosen.has(document))));
  notices.flush(warn);

  const sampling: Sampling = {
    schema: 1,
    seed,
    documents: documents.length,
    topics: topics.map((topic, index) => ({
      ...topic,
      documents: topic.documents.length,
      chosen: drawn[index].map(({ id }) => id),
    })),
  };
  const report = json ? JSON.stringify(sampling, null, 2) : topicTable(sampling, !output);
  (isPiped ? process.stderr : process.stdout).write(`${report}\n`);
}

/** The documents that are worth an annotator's time: each has a text, and comes once. */
async function candidates(sources: readonly Source[], reading: Reading): Promise<Document[]> {
  const byText = new Map<string, Document>();
  for await (const outcome of readRun(sources, reading)) {
    if (outcome instanceof ArgmineError) fail(outcome);
    else if (outcome.text.trim() === "") reading.notices.add(outcome.id, "it has no text, so it is never chosen.");
    else if (outcome.flags?.includes("duplicate") || byText.has(outcome.text))
      reading.notices.add(outcome.id, "it repeats an earlier document, so it is never chosen.");
    else byText.set(outcome.text, outcome);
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
