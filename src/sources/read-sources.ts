// From sources to documents.
import type { Document } from "../document/document.ts";
import { ArgmineError, reason } from "../errors.ts";
import { Ids } from "../io/ids.ts";
import type { Reports } from "../io/notices.ts";
import type { Outcome, ReaderOptions, Source } from "../io/reader.ts";

/** Each document of each source under an id of its own, or a failure in its place. One failure stops nothing else. */
export async function* readSources(sources: readonly Source[], options: ReaderOptions): AsyncGenerator<Outcome> {
  const ids = new Ids();
  for (const source of sources) {
    let withoutAbstract = 0;
    let count = 0;
    try {
      for await (const outcome of source.read(options)) {
        count++;
        if (outcome instanceof ArgmineError) {
          yield outcome;
          continue;
        }
        const id = ids.claim(outcome.id);
        // A PMID that is taken is a duplicate, which is flagged as one.
        if (id !== outcome.id && outcome.id !== outcome.meta.pmid)
          options.notices.add(source.path, "the id is taken, or unfit for a file name, and was changed.");
        if (outcome.flags?.includes("no-abstract")) withoutAbstract++;
        yield { ...outcome, id };
      }
      if (count > 1 && withoutAbstract === count) {
        options.notices.add(source.path, "no record has an abstract. Export again, with abstracts among the fields.");
      }
    } catch (error) {
      if (error instanceof ArgmineError && error.code === "write-failed") throw error;
      // A fault of our own in one file must not cost a long run its other files.
      const problem = `${source.path}: could not be read (${reason(error)})`;
      const fix = "Save it again or in another format, and report the fault.";
      yield error instanceof ArgmineError ? error : new ArgmineError("bad-input", { problem, fix, cause: error });
    }
  }
}

/** Every document at once, with all its annotations. */
export async function readAll(sources: readonly Source[], { notices, fail }: Reports): Promise<Document[]> {
  const documents: Document[] = [];
  for await (const outcome of readSources(sources, { annotations: "all", notices })) {
    if (outcome instanceof ArgmineError) fail(outcome);
    else documents.push(outcome);
  }
  return documents;
}
