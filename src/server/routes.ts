// Every route of the server. The OpenAPI description is made from this table.
import { z } from "zod";
import { documentSchema } from "../document/schema.ts";
import * as api from "./api.ts";

export interface Route {
  summary: string;
  query?: z.ZodObject;
  json?: z.ZodType;
  form?: z.ZodType;
  /** The status of success, and its body: JSON of a schema, a media type, or none. */
  gives: [status: number, body?: z.ZodType | string];
  /** Another answer of success. */
  orGives?: Route["gives"];
  /** Besides 401 and 403, which any route may give. */
  refusals?: (400 | 404 | 409 | 413 | 503)[];
}

const anyObject = z.record(z.string(), z.unknown());
const download: Route = {
  summary: "Documents of the workspace as a file, with their corrections",
  gives: [200, "application/octet-stream"],
  refusals: [400, 404, 413, 503],
};

export const ROUTES: Record<string, Route> = {
  "GET /": { summary: "The page", gives: [200, "text/html"] },
  "GET /api/health": { summary: "Whether the server answers", gives: [200, api.Health] },
  "GET /api/openapi.json": { summary: "This description", gives: [200, anyObject] },
  "GET /api/models": { summary: "The models that a request may name", gives: [200, api.Models] },
  "GET /api/formats": { summary: "The formats of a download", gives: [200, api.Formats] },
  "POST /api/mine": {
    summary: "Mine a text, and store nothing",
    json: api.MineRequest,
    gives: [200, documentSchema],
    refusals: [400, 413, 503],
  },
  "POST /api/mine/files": {
    summary: "Mine the documents in some files, and store nothing",
    form: api.ImportForm,
    gives: [200, api.MinedFiles],
    refusals: [400, 413, 503],
  },
  "POST /api/imports": {
    summary: "Upload files, to be mined into the workspace. Poll the import for its progress",
    form: api.ImportForm,
    gives: [202, api.Import],
    refusals: [400, 413, 503],
  },
  "GET /api/imports": {
    summary: "The latest imports and all that were interrupted, oldest first",
    gives: [200, api.Imports],
  },
  "GET /api/imports/{id}": { summary: "An import's progress", gives: [200, api.Import], refusals: [404] },
  "DELETE /api/imports/{id}": {
    summary: "Stop an import, or give up one that was interrupted. What it has mined stays",
    gives: [200, api.Import],
    refusals: [404],
  },
  "POST /api/imports/{id}/resume": {
    summary: "Go on with an import that was interrupted",
    gives: [202, api.Import],
    refusals: [400, 404, 503],
  },
  "POST /api/documents": {
    summary:
      "Mine a text into the workspace. If it is there already with corrections, they stay. 202: the text is an export, and is imported as a file would be",
    json: api.PasteRequest,
    gives: [200, api.Entry],
    orGives: [202, api.Import],
    refusals: [400, 413, 503],
  },
  "GET /api/documents": {
    summary: "The workspace's documents, each study once, in the order in which they came",
    query: api.ListQuery,
    gives: [200, api.List],
    refusals: [400],
  },
  "GET /api/documents/{id}": { summary: "One document", gives: [200, api.Entry], refusals: [404] },
  "DELETE /api/documents/{id}": {
    summary: "Delete a document, its corrections and the copies merged into it",
    gives: [204],
    refusals: [404],
  },
  "GET /api/documents/{id}/words": {
    summary: "The framing and topic words of a document's sentences",
    gives: [200, api.Words],
    refusals: [404],
  },
  "POST /api/documents/{id}/edits": {
    summary: "Make a correction and save it. 409: the document has changed since that revision, so get it again",
    json: api.EditRequest,
    gives: [200, api.Entry],
    refusals: [400, 404, 409, 413],
  },
  "POST /api/documents/{id}/undo": {
    summary: "Take the last correction back",
    json: api.UndoRequest,
    gives: [200, api.Entry],
    refusals: [400, 404, 409, 413],
  },
  "POST /api/documents/{id}/redo": {
    summary: "Make the correction again that was last taken back",
    json: api.UndoRequest,
    gives: [200, api.Entry],
    refusals: [400, 404, 409, 413],
  },
  "POST /api/documents/{id}/genre": {
    summary: "Change a document's genre, and mine it again with that genre's model",
    json: api.GenreRequest,
    gives: [200, api.Entry],
    refusals: [400, 404, 409, 413, 503],
  },
  "POST /api/documents/{id}/choice": {
    summary: "Choose between a document's corrections and those of an uploaded copy",
    json: api.ChoiceRequest,
    gives: [200, api.Entry],
    refusals: [400, 404, 409, 413],
  },
  "GET /api/download": { ...download, query: api.DownloadQuery },
  "POST /api/download": { ...download, json: api.DownloadRequest },
  "GET /api/workspace": {
    summary: "Where documents are stored, their counts, what failed, and what waits for a choice",
    gives: [200, api.WorkspaceInfo],
  },
  "DELETE /api/workspace/failures": { summary: "Forget the files and records that could not be read", gives: [204] },
  "DELETE /api/workspace": { summary: "Stop all imports, and delete every document and correction", gives: [204] },
  "GET /oamf": { summary: "What the oAMF module does", gives: [200, "text/plain"] },
  "POST /oamf": {
    summary: "The oAMF module: add propositions, inferences and conflicts to an xAIF map",
    query: api.OamfQuery,
    form: api.OamfForm,
    gives: [200, anyObject],
    refusals: [400, 413, 503],
  },
};

/** The methods that some route has for a path. */
export function methodsOf(path: string): string[] {
  const routes = Object.keys(ROUTES).map((route) => route.split(" "));
  const general = path.replace(/^(\/api\/(?:documents|imports)\/)[^/]+/, "$1{id}");
  return routes.flatMap(([method, pattern]) => (pattern === general ? method : []));
}
