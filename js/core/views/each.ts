// The loop that hands out one entity at a time, in storage order.
import { Geometry } from '../../../wasm/abi.js';
import type { Filter } from '../../schema/terms.js';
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
  readonly cursor = new Cursor(this.store, this.record, -1, 0, 0);
  /** The ring, repeated for long enough that a page can start anywhere in it. */
  readonly fields: object[] = [];
  /** Where the turns of this page start, and those of the next. */
  start = 0;
  private next = 0;

  constructor(
    private readonly store: Store,
    readonly record: ComponentRecord,
  ) {
    const View = viewOf(record.layout.root);
    for (let i = 0; i < RING_LENGTH + Geometry.PAGE_ROWS; i++) {
      this.fields.push(i < RING_LENGTH ? new View(this.cursor) : this.fields[i - RING_LENGTH]);
    }
  }

  enterPage(columns: number, { structureChanges, rowCount }: Loop): void {
    this.cursor.enterPage(columns, structureChanges);
    this.start = this.next;
    this.next = (this.next + rowCount) % RING_LENGTH;
  }

  enter(k: number, id: number, row: number): object {
    const fields = this.fields[(this.start + k) | 0];
    this.cursor.enterRow(id, row, fields);
    return fields;
  }

  giveBack(): void {
    this.cursor.fields = undefined;
    this.record.idleRings.push(this);
  }
}

const NO_RING = {} as Ring;
const NO_RINGS: Ring[] = [];
const takeRing = (store: Store, record: ComponentRecord): Ring =>
  (record.idleRings.pop() as Ring | undefined) ?? new Ring(store, record);

export function each(store: Store, filter: Filter, callback: Callback): void {
  const loop = Loop.begin(store, filter);
  let rings = NO_RINGS;
  store.loops++;
  try {
    // Until something matches, a component may have no definition to make Fields from.
    // A nested loop finds these rings taken, and gets others.
    if (loop.length > 0) rings = filter.bare.map((layout) => takeRing(store, store.recordOf(layout)));
    while (loop.next(store)) {
      // After a change the page may be gone. Then each row is checked, and each cursor finds its own columns.
      const unchanged = loop.structureChanges === store.core.structureChanges;
      for (const ring of rings) ring.enterPage(unchanged ? loop.address(store, ring.record) : 0, loop);
      eachInPage(store, filter, loop, rings, unchanged ? loop.address(store) >> 2 : 0, callback);
    }
  } finally {
    store.loops--;
    for (const ring of rings) ring.giveBack();
    loop.end();
  }
}

function eachInPage(store: Store, filter: Filter, loop: Loop, rings: Ring[], ids: number, callback: Callback): void {
  const { core } = store;
  const { rows, rowCount, structureChanges } = loop;
  const count = rings.length;
  // Reading the first two rings out here, and entering them in line, takes a sixth off the benchmark's row
  // "move by each".
  const { cursor: cursor0, fields: fields0, start: start0 } = rings.at(0) ?? NO_RING;
  const { cursor: cursor1, fields: fields1, start: start1 } = rings.at(1) ?? NO_RING;
  for (let k = 0; k < rowCount; k++) {
    const row = rows[k];
    const id = core.structureChanges === structureChanges ? core.u32[(ids + row) | 0] : loop.visit(store, filter, row);
    if (id === 0) continue;
    // A spread would double the time of that row, so the usual numbers of components are spelt out.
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
    } else if (count === 0) {
      callback(id);
    } else {
      for (let i = 0; i < count; i++) loop.arguments[i] = rings[i].enter(k, id, row);
      callback(id, ...loop.arguments);
    }
  }
}
