// The loops that hand out one entity at a time.
import { Geometry } from '../../wasm/abi.js';
import type { Filter } from '../schema/terms.js';
import { listIds, visit } from '../store/select.js';
import type { Store } from '../store/store.js';
import { Cursor, NEVER } from './cursor.js';
import { fieldsAt } from './fields.js';
import { invoke, Loop } from './loop.js';

type Callback = (...args: unknown[]) => void;

/** The Fields that one run of `query.each` moves from entity to entity. */
export class EachRun {
  readonly #store: Store;
  readonly #filter: Filter;
  readonly #cursors: Cursor[];
  readonly #fields: unknown[];

  constructor(store: Store, filter: Filter) {
    this.#store = store;
    this.#filter = filter;
    this.#cursors = filter.bare.map((layout) => new Cursor(store, layout, NEVER, 0, 0));
    this.#fields = this.#cursors.map(fieldsAt);
  }

  run(callback: Callback): void {
    const loop = Loop.begin(this.#store, this.#filter);
    const cursors = this.#cursors;
    try {
      for (let i = 0; i < cursors.length; i++) cursors[i].epoch = loop.epoch;
      while (loop.next(this.#store)) {
        const done = loop.version === this.#store.version ? this.#runUnchanged(loop, callback) : 0;
        if (done < loop.rowCount) this.#runChanged(loop, done, callback);
      }
    } finally {
      for (let i = 0; i < cursors.length; i++) {
        cursors[i].epoch = NEVER;
        cursors[i].version = NEVER;
      }
      loop.end();
    }
  }

  /** While the world is as the loop found it, no row needs checking. Returns how many rows it did. */
  #runUnchanged({ page, rows, rowCount, version }: Loop, callback: Callback): number {
    const store = this.#store;
    const { core } = store;
    const cursors = this.#cursors;
    const fields = this.#fields;
    const firstSlot = page << Geometry.PAGE_SHIFT;
    const firstId = core.wasm.pageIds(page) >> 2;
    for (let i = 0; i < cursors.length; i++) {
      cursors[i].columns = store.columnsAt(firstSlot + rows[0], cursors[i].layout);
      cursors[i].version = version;
    }
    let done = 0;
    while (done < rowCount && store.version === version) {
      const row = rows[done++];
      const id = core.u32[firstId + row];
      for (let i = 0; i < cursors.length; i++) {
        cursors[i].id = id;
        cursors[i].slot = firstSlot + row;
      }
      invoke(callback, id, fields);
    }
    return done;
  }

  #runChanged(loop: Loop, from: number, callback: Callback): void {
    const store = this.#store;
    const cursors = this.#cursors;
    for (let k = from; k < loop.rowCount && loop.epoch === store.hooks.epoch; k++) {
      const id = visit(store, this.#filter, (loop.page << Geometry.PAGE_SHIFT) + loop.rows[k], loop.lastId);
      if (id === 0) continue;
      for (let i = 0; i < cursors.length; i++) {
        cursors[i].id = id;
        cursors[i].version = NEVER;
      }
      invoke(callback, id, this.#fields);
    }
  }
}

/** Walks, in id order, a copy of the ids that match now. It holds nothing, so it may be abandoned. */
export class IdWalk implements IterableIterator<number> {
  readonly #store: Store;
  readonly #filter: Filter;
  readonly #ids: Uint32Array;
  readonly #version: number;
  readonly #epoch: number;
  #at = 0;

  constructor(store: Store, filter: Filter) {
    this.#store = store;
    this.#filter = filter;
    this.#ids = listIds(store, filter);
    this.#version = store.version;
    this.#epoch = store.hooks.epoch;
  }

  /** The next id that still matches, or 0. */
  take(): number {
    const store = this.#store;
    while (this.#at < this.#ids.length) {
      const id = this.#ids[this.#at++];
      if (store.version === this.#version) return id;
      if (store.hooks.epoch !== this.#epoch) break;
      if (visit(store, this.#filter, store.slotOf(id), id) !== 0) return id;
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
