// What the routes take and give. routes.ts says which route uses which.
import { z } from "zod";
import { ELEMENT_TYPES, GENRES, MAX_TEXT_LENGTH } from "../document/document.ts";
import { Edit } from "../document/edit-schema.ts";
import { documentSchema } from "../document/schema.ts";

const count = z.int().nonnegative();
const names = z.array(z.string());
const text = z.string().max(MAX_TEXT_LENGTH);
const model = z
  .string()
  .optional()
  .describe("A name from /api/models. By default, the model of each document's genre.");
const revision = z.string().describe("Opaque. It changes whenever the document does.");

export const Labels = z.object({ types: names, relations: names, roles: names });
export type Labels = z.infer<typeof Labels>;

/** The body of every answer from 400 up. */
export const Refusal = z.object({
  error: z.object({
    code: z.string(),
    message: z.string().describe("One line for a person: the problem, then the next step."),
    field: z.string().optional().describe("The part of the request that is at fault."),
  }),
});
export type Refusal = z.infer<typeof Refusal>;

export const Health = z.object({ status: z.literal("ok"), version: z.string() });

export const Models = z.object({
  default: z.string().describe("The model for a request that names none, unless byGenre is true."),
  byGenre: z.boolean().describe("Whether such a request gets the model of each document's genre."),
  models: z.array(
    z.object({
      name: z.string(),
      version: z.string(),
      summary: z.string().optional(),
      essays: z.boolean().describe("Whether it is made for essays."),
      labels: Labels,
    }),
  ),
});
export type Models = z.infer<typeof Models>;

export const Formats = z.object({
  formats: z.array(
    z.object({
      name: z.string(),
      extension: z.string().describe("That of its download: .zip for a folder."),
      extensionForSeveral: z.string().describe("That of a download of more than one document."),
    }),
  ),
});
export type Formats = z.infer<typeof Formats>;

export const MineRequest = z.strictObject({ text, model });

export const PasteRequest = z.strictObject({ text, title: z.string().max(1000).optional(), model });
export type PasteRequest = z.infer<typeof PasteRequest>;

/** A line of the list. */
export const Summary = z.object({
  id: z.string(),
  revision,
  title: z.string().optional().describe("For a text that was pasted without one, its first words."),
  authors: names.optional(),
  year: z.int().optional(),
  source: z.string().optional(),
  sources: names.optional().describe("The files that held the study, if it came more than once."),
  model: z.string().optional(),
  genre: z.enum(GENRES).optional(),
  flags: names,
  corrected: z.boolean(),
  gist: z.string().describe("The start of the main conclusion, else of the text."),
  concluded: z.boolean().describe("Whether the gist is a conclusion."),
  claims: count,
  premises: count,
  attacks: count,
  unsupportedClaims: count,
  medianConfidence: z.number().optional().describe("Of its components and relations: the higher of two in the middle."),
  essay: z
    .object({
      heading: z.string().optional().describe("The lines above the essay, such as a name."),
      thesis: z.string().optional(),
      words: count,
      paragraphs: count,
      claims: count,
      reasons: count,
      objections: count,
      elements: z
        .partialRecord(z.enum(ELEMENT_TYPES), count)
        .optional()
        .describe("How many of each type that its model looks for, without the other side's evidence."),
      questions: names.describe("The kind of each."),
    })
    .optional()
    .describe("An essay's row of the class table."),
});
export type Summary = z.infer<typeof Summary>;

export const List = z.object({ documents: z.array(Summary) });
export type List = z.infer<typeof List>;

/** A document of the workspace. */
export const Entry = z.object({
  document: documentSchema,
  revision,
  edits: count.describe("How many edits can be undone."),
  corrections: count.describe("Those edits, and the corrections that it was uploaded with."),
  undone: count.describe("How many edits can be redone. A new edit makes it 0."),
  labels: Labels.describe("Those that an edit may use."),
  summary: Summary,
});
export type Entry = z.infer<typeof Entry>;

export const Words = z.object({ words: z.array(z.object({ start: count, end: count, framing: z.boolean() })) });
export type Words = z.infer<typeof Words>;

export const EditRequest = z.strictObject({ revision, edit: Edit });
export const UndoRequest = z.strictObject({ revision });

