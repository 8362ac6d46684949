import { readdir } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { LITTER, look } from "./find-files.ts";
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

/**
 * Those of `paths` that a pattern such as `essays/*` has swept up with what they were made from. A shell leaves no trace of
 * the pattern, so the sign is that all the other documents of their folder are named too.
 */
export async function outputsSweptUp(
  paths: readonly string[],
  isDocument: (file: string) => boolean,
): Promise<Set<string>> {
  const whole = paths.map((path) => resolve(path));
  const named = new Set([...whole, ...whole.map(dirname)]);
  const swept = new Set<string>();
  for (const folder of paths.length > 1 ? new Set(whole.map(dirname)) : []) {
    for (const output of await outputsOfNamed(folder, named, isDocument)) swept.add(output);
  }
  return new Set(paths.filter((path) => swept.has(resolve(path))));
}

/** What argmine made from the documents in `folder` and wrote there, or nothing if any of those is not named. */
async function outputsOfNamed(
  folder: string,
  named: Set<string>,
  isDocument: (file: string) => boolean,
): Promise<string[]> {
  const ledger = await Ledger.of(folder);
  const outputs: { path: string; time: number }[] = [];
  let oldestInput = Infinity;
  for (const name of await namesIn(folder)) {
    const path = join(folder, name);
    const entry = await look(path);
    if (!entry) continue;
    if (entry.isDirectory() ? await isMadeFromAbove(path) : ledger.originOf(name)?.inputsAbove === 0)
      outputs.push({ path, time: entry.mtimeMs });
    else if (entry.isDirectory() || isDocument(path)) {
      if (!named.has(path)) return [];
      oldestInput = Math.min(oldestInput, entry.mtimeMs);
    }
  }
  // One that is older than all of them holds something else.
  return outputs.filter(({ time }) => time >= oldestInput).map(({ path }) => path);
}

async function isMadeFromAbove(folder: string): Promise<boolean> {
  const [names, ledger] = [await namesIn(folder), await Ledger.of(folder)];
  return names.length > 0 && names.every((name) => ledger.originOf(name)?.inputsAbove === 1);
}

async function namesIn(folder: string): Promise<string[]> {
  return (await readdir(folder).catch(() => [])).filter((name) => !LITTER.test(name));
}
