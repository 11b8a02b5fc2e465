// The loop that hands out one entity at a time, in storage order.
import { Geometry } from '../../../wasm/abi.js';
import type { Filter } from '../schema/terms.js';
import { Cursor } from '../store/cursor.js';
import { Loop } from '../store/loop.js';
import type { ComponentRecord } from '../store/record.js';
import type { Store } from '../store/store.js';
import { viewOf } from './fields.js';

export type Callback = (...args: unknown[]) => void;

/** A prime, so that no regular stride through the entities keeps meeting the same Fields. */
const RING_LENGTH = 1021;

/**
 * The Fields that `each` hands out for one component. A new one for each entity would be garbage, and a single
 * one that moves would let a caller keep it and reach the wrong entity. So they take turns, and one throws
 * unless it is its turn.
 */
class Ring {
  readonly cursor: Cursor;
  /** The ring, repeated for long enough that a page can start anywhere in it. */
  readonly fields: object[] = [];
  /** Where the turns of this page start, and those of the next. */
  start = 0;
  private next = 0;

  constructor(record: ComponentRecord) {
    const View = viewOf(record.layout.root);
    this.cursor = new Cursor(record, -1, 0, 0);
    for (let i = 0; i < RING_LENGTH + Geometry.PAGE_ROWS; i++) {
      this.fields.push(i < RING_LENGTH ? new View(this.cursor) : this.fields[i - RING_LENGTH]);
    }
  }

  enterPage(columns: number, { version, rowCount }: Loop): void {
    this.cursor.enterPage(columns, version);
    this.start = this.next;
    this.next = (this.next + rowCount) % RING_LENGTH;
  }

  enter(k: number, id: number, row: number): object {
    const fields = this.fields[(this.start + k) | 0];
    this.cursor.enterRow(id, row, fields);
    return fields;
  }

  giveBack(record: ComponentRecord): void {
    this.cursor.fields = undefined;
    record.idleRings.push(this);
  }
}

const NO_RING = {} as Ring;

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
    // Until something matches, a component may have no definition to make Fields from.
    const count = loop.isEmpty ? 0 : records.length;
    // A nested loop finds these taken, and gets rings of its own.
    for (let i = 0; i < count; i++) rings[i] = (records[i].idleRings.pop() as Ring | undefined) ?? new Ring(records[i]);
    try {
      while (loop.next(store)) {
        // After a change the page may be gone. Then each row is checked, and each cursor finds its own columns.
        const unchanged = loop.version === store.core.version;
        for (let i = 0; i < count; i++) {
          rings[i].enterPage(unchanged ? loop.columnsAddress(store, records[i]) : 0, loop);
        }
        this.#runPage(loop, unchanged ? loop.idsAddress(store) >> 2 : 0, callback);
      }
    } finally {
      for (let i = 0; i < count; i++) rings[i].giveBack(records[i]);
      loop.end();
    }
  }

  #runPage(loop: Loop, firstId: number, callback: Callback): void {
    const store = this.#store;
    const { core } = store;
    const { rows, rowCount, version } = loop;
    const rings = this.#rings;
    const count = rings.length;
    // Reading the first two rings out here, and entering them in line, takes a tenth off the usual loops.
    const { cursor: cursor0, fields: fields0, start: start0 } = rings.at(0) ?? NO_RING;
    const { cursor: cursor1, fields: fields1, start: start1 } = rings.at(1) ?? NO_RING;
    for (let k = 0; k < rowCount; k++) {
      const row = rows[k];
      const id = core.version === version ? core.u32[(firstId + row) | 0] : loop.visit(store, this.#filter, row);
      if (id === 0) continue;
      // A spread would cost more than all the rest, so the usual numbers of components are spelt out.
      if (count === 2) {
        const first = fields0[(start0 + k) | 0];
        const second = fields1[(start1 + k) | 0];
        cursor0.enterRow(id, row, first);
        cursor1.enterRow(id, row, second);
        callback(id, first, second);
      } else if (count === 1) {
        const first = fields0[(start0 + k) | 0];
        cursor0.enterRow(id, row, first);
        callback(id, first);
      } else if (count === 3) {
        callback(id, rings[0].enter(k, id, row), rings[1].enter(k, id, row), rings[2].enter(k, id, row));
      } else {
        for (let i = 0; i < count; i++) this.#arguments[i] = rings[i].enter(k, id, row);
        if (count === 0) callback(id);
        else callback(id, ...this.#arguments);
      }
    }
  }
}
