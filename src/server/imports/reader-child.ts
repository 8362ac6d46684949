// The program that reads an upload. It runs in the upload's folder, so that files are called what their owner calls them.
import { appendFileSync } from "node:fs";
import { ArgmineError } from "../../errors.ts";
import { misfitOf } from "../../genre/misfit.ts";
import { Notices } from "../../io/notices.ts";
import type { Source } from "../../io/reader.ts";
import { findSources } from "../../run/find-sources.ts";
import { readSources } from "../../sources/read-sources.ts";
import type { Note, Order } from "./reader.ts";

process.on("disconnect", () => process.exit());
// Ctrl-C reaches every process of the terminal, and it is for the server to say what follows.
process.on("SIGINT", () => {});
process.once("message", (order: Order) => read(order).then(() => process.disconnect()));

async function read({ inputs, spool, skip, ...options }: Order): Promise<void> {
  const notices = new Notices();
  const fail = ({ message, value }: ArgmineError): unknown =>
    skip === 0 && tell({ kind: "failure", message, input: String(value) });
  const sources = await findSources(inputs, { notices, fail });
  const announced = sources.map(
    (source, index): Source => ({
      ...source,
      async *read(reading) {
        await tell({ kind: "source", index, path: source.path });
        yield* source.read(reading);
      },
    }),
  );
  // Stored graphs are read too, since one that a person has corrected is not mined again.
  const reading = { ...options, annotations: "all" as const, notices };
  // Duplicates are not looked for here: that reads ahead, and a file that kills this process would take others with it.
  for await (const outcome of readSources(announced.slice(skip), reading)) {
    if (outcome instanceof ArgmineError) await tell({ kind: "failure", message: outcome.message });
    else {
      const misfit = options.genre && misfitOf(outcome, options.genre);
      if (misfit) notices.add(outcome.meta.source ?? outcome.id, misfit);
      appendFileSync(spool, `${JSON.stringify(outcome)}\n`);
      await tell({ kind: "document" });
    }
  }
  notices.flush((message) => tell({ kind: "warning", message }));
  await tell({ kind: "end" });
}

function tell(note: Note): Promise<unknown> {
  return new Promise((resolve) => process.send?.(note, undefined, undefined, resolve));
}
