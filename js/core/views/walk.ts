import { brandOpaque } from '../../base/brand.js';
import type { Filter } from '../../schema/terms.js';
import { listIds, matches } from '../store/selection.js';
import type { Store } from '../store/store.js';

/** Walks, in id order, a copy of the ids that match now. It holds nothing, so it may be abandoned. */
export class IdWalk implements IterableIterator<number> {
  private readonly ids = listIds(this.store, this.filter);
  private readonly structureChanges = this.store.core.structureChanges;
  private at = 0;

  constructor(
    private readonly store: Store,
    private readonly filter: Filter,
  ) {}

  /** The next id that still matches, or 0. */
  take(): number {
    const { store, ids } = this;
    while (this.at < ids.length && !store.core.wasResetSince(this.structureChanges)) {
      const id = ids[this.at++];
      if (store.core.structureChanges === this.structureChanges || matches(store, this.filter, id)) return id;
    }
    return 0;
  }

  visitAll(callback: (id: number) => void): void {
    this.store.loops++;
    try {
      for (let id = this.take(); id !== 0; id = this.take()) callback(id);
    } finally {
      this.store.loops--;
    }
  }

  next(): IteratorResult<number> {
    const id = this.take();
    return { done: id === 0, value: id || undefined } as IteratorResult<number>;
  }

  [Symbol.iterator](): this {
    return this;
  }
}

brandOpaque(IdWalk, 'an iterator');
