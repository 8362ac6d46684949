import { basename, dirname, join } from "node:path";
import { type Chunks, checkWritable, writeAtomically } from "./atomic-file.ts";
import { claim } from "./claim.ts";
import { look } from "./find-files.ts";
import { Ledger } from "./ledger.ts";
import { type Place, placeAt } from "./place.ts";
import {
  type Extent,
  identities,
  levelsToInputs,
  type Protection,
  reasonToKeep,
  refusal,
  refuseInput,
  setAside,
  sparePath,
  wrongOut,
} from "./replacing.ts";

/** A file that has been checked and claimed, so that work may start. */
export interface OutputFile {
  /** A pipe or a device has none. */
  place?: Place;
  /** `extent` is asked after the last chunk. If the old file must stay by then, the new one is put beside it. */
  write(chunks: Chunks, extent?: () => Extent): Promise<void>;
  close(): Promise<void>;
}

export async function openFile(path: string, { inputs, force, fail }: Protection): Promise<OutputFile> {
  await refuseInput(path, await identities(inputs));
  const entry = await look(path);
  if (entry?.isDirectory()) throw wrongOut(path, "this is a folder", "Name a file.");
  if (entry && !entry.isFile()) {
    await checkWritable(path);
    return { write: (chunks) => writeAtomically(path, chunks), close: async () => {} };
  }
  const place = await placeAt(path, "file");
  const close = await claim(place);
  const [folder, name] = [dirname(place.real), basename(place.real)];
  const ledger = await Ledger.of(folder);
  const { inFolder } = (entry && ledger.originOf(name)) ?? {};
  const objection = async (extent?: Extent): Promise<string | undefined> => {
    if (force) return undefined;
    return inFolder && /\.(?:txt|ann)$/.test(name)
      ? "it is half of a brat pair"
      : reasonToKeep(place.real, ledger, extent);
  };
  const atFirst = await objection();
  if (atFirst) {
    await close();
    throw refusal(path, atFirst);
  }
  const inputsAbove = await levelsToInputs(folder, inputs);

  const write: OutputFile["write"] = (chunks, extent) =>
    writeAtomically(path, chunks, async (finished) => {
      const origin = { results: extent?.().results, inputsAbove };
      const reason = await objection(extent?.());
      if (!reason) return ledger.put(finished, place.real, { ...origin, inFolder });
      // The word goes before the whole ending, which may be such as `.aif.json`.
      const spare = await sparePath((word) => join(folder, name.replace(/^\.?[^.]*/, `$&-${word}`)));
      await ledger.put(finished, spare, origin);
      fail(setAside(path, reason, spare));
    });
  return { place, write, close };
}
