import { checkFunction, invalid } from '../errors.js';
import { EVERY_OBJECT } from '../schema/terms.js';
import { listIds } from '../store/select.js';
import type { Store } from '../store/store.js';

function readOnly(method: string, instead: string): Error {
  return invalid(`Entity._registry is read-only; in place of ${method}(), use Entity.${instead}()`);
}

/** The entities that hold an object, seen as the `Map` that the legacy singleton kept. */
export class ObjectMap {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  get size(): number {
    return this.#store.handles.objectCount;
  }

  get(id: unknown): object | undefined {
    return this.#store.handles.objects[this.#store.slotOf(id)];
  }

  has(id: unknown): boolean {
    return this.get(id) !== undefined;
  }

  /** As a Map's iterators do, and unlike the package's own loops, this reaches entries added meanwhile. */
  *keys(): Generator<number> {
    const store = this.#store;
    let { epoch } = store.hooks;
    for (let seen = 0; seen < store.lastId; ) {
      const { lastId } = store;
      for (const id of this.#idsAfter(seen)) {
        if (epoch !== store.hooks.epoch) break;
        if (this.has(id)) yield id;
      }
      seen = epoch === store.hooks.epoch ? lastId : 0;
      epoch = store.hooks.epoch;
    }
  }

  #idsAfter(seen: number): Iterable<number> {
    const length = this.#store.lastId - seen;
    if (length <= this.size) return Array.from({ length }, (_, i) => seen + 1 + i);
    return listIds(this.#store, EVERY_OBJECT).filter((id) => id > seen);
  }

  *values(): Generator<unknown> {
    for (const id of this.keys()) yield this.get(id);
  }

  *entries(): Generator<[number, unknown]> {
    for (const id of this.keys()) yield [id, this.get(id)];
  }

  [Symbol.iterator](): Generator<[number, unknown]> {
    return this.entries();
  }

  forEach(callback: (object: unknown, id: number, map: this) => void, self?: unknown): void {
    checkFunction('forEach', callback);
    for (const id of this.keys()) callback.call(self, this.get(id), id, this);
  }

  set(): never {
    throw readOnly('set', 'create');
  }

  delete(): never {
    throw readOnly('delete', 'remove');
  }

  clear(): never {
    throw readOnly('clear', 'clear');
  }

  [Symbol.for('nodejs.util.inspect.custom')](): Map<number, unknown> {
    return new Map(this);
  }
}
