import { ExchangeWord, Geometry } from '../../../wasm/abi.js';
import type { PlainObject } from '../../base/data.js';
import { expected, invalid } from '../../base/errors.js';
import type { Field } from '../../schema/fields.js';
import type { Member } from '../../schema/group.js';
import type { Layout } from '../../schema/layout.js';
import { type Filter, filterOf, not, ofType, withDisabled } from '../../schema/terms.js';
import { Loop } from '../store/loop.js';
import { isWritable } from '../store/objects.js';
import type { ComponentRecord } from '../store/record.js';
import type { Store } from '../store/store.js';
import type { Key } from './copier.js';

/** Stands for an object that is not there. Every property of it is missing. */
export const NO_OWNER: PlainObject = Object.freeze(Object.setPrototypeOf({}, null));

const CORRECT_IT = 'correct the property, or make it undefined to take the default';

function extended<T extends Uint32Array | Int32Array | Uint16Array>(array: T, longer: T): T {
  longer.set(array);
  return longer;
}

/** The objects of one run, and where their components are. The rest of a binding knows an object by its index here. */
export class ObjectList {
  count = 0;
  readonly objects: PlainObject[] = [];
  ids = new Uint32Array(0);
  /** For each object, the address of the component's columns in its page, or 0 if it has no such component. */
  columns = new Int32Array(0);
  /** The list is cut into spans of objects that are in consecutive rows. This has the length of each, at its start. */
  spans = new Uint16Array(0);
  /** The first error of the run. It waits until all that can be written back has been. */
  errors: [unknown] | undefined;

  private rows = new Uint16Array(0);
  private readonly having: Filter;
  private readonly lacking: Filter;
  /** The core's count of structure changes when the objects were listed, and when they were last located. */
  private listedAt = 0;
  private locatedAt = 0;

  constructor(
    readonly store: Store,
    readonly type: string,
    readonly layout: Layout,
  ) {
    this.having = withDisabled(filterOf([ofType(type), layout.schema]));
    this.lacking = withDisabled(filterOf([ofType(type), not(layout.schema)]));
  }

  /** Lists the objects that the world has now. */
  fill(): void {
    const { store } = this;
    this.append(this.having, store.recordOf(this.layout));
    this.append(this.lacking);
    this.listedAt = store.core.structureChanges;
    this.finishLocating();
  }

  private append(filter: Filter, record?: ComponentRecord): void {
    const { store } = this;
    const loop = Loop.begin(store, filter);
    try {
      while (loop.next(store)) this.appendPage(loop, record ? loop.address(store, record) : 0);
    } finally {
      loop.end();
    }
  }

  private appendPage(loop: Loop, address: number): void {
    const { rows: pageRows, rowCount } = loop;
    const { store, count } = this;
    this.reserve(count + rowCount);
    const { objects, ids } = this;
    const { u32 } = store.core;
    const byHandle = store.handles.objects as PlainObject[];
    const firstId = loop.address(store) >> 2;
    // The handles of a page follow each other, as its rows do.
    const firstHandle = store.core.handleOf(u32[firstId + pageRows[0]]) - pageRows[0];
    for (let k = 0; k < rowCount; k++) {
      const row = pageRows[k];
      objects[count + k] = byHandle[firstHandle + row];
      ids[count + k] = u32[firstId + row];
    }
    this.rows.set(loop.exactRows(), count);
    this.columns.fill(address, count, count + rowCount);
    this.count += rowCount;
  }

  private reserve(count: number): void {
    if (count <= this.ids.length) return;
    this.ids = extended(this.ids, new Uint32Array(2 * count));
    this.columns = extended(this.columns, new Int32Array(2 * count));
    this.rows = extended(this.rows, new Uint16Array(2 * count));
    this.spans = new Uint16Array(2 * count);
  }

  /** Whether the object's entity is still there. After a reset its id may be another's. */
  private isAlive(i: number): boolean {
    return this.store.handles.objectOf(this.ids[i]) === this.objects[i];
  }

  /** The indices of the objects that lack the component, and can be given it. */
  findLacking(): number[] {
    const { store, count, ids, columns, spans } = this;
    const lacking: number[] = [];
    for (let i = 0; i < count; i += columns[i] === 0 ? 1 : spans[i]) {
      if (columns[i] === 0 && this.isAlive(i) && !store.hooks.dying.includes(ids[i])) lacking.push(i);
    }
    return lacking;
  }

  /** The index of a field of the object in the core's array for its kind. */
  cell(i: number, { offset, cellShift }: Field): number {
    return ((this.columns[i] + offset * Geometry.PAGE_ROWS) >> cellShift) + this.rows[i];
  }

  /** Finds the objects again, after code that may have changed the world. */
  locate(): void {
    const { store, count } = this;
    if (this.locatedAt === store.core.structureChanges) return;
    const number = store.numberOf(this.layout);
    const wasReset = store.core.wasResetSince(this.listedAt);
    for (let i = 0; i < count; i++) {
      if (wasReset && !this.isAlive(i)) this.columns[i] = 0;
      else this.locateOne(i, number);
    }
    this.finishLocating();
  }

  /** For after these objects have been given the component, which moves no others. */
  locateAdded(indices: readonly number[]): void {
    const number = this.store.numberOf(this.layout);
    for (const i of indices) this.locateOne(i, number);
    this.finishLocating();
  }

  private locateOne(i: number, component: number): void {
    const { core } = this.store;
    this.columns[i] = core.locate(this.ids[i], component);
    this.rows[i] = core.exchange[ExchangeWord.EXTRA];
  }

  private finishLocating(): void {
    const { count, columns, rows, spans } = this;
    for (let start = 0, end = 0; start < count; start = end) {
      const address = columns[start];
      const rowOfZero = rows[start] - start;
      end = start + 1;
      while (end < count && columns[end] === address && rows[end] === rowOfZero + end) end++;
      spans[start] = end - start;
    }
    this.locatedAt = this.store.core.structureChanges;
  }

  /** Lets go of the objects, so that a binding keeps none alive between runs. */
  empty(): void {
    this.objects.fill(NO_OWNER, 0, this.count);
    this.count = 0;
    this.errors = undefined;
  }

  private describe(i: number, { path }: Member): string {
    return `run: the property for ${path}, of the ${JSON.stringify(this.type)} with id ${this.ids[i]}`;
  }

  /** The error for a property that does not fit its field or group. */
  wrongType(i: number, member: Member, wanted: string, value: unknown, remedy = CORRECT_IT): Error {
    return expected(this.describe(i, member), wanted, value, remedy);
  }

  fail(error: unknown): void {
    this.errors ??= [error];
  }

  /** The error of a setter is passed on. The engine's own, for what cannot be written, is put in our words. */
  writeFailed(i: number, member: Member, owner: object, key: Key, error: unknown): void {
    if (this.errors) return;
    const problem = 'it is frozen or read-only, so its new value is lost; make it writable, or do not change the field';
    this.fail(isWritable(owner, String(key)) ? error : invalid(`${this.describe(i, member)}: ${problem}`));
  }
}
