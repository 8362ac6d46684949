import { TextStore } from "./text-store.ts";

/** How much JSON goes into the store at a time, in UTF-16 units. */
const BLOCK = 2 ** 16;

/** A list whose items are made afresh at each reading, so that it holds none of them. */
export class Series<Item> implements Iterable<Item> {
  readonly #items: () => Iterable<Item>;
  readonly #count?: () => number;
  #counted?: number;

  constructor(items: () => Iterable<Item>, count?: () => number) {
    this.#items = items;
    this.#count = count;
  }

  [Symbol.iterator](): Iterator<Item> {
    return this.#items()[Symbol.iterator]();
  }

  /** Where it is not known, it costs one reading. */
  get length(): number {
    if (this.#count) return this.#count();
    if (this.#counted === undefined) {
      let count = 0;
      for (const _ of this) count++;
      this.#counted = count;
    }
    return this.#counted;
  }

  map<Other>(of: (item: Item) => Other): Series<Other> {
    return this.flatMap(
      (item) => [of(item)],
      () => this.length,
    );
  }

  filter(isKept: (item: Item) => boolean, count?: () => number): Series<Item> {
    return this.flatMap((item) => (isKept(item) ? [item] : []), count);
  }

  flatMap<Other>(of: (item: Item) => Iterable<Other>, count?: () => number): Series<Other> {
    const source = this;
    return new Series(function* () {
      if (count?.() === 0) return;
      for (const item of source) yield* of(item);
    }, count);
  }

  slice(start: number, end: number): Series<Item> {
    const source = this;
    function* items(): Generator<Item> {
      let index = 0;
      for (const item of source) {
        if (index >= start) yield item;
        if (++index >= end) return;
      }
    }
    return new Series(items, () => Math.min(end, this.length) - start);
  }
}

/** What a format must gather from a whole run before it can write, kept on disk as JSON. */
export class Spool<Item> extends Series<Item> {
  readonly #store = new TextStore();
  readonly #blocks: (() => string)[] = [];
  #open = "";
  #pushed = 0;

  constructor() {
    super(
      () => this.#read(),
      () => this.#pushed,
    );
  }

  push(item: Item): void {
    this.#open += `${this.#open && ","}${JSON.stringify(item)}`;
    this.#pushed++;
    if (this.#open.length < BLOCK) return;
    this.#blocks.push(this.#store.put(this.#open));
    this.#open = "";
  }

  *#read(): Generator<Item> {
    for (const block of [...this.#blocks, () => this.#open]) yield* JSON.parse(`[${block()}]`);
  }
}
