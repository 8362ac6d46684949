import { ArgmineError } from "../errors.ts";
import { look } from "../io/find-files.ts";
import { Notices } from "../io/notices.ts";
import type { ReaderOptions, Source } from "../io/reader.ts";
import { readSources } from "../sources/read-sources.ts";
import { STDIN } from "../sources/sources.ts";

/** A pipe cannot. A file that is missing is reported by the run. */
export async function canReadTwice(sources: readonly Source[]): Promise<boolean> {
  for (const { files } of sources) if (files[0] === STDIN || (await look(files[0]))?.isFile() === false) return false;
  return true;
}

/** The ids that a run's documents will have. Failures and warnings are left for the run itself. */
export async function* idsIn(sources: readonly Source[], options: ReaderOptions): AsyncGenerator<string> {
  for await (const outcome of readSources(sources, { ...options, notices: new Notices() }))
    if (!(outcome instanceof ArgmineError)) yield outcome.id;
}
