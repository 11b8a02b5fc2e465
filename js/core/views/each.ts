// The loop that hands out one entity at a time, in storage order.
import { Geometry } from '../../../wasm/abi.js';
import type { Filter } from '../schema/terms.js';
import { Cursor } from '../store/cursor.js';
import { Loop } from '../store/loop.js';
import { type ComponentRecord, NEVER } from '../store/record.js';
import type { Store } from '../store/store.js';
import { fieldsAt } from './fields.js';

export type Callback = (...args: unknown[]) => void;

/** A prime, so that no regular stride through the entities keeps meeting the same Fields. */
const RING_LENGTH = 1021;

/**
 * The Fields that `each` hands out for one component. A new one for each entity would be garbage, and a single
 * one that moves would let a caller keep it and reach the wrong entity. So they take turns, and one throws
 * unless it is its turn.
 */
class Ring {
  /** The address of the component's columns in the page at hand. */
  columns = 0;
  readonly #store: Store;
  readonly #record: ComponentRecord;
  readonly #cursors: Cursor[] = [];
  readonly #fields: unknown[] = [];
  #turn = -1;

  constructor(store: Store, record: ComponentRecord) {
    this.#store = store;
    this.#record = record;
  }

  enter(id: number, row: number, version: number): unknown {
    const cursors = this.#cursors;
    let turn = this.#turn;
    if (turn >= 0) cursors[turn].version = NEVER;
    if (++turn === cursors.length) turn = this.#wrap();
    this.#turn = turn;
    const cursor = cursors[turn];
    cursor.id = id;
    cursor.version = version;
    cursor.columns = this.columns;
    cursor.row = row;
    return this.#fields[turn];
  }

  #wrap(): number {
    if (this.#cursors.length === RING_LENGTH) return 0;
    const cursor = new Cursor(this.#store, this.#record.layout, 0, 0, 0, Geometry.PAGE_SHIFT);
    this.#cursors.push(cursor);
    return this.#fields.push(fieldsAt(cursor)) - 1;
  }

  /** Ends the last turn, and leaves the ring for the component's next loop. */
  end(): void {
    if (this.#turn >= 0) this.#cursors[this.#turn].version = NEVER;
    this.#record.idleRings.push(this);
  }
}

/** One run of `query.each`. */
export class EachRun {
  readonly #store: Store;
  readonly #filter: Filter;
  readonly #records: ComponentRecord[];
  readonly #rings: Ring[] = [];
  readonly #arguments: unknown[] = [];

  constructor(store: Store, filter: Filter) {
    this.#store = store;
    this.#filter = filter;
    this.#records = filter.bare.map((layout) => store.recordOf(layout));
  }

  run(callback: Callback): void {
    const store = this.#store;
    const records = this.#records;
    const rings = this.#rings;
    const loop = Loop.begin(store, this.#filter);
    // A nested loop finds these taken, and gets rings of its own.
    for (let i = 0; i < records.length; i++)
      rings[i] = (records[i].idleRings.pop() as Ring) ?? new Ring(store, records[i]);
    try {
      while (loop.next(store)) {
        // After a change the page may be gone. Then each row is checked, and each cursor finds its own columns.
        const unchanged = loop.version === store.core.version;
        for (let i = 0; unchanged && i < rings.length; i++) rings[i].columns = loop.columnsAddress(store, records[i]);
        this.#runPage(loop, unchanged ? loop.idsAddress(store) >> 2 : 0, callback);
      }
    } finally {
      for (let i = 0; i < rings.length; i++) rings[i].end();
      loop.end();
    }
  }

  #runPage(loop: Loop, firstId: number, callback: Callback): void {
    const store = this.#store;
    const { core } = store;
    const { rows, rowCount, version } = loop;
    const rings = this.#rings;
    for (let k = 0; k < rowCount; k++) {
      const row = rows[k];
      const id = core.version === version ? core.u32[firstId + row] : loop.visit(store, this.#filter, row);
      if (id === 0) continue;
      // A spread would cost more than all the rest, so the usual numbers of components are spelt out.
      if (rings.length === 2) callback(id, rings[0].enter(id, row, version), rings[1].enter(id, row, version));
      else if (rings.length === 1) callback(id, rings[0].enter(id, row, version));
      else this.#callWithAll(callback, id, row, version);
    }
  }

  #callWithAll(callback: Callback, id: number, row: number, version: number): void {
    const rings = this.#rings;
    const args = this.#arguments;
    for (let i = 0; i < rings.length; i++) args[i] = rings[i].enter(id, row, version);
    if (rings.length === 3) callback(id, args[0], args[1], args[2]);
    else if (rings.length === 0) callback(id);
    else callback(id, ...args);
  }
}
