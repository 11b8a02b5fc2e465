/** The seeds of a random search. SEED and RUNS choose others. */
export const seedsOf = (runs) =>
  Array.from({ length: Number(process.env.RUNS ?? runs) }, (_, i) => Number(process.env.SEED ?? 0) + i);

/** Choices that follow from a seed. */
export class Dice {
  #state;

  constructor(seed) {
    this.#state = Math.imul(seed + 1, 0x9e3779b1);
  }

  /** In [0, 1), with 32 bits. */
  fraction() {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  /** With all the bits of an f64 in use. */
  between(low, high) {
    return low + (high - low) * (this.fraction() + this.fraction() / 2 ** 32);
  }

  below(count) {
    return Math.floor(this.fraction() * count);
  }

  oneIn(count) {
    return this.below(count) === 0;
  }

  pick(list) {
    return list[this.below(list.length)];
  }

  shuffled(items) {
    return Array.from(items, (item) => [this.fraction(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  }
}
