// An upload's way through the one run loop.

import { join, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createDocument, type Document, type Genre } from "../../document/document.ts";
import { ArgmineError } from "../../errors.ts";
import { isWordFile } from "../../formats/word/word-file.ts";
import { withoutFlags } from "../../present/advice.ts";
import { withDuplicatesFlagged } from "../../review/duplicates.ts";
import { placeOf, type Work } from "../../run/mine-in-order.ts";
import { type Mining, Run } from "../../run/run.ts";
import { ImportForm, type MinedFiles } from "../api.ts";
import type { Mine, OfferedModels } from "../models.ts";
import { wrongField } from "../refusal.ts";
import { checked } from "../request.ts";
import { Earlier } from "../workspace/arrivals.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Order, type Read, readUpload, spooled } from "./reader.ts";
import { firstLines, type Upload } from "./upload.ts";
import type { Manifest, UploadFolder } from "./upload-folder.ts";

const WAIT_WHEN_BUSY_MS = 50;
const MAX_IN_ONE_ANSWER = 500;

const Settings = ImportForm.omit({ file: true, expected: true }).strict();

/** How an upload is read and mined. */
export interface Plan {
  reading: Pick<Order, "wholeText" | "textColumn" | "genre">;
  mine: Mine;
  /** How many documents to have mined at once. With few, other requests need not wait long. */
  window: () => number;
}

type Files = Pick<Manifest, "files" | "unsaved">;

/** It refuses settings that are wrong. */
export async function planFor(settings: Manifest["settings"], models: OfferedModels): Promise<Plan> {
  const { model, wholeText, textColumn } = checked(Settings, settings);
  const reading = { wholeText: wholeText === "true", textColumn, genre: await models.genreOf(model) };
  return { reading, mine: models.minerNamed(model), window: () => models.workers + 1 };
}

/** Mines the documents that the upload has not saved yet. */
export async function mineInto(workspace: Workspace, upload: Upload, plan: Plan, signal: AbortSignal): Promise<void> {
  const { folder, manifest } = upload;
  const { documents, failures, warnings } = await read(folder, manifest, plan, signal);
  upload.failures = failures.map(({ message }) => message);
  upload.warnings = warnings;
  await workspace.replaceFailures([...(manifest.files ?? []), ...inputsOf(manifest)], failures);
  await upload.note({ documents });

  const earlier = new Earlier((await workspace.list()).cards);
  for (const [id] of upload.saved) earlier.match(id);
  const run = runInto(upload);
  const mining = miningBy(plan, signal, (document) => earlier.genreOf(document));
  // An uploaded JSON document may name any file as its source.
  const wordFiles = new Set(manifest.files?.filter(isWordFile));
  try {
    for await (const document of run.documents(spooled(folder.spool, upload.saved.length), mining)) {
      const source = document.meta.source?.replaceAll(sep, "/") ?? "";
      const original = wordFiles.has(source) ? join(folder.files, source) : undefined;
      const { stored, fate } = await workspace.add(document, earlier, original);
      if (fate === "kept") run.notices.add(placeOf(document), "already here with corrections, which were kept.");
      await folder.noteSaved([stored.document.id, fate]);
      upload.saved.push([stored.document.id, fate]);
    }
  } finally {
    run.finish();
  }
  // The first may have been merged into a study that was there.
  upload.firstRow = (await workspace.list()).standings.get(upload.saved.at(0)?.[0] ?? "")?.duplicateOf;
}

/** For a program that waits for its answer. */
export async function mineToAnswer(
  folder: UploadFolder,
  files: Files,
  plan: Plan,
  signal: AbortSignal,
): Promise<MinedFiles> {
  const { documents: counts, failures, warnings } = await read(folder, files, plan, signal);
  if (counts.reduce((sum, [, count]) => sum + count, 0) > MAX_IN_ONE_ANSWER) {
    const problem = `over the limit of ${MAX_IN_ONE_ANSWER} documents in one answer`;
    throw wrongField("file", { problem, fix: "Send the files to /api/imports." }, "too-large");
  }
  const lines = { failures: failures.map(({ message }) => message), warnings };
  const run = runInto(lines);
  const inputs = spooled(folder.spool);
  // The essays of a class may well share a title and a year.
  const outcomes = plan.reading.genre === "essay" ? inputs : withDuplicatesFlagged<ArgmineError>(inputs);
  const documents: Document[] = [];
  for await (const document of run.documents(outcomes, miningBy(plan, signal))) documents.push(document);
  run.finish();
  return { documents, failures: firstLines(lines.failures), warnings: firstLines(warnings) };
}

/** The document as a miner should be given it: without the graph that it has. */
export function unmined({ id, text, meta, flags, sections, headings }: Document, genre?: Genre): Document {
  return { ...createDocument(id, text, meta), flags, genre, sections, headings };
}

function runInto({ failures, warnings }: Pick<MinedFiles, "failures" | "warnings">): Run {
  return new Run({ onError: ({ message }) => failures.push(message), onWarning: (line) => warnings.push(line) });
}

async function read(folder: UploadFolder, files: Files, { reading }: Plan, signal: AbortSignal): Promise<Read> {
  const result = await readUpload(folder.files, { ...reading, inputs: inputsOf(files), spool: folder.spool }, signal);
  const failures = result.failures.map(({ file, message }) => ({ file, message: withoutFlags(message) }));
  return { ...result, failures: [...files.unsaved, ...failures], warnings: result.warnings.map(withoutFlags) };
}

/** The files and folders at the top. */
function inputsOf({ files = [] }: Files): string[] {
  return [...new Set(files.map((path) => path.split("/")[0]))];
}

function miningBy({ mine, window }: Plan, signal: AbortSignal, genreOf = ({ genre }: Document) => genre): Mining {
  async function minedOrCorrected(document: Document): Promise<Document> {
    // A corrected document, such as one downloaded from another workspace, is taken as it is.
    if (document.corrected) return document;
    for (;;) {
      try {
        return await mine(unmined(document, genreOf(document)), { signal });
      } catch (error) {
        if (!(error instanceof ArgmineError && error.code === "busy")) throw error;
        await sleep(WAIT_WHEN_BUSY_MS, undefined, { signal });
      }
    }
  }
  const work: Work = { window, mine: minedOrCorrected };
  return { start: async () => work, signal };
}
