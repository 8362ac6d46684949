// Part of `npm run build`.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licences that ask to travel with a bundle: argmine's, and those of the packages among its files, given from `root`. */
export function licencesOf(root: string, files: readonly string[]): string {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const notices = [...folders, "."].sort().map((folder) => {
    const file = readdirSync(join(root, folder)).find((name) => /^licen[cs]e/i.test(name)) ?? "LICENSE";
    const name = folder === "." ? "argmine" : folder.replace(/^.*node_modules\//, "");
    return `${name}\n\n${readFileSync(join(root, folder, file), "utf8").trim()}`;
  });
  return notices.join("\n\n\n");
}
