// What a user's `PATH#split` selects. A split is told by where files lie or, failing that, by what documents say.
import { SPLITS, type Split } from "../document/split.ts";
import { ArgmineError } from "../errors.ts";
import { look } from "../io/find-files.ts";

/** `all` is the whole corpus, asked for on purpose. */
const PARTS = [...SPLITS, "all"] as const;

export interface Selection {
  path: string;
  split?: Split | "all";
}

/** Takes `PATH#split` apart. A file or folder that really has such a name is left alone. */
export async function selectionOf(input: string): Promise<Selection> {
  const mark = input.lastIndexOf("#");
  const path = input.slice(0, mark);
  if (mark < 1 || (await look(input))) return { path: input };
  const split = PARTS.find((name) => name === input.slice(mark + 1).toLowerCase());
  if (split) return { path, split };
  if (!(await look(path))) return { path: input };
  throw wrongSplit(input, "no such split", "End the path with #train, #dev, #test or #all.");
}

export function wrongSplit(input: string, problem: string, fix: string): ArgmineError {
  return new ArgmineError("usage", { problem: `${input}: ${problem}`, fix, value: input });
}
