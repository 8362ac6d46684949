import { parse } from "node:path";
import { DiskMap } from "./disk-map.ts";

/** Leaves room for a suffix and an extension within the 255 bytes that file systems allow a name. */
const MAX_ID_BYTES = 200;

/** What a file's documents are named after: its name without the extension, or a `.gz` after that. */
export function stemOf(path: string): string {
  return parse(path.replace(/\.gz$/i, "")).name;
}

/** Hands out the ids of one run: safe as file names on any system, and distinct even where case is ignored. */
export class Ids {
  /** For each id taken, the last suffix tried on it. */
  readonly #taken = new DiskMap<number>();

  claim(wanted: string): string {
    const stem = safeName(wanted);
    let suffix = this.#taken.get(keyOf(stem));
    let id = stem;
    if (suffix !== undefined) {
      do id = `${stem}-${++suffix}`;
      while (this.#taken.get(keyOf(id)) !== undefined);
      this.#taken.set(keyOf(stem), suffix);
    }
    this.#taken.set(keyOf(id), 1);
    return id;
  }
}

function keyOf(id: string): string {
  return id.normalize().toLowerCase();
}

function safeName(name: string): string {
  const whole = name.toWellFormed();
  const { read } = new TextEncoder().encodeInto(whole, new Uint8Array(MAX_ID_BYTES));
  const safe = whole.slice(0, read).replace(/[<>:"/\\|?*\p{Cc}]|^[. ]|[. ]$/gu, "_");
  // Windows keeps these names for devices, with any extension.
  return safe === "" || /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i.test(safe) ? `_${safe}` : safe;
}
