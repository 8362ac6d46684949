import { basename, dirname, relative, sep } from "node:path";
import { Ledger } from "./ledger.ts";
import type { Notices } from "./notices.ts";
import { placeAt } from "./place.ts";

/** How likely it is that whoever names a folder means a file in it. */
const MEANT = {
  /** Not an output, or one of a folder of outputs that is itself the folder named. */
  surely: 2,
  /** An output whose inputs lay elsewhere. */
  perhaps: 1,
  /** An output that was made from what is in this folder. */
  hardly: 0,
};

/**
 * The `files` under `folder`, without what argmine wrote there and without this run's `out`. Where outputs are the
 * only documents, they are what was meant, and stay.
 */
export async function withoutOutputs(
  folder: string,
  files: readonly string[],
  isDocument: (file: string) => boolean,
  { notices, out }: { notices: Notices; out?: string },
): Promise<string[]> {
  const { real } = await placeAt(folder, "folder");
  const ownOutput = out && relative(real, (await placeAt(out, "file")).real);
  const ledgers = new Map<string, Ledger>();
  const ranked: { file: string; rank: number }[] = [];
  for (const file of files) {
    const ledger = ledgers.get(dirname(file)) ?? (await Ledger.of(dirname(file)));
    ledgers.set(dirname(file), ledger);
    const origin = ledger.originOf(basename(file));
    const within = relative(folder, file);
    const depth = within.split(sep).length - 1;
    if (ownOutput && `${within}${sep}`.startsWith(`${ownOutput}${sep}`)) {
      if (!origin && depth > 0 && within !== ownOutput && isDocument(file))
        notices.add(file, "skipped, as it lies in the folder that this run writes.");
    } else if (origin && (origin.inputsAbove ?? Infinity) <= depth) ranked.push({ file, rank: MEANT.hardly });
    else ranked.push({ file, rank: !origin || (origin.inFolder && depth === 0) ? MEANT.surely : MEANT.perhaps });
  }
  const best = ranked.reduce((most, { file, rank }) => (isDocument(file) ? Math.max(most, rank) : most), MEANT.hardly);
  for (const { file, rank } of ranked) {
    if (rank < best && isDocument(file))
      notices.add(file, "skipped, as it is an output of argmine. Give its own path to read it.");
  }
  return ranked.filter(({ rank }) => rank >= best).map(({ file }) => file);
}
