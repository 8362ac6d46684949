import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ArgmineError, reason } from "../errors.ts";

const abandoned = new FinalizationRegistry(closeSync);

/**
 * Room on disk for what a long run would otherwise hold in memory. The file is made at the first write and has no name,
 * so it goes when this object does, or the process, however that ends.
 */
export class ScratchFile {
  #descriptor?: number;
  #end = 0;

  /** Gives the position of so many fresh bytes, which read as zeros. */
  reserve(length: number): number {
    this.#end += length;
    return this.#end - length;
  }

  write(position: number, bytes: Uint8Array): void {
    try {
      this.#descriptor ??= this.#open();
      for (let done = 0; done < bytes.length; )
        done += writeSync(this.#descriptor, bytes, done, bytes.length - done, position + done);
    } catch (cause) {
      const problem = `${tmpdir()}: a temporary file cannot be written (${reason(cause).split(",")[0]})`;
      const fix = "Make room there, or set TMPDIR to another folder.";
      throw new ArgmineError("write-failed", { problem, fix, value: tmpdir(), cause });
    }
  }

  read(position: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length).fill(0);
    if (this.#descriptor !== undefined) readSync(this.#descriptor, bytes, 0, length, position);
    return bytes;
  }

  #open(): number {
    const path = join(tmpdir(), `argmine-${randomUUID()}`);
    const descriptor = openSync(path, "wx+", 0o600);
    abandoned.register(this, descriptor);
    unlinkSync(path);
    return descriptor;
  }
}
