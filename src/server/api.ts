// What the routes take and give. routes.ts says which route uses which.
import { z } from "zod";
import { GENRES, MAX_TEXT_LENGTH } from "../document/document.ts";
import { Edit } from "../document/edit-schema.ts";
import { documentSchema } from "../document/schema.ts";

const count = z.int().nonnegative();
const names = z.array(z.string());
const text = z.string().max(MAX_TEXT_LENGTH);
const model = z.string().optional().describe("A name from /api/models. The first is the default.");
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
  default: z.string(),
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
    z.object({ name: z.string(), extension: z.string().describe("That of its download: .zip for a folder.") }),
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
  undone: count.describe("How many edits can be redone. A new edit makes it 0."),
  labels: Labels.describe("Those that an edit may use."),
  summary: Summary,
});
export type Entry = z.infer<typeof Entry>;

export const Words = z.object({ words: z.array(z.object({ start: count, end: count, framing: z.boolean() })) });
export type Words = z.infer<typeof Words>;

export const EditRequest = z.strictObject({ revision, edit: Edit });
export const UndoRequest = z.strictObject({ revision });

export const ImportForm = z.object({
  file: z.array(z.file()).describe("Repeated. A file's name may be its path within a folder."),
  model,
  wholeText: z.enum(["true", "false"]).optional(),
  textColumn: z.string().optional(),
});

/** The progress of one upload. */
export const Import = z.object({
  id: z.string(),
  state: z.enum(["waiting", "running", "done", "cancelled"]),
  files: count,
  total: count.optional().describe("How many documents the files hold, once all have been read."),
  done: count.describe("How many documents are in the workspace."),
  kept: count.describe("How many of those were there already with corrections, and were left as they are."),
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
  q: z.string().optional().describe("Words that must all be in the id, title, authors or text, in any letter case."),
});

export const WorkspaceInfo = z.object({
  path: z.string(),
  documents: count,
  corrected: count,
  damaged: names.describe("A line for each stored file that cannot be read."),
});
export type WorkspaceInfo = z.infer<typeof WorkspaceInfo>;

/** A pipeline sends only the file, so a model is named in the module's URL. */
export const OamfQuery = z.strictObject({ model });
export const OamfForm = z.strictObject({ file: z.file().describe("xAIF, or plain text.") });
