import { createHash } from "node:crypto";
import { ScratchFile } from "./scratch-file.ts";

/** A slot holds a key's digest, then the position and the length of its value. A length of 0 marks an empty slot. */
const [DIGEST, POSITION, LENGTH] = [12, 6, 2];
const SLOT = DIGEST + POSITION + LENGTH;

/** How many slots are read at once. */
const RUN = 16;

interface Table {
  start: number;
  slots: number;
  used: number;
}

/**
 * A map for what must be remembered of every record of a run, whose memory does not grow: past its first entries, it
 * is hash tables on disk. A table that is half full is left as it is, and the next is four times as large.
 */
export class DiskMap<Value extends string | number> {
  readonly #inMemory: number;
  readonly #first = new Map<string, Value>();
  readonly #file = new ScratchFile();
  /** The newest first, so that a value that is set again hides the earlier one. */
  readonly #tables: Table[] = [];

  constructor(inMemory = 4096) {
    this.#inMemory = inMemory;
  }

  get(key: string): Value | undefined {
    if (this.#first.has(key) || this.#tables.length === 0) return this.#first.get(key);
    const digest = digestOf(key);
    for (const table of this.#tables) {
      const { slot } = this.#find(table, digest);
      const [position, length] = [slot.readUIntLE(DIGEST, POSITION), lengthIn(slot)];
      if (length > 0) return JSON.parse(this.#file.read(position, length).toString());
    }
    return undefined;
  }

  /** The value's JSON must be under 64 kB. */
  set(key: string, value: Value): void {
    if (this.#first.has(key) || this.#first.size < this.#inMemory) {
      this.#first.set(key, value);
      return;
    }
    const bytes = Buffer.from(JSON.stringify(value));
    const position = this.#file.reserve(bytes.length);
    this.#file.write(position, bytes);
    const [table, digest] = [this.#tableWithRoom(), digestOf(key)];
    const { slot, at } = this.#find(table, digest);
    if (lengthIn(slot) === 0) table.used++;
    digest.copy(slot);
    slot.writeUIntLE(position, DIGEST, POSITION);
    slot.writeUIntLE(bytes.length, DIGEST + POSITION, LENGTH);
    this.#file.write(at, slot);
  }

  #tableWithRoom(): Table {
    const newest = this.#tables.at(0);
    if (newest && 2 * newest.used < newest.slots) return newest;
    const slots = 4 * (newest?.slots ?? 4 * this.#inMemory);
    this.#tables.unshift({ start: this.#file.reserve(slots * SLOT), slots, used: 0 });
    return this.#tables[0];
  }

  /** The digest's slot, or the empty one where it belongs: linear probing. */
  #find({ start, slots }: Table, digest: Buffer): { slot: Buffer; at: number } {
    for (let index = digest.readUIntLE(0, 6) % slots; ; index %= slots) {
      const run = this.#file.read(start + index * SLOT, Math.min(RUN, slots - index) * SLOT);
      for (let offset = 0; offset < run.length; offset += SLOT, index++) {
        const slot = run.subarray(offset, offset + SLOT);
        if (lengthIn(slot) === 0 || digest.compare(slot, 0, DIGEST) === 0) return { slot, at: start + index * SLOT };
      }
    }
  }
}

function lengthIn(slot: Buffer): number {
  return slot.readUIntLE(DIGEST + POSITION, LENGTH);
}

function digestOf(key: string): Buffer {
  return createHash("sha256").update(key, "utf16le").digest().subarray(0, DIGEST);
}
