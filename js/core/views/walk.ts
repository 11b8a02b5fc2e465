import type { Filter } from '../schema/terms.js';
import { listIds, matches } from '../store/select.js';
import type { Store } from '../store/store.js';

/** Walks, in id order, a copy of the ids that match now. It holds nothing, so it may be abandoned. */
export class IdWalk implements IterableIterator<number> {
  readonly #store: Store;
  readonly #filter: Filter;
  readonly #ids: Uint32Array;
  readonly #version: number;
  #at = 0;

  constructor(store: Store, filter: Filter) {
    this.#store = store;
    this.#filter = filter;
    this.#ids = listIds(store, filter);
    this.#version = store.core.version;
  }

  /** The next id that still matches, or 0. */
  take(): number {
    const store = this.#store;
    while (this.#at < this.#ids.length && this.#version >= store.hooks.epoch) {
      const id = this.#ids[this.#at++];
      if (store.core.version === this.#version || matches(store, this.#filter, id)) return id;
    }
    return 0;
  }

  next(): IteratorResult<number> {
    const id = this.take();
    return { done: id === 0, value: id || undefined } as IteratorResult<number>;
  }

  [Symbol.iterator](): this {
    return this;
  }
}