export const GenreRequest = z.strictObject({
  revision,
  genre: z.enum(GENRES),
  corrections: z
    .enum(["keep", "discard"])
    .optional()
    .describe("Needed if it has any. With keep, the graph stays as it is and is not mined again."),
});
export type GenreRequest = z.infer<typeof GenreRequest>;

/** A document that has corrections here, and was uploaded with others. */
export const Choice = z.object({
  id: z.string(),
  revision,
  title: z.string().optional(),
  here: count.describe("How many corrections it has in the workspace."),
  uploaded: count.describe("How many it has in the file."),
});
export type Choice = z.infer<typeof Choice>;

export const ChoiceRequest = z.strictObject({ revision, take: z.enum(["here", "uploaded"]) });
export type ChoiceRequest = z.infer<typeof ChoiceRequest>;

export const ImportForm = z.object({
  file: z.array(z.file()).describe("Repeated. A file's name may be its path within a folder."),
  model,
  wholeText: z.enum(["true", "false"]).optional(),
  textColumn: z.string().optional(),
  expected: z
    .string()
    .optional()
    .describe("Before the files: their names, one a line. It tells which a cut upload lost."),
});

/** The progress of one upload. */
export const Import = z.object({
  id: z.string(),
  state: z
    .enum(["waiting", "running", "done", "cancelled", "interrupted"])
    .describe("An interrupted one can be resumed."),
  files: count,
  total: count.optional().describe("How many documents the files hold, once all have been read."),
  done: count.describe("How many documents are in the workspace."),
  known: count.describe("How many of those were there already, and lost no corrections and brought none."),
  kept: count.describe("How many of those were there already with corrections, and were left as they are."),
  taken: count.describe("How many came with corrections, and were taken as they are."),
  offered: count.describe("How many came with corrections but have others here, so that they wait for a choice."),
  missing: count.describe("How many files of an interrupted upload did not arrive."),
  unread: names.describe("What the workspace still lacks of it, unless it is done or cancelled."),
  first: z.string().optional().describe("The id of the first document."),
  failures: names.describe("A line for each file or record that could not be read, mined or saved."),
  warnings: names,
});
export type Import = z.infer<typeof Import>;

export const MinedFiles = Import.pick({ failures: true, warnings: true }).extend({
  documents: z.array(documentSchema),
});
export type MinedFiles = z.infer<typeof MinedFiles>;

export const Imports = z.object({ imports: z.array(Import) });

export const DownloadRequest = z.strictObject({
  format: z.string().describe("A name from /api/formats."),
  ids: names.optional().describe("By default, every document."),
  corrected: z.boolean().optional().describe("Only the documents that have corrections."),
});
export type DownloadRequest = z.infer<typeof DownloadRequest>;

export const DownloadQuery = z.strictObject({
  format: DownloadRequest.shape.format,
  id: z.string().optional().describe("One document. By default, every one."),
  corrected: z.enum(["true", "false"]).optional().describe("Only the documents that have corrections."),
});

export const ListQuery = z.strictObject({
  q: z
    .string()
    .optional()
    .describe("Words, quoted phrases, stems with *, DOIs and PMIDs that a document must all have, in any letter case."),
});

/** Of the rows of the list. A workbook and a report give the same. */
export const Counts = z.object({
  read: count,
  mined: count,
  withoutAbstract: count,
  notEnglish: count,
  scanned: count,
  duplicates: count.describe("Second copies that keep a row, since they have corrections of their own."),
  merged: count.describe("Copies that have no row."),
  failed: count.describe("Files and records that could not be read, and documents that could not be mined."),
});
export type Counts = z.infer<typeof Counts>;

export const WorkspaceInfo = z.object({
  path: z.string(),
  documents: count,
  corrected: count,
  damaged: names.describe("A line for each stored file that cannot be read."),
  counts: Counts,
  failures: names.describe("A line for each of the first 500 that are counted as failed."),
  choices: z.array(Choice),
});
export type WorkspaceInfo = z.infer<typeof WorkspaceInfo>;

/** A pipeline sends only the file, so a model is named in the module's URL. */
export const OamfQuery = z.strictObject({ model });
export const OamfForm = z.strictObject({ file: z.file().describe("xAIF, or plain text.") });
