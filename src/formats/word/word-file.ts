/** Whether a document that was read from this file has an original on which its comments can be made. */
export function isWordFile(path: string | undefined): path is string {
  return path !== undefined && /\.doc[xm]?$/i.test(path);
}
