/** A seeded stream of random numbers (SplitMix32). The same keys always give the same stream. */
export class Random {
  #state = 0;

  /** Several keys, such as a seed and a step, name a stream that does not depend on any draw made before. */
  constructor(...keys: (number | string)[]) {
    for (const character of keys.join("/")) this.#state = mix(this.#state + 0x9e3779b9 + character.charCodeAt(0));
  }

  /** Uniform on [0, 1). */
  next(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    return mix(this.#state) / 2 ** 32;
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  /** Standard normal, by Box and Muller. */
  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.next())) * Math.cos(2 * Math.PI * this.next());
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const pick = this.below(last + 1);
      [result[last], result[pick]] = [result[pick], result[last]];
    }
    return result;
  }
}

function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 0;
}
