import { ArgmineError } from "../../errors.ts";

/** Whether a document that was read from this file has an original on which its comments can be made. */
export function isWordFile(path: string | undefined): path is string {
  return path !== undefined && /\.doc[xm]?$/i.test(path);
}

export function severalInOneFile(): ArgmineError {
  const fix = "For a file each, give --format docx with a folder or a .zip file as --out.";
  return new ArgmineError("usage", { problem: "a Word file holds one document, and there are several", fix });
}
