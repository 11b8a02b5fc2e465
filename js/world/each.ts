// The loops that hand out one entity at a time.
import { Geometry } from '../../wasm/abi.js';
import type { Filter } from '../schema/terms.js';
import { listIds, visit } from '../store/select.js';
import type { Store } from '../store/store.js';
import { Cursor, NEVER } from './cursor.js';
import { fieldsAt } from './fields.js';
import { Loop } from './loop.js';

export type Callback = (...args: unknown[]) => void;

/** Calls `callback(first, ...rest)`, without the cost of a spread for the usual numbers of components. */
function invoke(callback: Callback, first: unknown, rest: readonly unknown[]): void {
  if (rest.length === 2) callback(first, rest[0], rest[1]);
  else if (rest.length === 1) callback(first, rest[0]);
  else if (rest.length === 3) callback(first, rest[0], rest[1], rest[2]);
  else if (rest.length === 0) callback(first);
  else callback(first, ...rest);
}

/** The Fields that one run of `query.each` moves from entity to entity. */
export class EachRun {
  readonly #store: Store;
  readonly #filter: Filter;
  /** Names the entity in hand, for all the cursors. */
  readonly #lead: Cursor;
  readonly #cursors: Cursor[];
  readonly #fields: unknown[];

  constructor(store: Store, filter: Filter) {
    this.#store = store;
    this.#filter = filter;
    this.#lead = new Cursor(store, filter.bare[0], NEVER, 0, 0);
    this.#cursors = filter.bare.map((layout) => new Cursor(store, layout, NEVER, 0, 0, this.#lead));
    this.#fields = this.#cursors.map(fieldsAt);
  }

  run(callback: Callback): void {
    const loop = Loop.begin(this.#store, this.#filter);
    const cursors = this.#cursors;
    try {
      for (let i = 0; i < cursors.length; i++) cursors[i].epoch = loop.epoch;
      while (loop.next(this.#store)) {
        let done = 0;
        if (loop.version === this.#store.version) {
          this.#point((loop.page << Geometry.PAGE_SHIFT) + loop.rows[0]);
          done = this.#runUnchanged(loop, callback);
        }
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
    const lead = this.#lead;
    const fields = this.#fields;
    const firstSlot = page << Geometry.PAGE_SHIFT;
    const firstId = core.wasm.pageIds(page) >> 2;
    let done = 0;
    while (done < rowCount && store.version === version) {
      const row = rows[done++];
      const id = core.u32[firstId + row];
      lead.id = id;
      lead.slot = firstSlot + row;
      invoke(callback, id, fields);
    }
    return done;
  }

  #runChanged(loop: Loop, from: number, callback: Callback): void {
    const store = this.#store;
    const lead = this.#lead;
    const cursors = this.#cursors;
    // A cursor that is up to date is still on the last page.
    for (let i = 0; i < cursors.length; i++) cursors[i].version = NEVER;
    for (let k = from; k < loop.rowCount && loop.epoch === store.hooks.epoch; k++) {
      lead.slot = (loop.page << Geometry.PAGE_SHIFT) + loop.rows[k];
      lead.id = visit(store, this.#filter, lead.slot, loop.lastId);
      if (lead.id !== 0) invoke(callback, lead.id, this.#fields);
    }
  }

  #point(slot: number): void {
    const cursors = this.#cursors;
    for (let i = 0; i < cursors.length; i++) cursors[i].point(this.#store.columnsAt(slot, cursors[i].layout), slot);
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
