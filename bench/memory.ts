// The peak memory of the command and of each worker, in a run and in one ten times as long. The corpus's abstracts are
// repeated, each time as a study of its own. With --convert, an annotated corpus is written without a model, which shows
// the memory of reading and writing in seconds.
// Usage: npm run build && npx tsx bench/memory.ts CORPUS [--documents 3000] [--format jsonl]... [--convert]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Document } from "../src/document/document.ts";
import { writeDocuments } from "../src/run/documents.ts";
import { BIN, documentsIn, MACHINE, node } from "./side-by-side.ts";

const SAMPLE_MS = 250;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    documents: { type: "string", default: "3000" },
    format: { type: "string", multiple: true, default: ["jsonl"] },
    convert: { type: "boolean" },
  },
});
const corpus = await documentsIn(positionals[0]);
const folder = mkdtempSync(join(tmpdir(), "argmine-bench-"));
const [input, out] = [join(folder, "in.jsonl"), join(folder, "out")];

function* studies(count: number): Generator<Document> {
  for (let n = 0; n < count; n++) {
    const pmid = String(10_000_000 + n);
    const meta = { pmid, doi: `10.1000/${pmid}`, title: `A randomised trial of treatment ${n}`, year: 2020 };
    yield { ...corpus[n % corpus.length], id: pmid, meta, flags: undefined };
  }
}

/** The most resident memory that was seen, in MB: of the process, and of any one of its children. */
async function peaks(args: string[]): Promise<{ command: number; worker: number }> {
  const peak = { command: 0, worker: 0 };
  let timer: NodeJS.Timeout | undefined;
  const sample = (own: number): void => {
    for (const line of execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" }).split("\n")) {
      const [pid, parent, kibibytes] = line.trim().split(/ +/).map(Number);
      const whose = pid === own ? "command" : parent === own && "worker";
      if (whose) peak[whose] = Math.max(peak[whose], Math.round((kibibytes * 1024) / 1e6));
    }
  };
  await node(args, (pid) => {
    timer = setInterval(sample, SAMPLE_MS, pid);
  }).finally(() => clearInterval(timer));
  return peak;
}

console.log(MACHINE);
for (const count of [1, 10].map((times) => times * Number(flags.documents))) {
  await writeDocuments(studies(count), input);
  for (const format of flags.format) {
    const verb = flags.convert ? "convert" : "mine";
    const { command, worker } = await peaks([BIN, verb, input, "--format", format, "--out", `${out}.${format}`]);
    console.log(`${count} documents to ${format}: the command ${command} MB${worker ? `, a worker ${worker} MB` : ""}`);
  }
}
rmSync(folder, { recursive: true });
