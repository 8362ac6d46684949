import { ScratchFile } from "./scratch-file.ts";

/** Up to this much text, in UTF-16 units, nothing goes to disk. */
const IN_MEMORY = 2 ** 20;

/** Keeps texts until they are wanted. In a browser's page, one that keeps them all in memory stands in for it. */
export class TextStore {
  readonly #file = new ScratchFile();
  #total = 0;

  /** Gives the way to get the text back. */
  put(text: string): () => string {
    this.#total += text.length;
    return this.#total <= IN_MEMORY ? () => text : this.#onDisk(Buffer.from(text));
  }

  #onDisk(bytes: Buffer): () => string {
    const [position, { length }] = [this.#file.reserve(bytes.length), bytes];
    this.#file.write(position, bytes);
    return () => this.#file.read(position, length).toString();
  }
}
