// The fields of a bound component, each with the values of its property during a run.
import { ATTACH, hasLabels, isReference, type PlainObject } from '../../base/data.js';
import { copyData } from '../../base/data-copy.js';
import { kindOf } from '../../base/data-kinds.js';
import { isObject } from '../../base/errors.js';
import type { Field } from '../../schema/fields.js';
import type { Group, Member } from '../../schema/group.js';
import type { Copier, Key, NumberBatch } from './copier.js';
import { getterFor, numberCopierFor } from './copier-pool.js';
import type { ObjectList } from './object-list.js';
import { type NumberArray, SpanCopier } from './span-copier.js';

/**
 * Some properties of each listed object, with the steps of a run in their order. `owners` are the objects that have the
 * properties, which for a group are the nested ones. The user's getters, factories and setters may change the world, so
 * the steps that run those are apart from the two that touch the component.
 */
export interface Properties {
  /** Keeps the values of the properties. Throws for one of the wrong type. */
  read(owners: readonly PlainObject[]): void;
  /** Makes the data and attachments that `read` found missing. */
  makeDefaults?(): void;
  copyIn(): void;
  /** Keeps the values that the fields have now. */
  copyOut(): void;
  /** For an object that has the component. */
  hasChanged(i: number): boolean;
  /** Writes what has changed. It reports its errors to the list. */
  write(owners: readonly PlainObject[]): void;
  /** Lets go of the user's values. */
  release?(): void;
}

export const keyIn = (group: Group, { name }: Member): Key => (group.isArray ? Number(name) : name);

/** As many fields as a copier takes at once. */
export const BATCH_FIELDS = 4;

export class NumberProperties implements Properties, NumberBatch {
  readonly keys: readonly Key[];
  before: NumberArray;
  after: NumberArray;
  stride = 0;
  private readonly column: NonNullable<Field['column']>;
  private readonly copier: Copier;
  private readonly spanCopier: SpanCopier;

  /** The fields are of one kind. */
  constructor(
    private readonly list: ObjectList,
    group: Group,
    private readonly fields: readonly Field[],
  ) {
    this.keys = fields.map((field) => keyIn(group, field));
    this.column = fields[0].column as NonNullable<Field['column']>;
    this.before = new this.column.Array(0);
    this.after = this.before;
    this.copier = numberCopierFor(list.type, fields);
    this.spanCopier = new SpanCopier(this.copier.copy);
  }

  read(owners: readonly PlainObject[]): void {
    const { count, ids } = this.list;
    if (this.stride < count) {
      this.stride = ids.length;
      this.before = new this.column.Array(this.fields.length * this.stride);
      this.after = new this.column.Array(this.fields.length * this.stride);
    }
    this.spanCopier.rewind();
    this.copier.read(this, owners, count);
  }

  readOther(i: number, k: number, value: unknown): void {
    const field = this.fields[k];
    if (value !== undefined) throw this.list.wrongType(i, field, field.expectation, value);
    this.before[k * this.stride + i] = field.initial as number;
  }

  copyIn(): void {
    const { list, fields, before, stride, spanCopier } = this;
    const cells = list.store.core.cells[this.column.code] as NumberArray;
    for (let i = 0; i < list.count; i += list.spans[i]) {
      if (list.columns[i] === 0) continue;
      for (let k = 0; k < fields.length; k++) {
        spanCopier.copy(before, k * stride + i, cells, list.cell(i, fields[k]), list.spans[i]);
      }
    }
  }

  copyOut(): void {
    const { list, fields, after, stride, spanCopier } = this;
    const cells = list.store.core.cells[this.column.code] as NumberArray;
    for (let i = 0; i < list.count; i += list.spans[i]) {
      if (list.columns[i] === 0) continue;
      for (let k = 0; k < fields.length; k++) {
        spanCopier.copy(cells, list.cell(i, fields[k]), after, k * stride + i, list.spans[i]);
      }
    }
  }

  hasChanged(i: number): boolean {
    const { fields, before, after, stride } = this;
    for (let k = 0; k < fields.length; k++) if (!Object.is(before[k * stride + i], after[k * stride + i])) return true;
    return false;
  }

  write(owners: readonly PlainObject[]): void {
    this.copier.write(this, owners, this.list.count, this.list.columns);
  }

  writeFailed(i: number, k: number, owner: object, error: unknown): void {
    this.list.writeFailed(i, this.fields[k], owner, this.keys[k], error);
  }
}

/** A boolean, a ref, a data field or an attachment. Objects are held by reference, and compared so. */
export class ValueProperty implements Properties {
  private readonly values: unknown[] = [];
  private changes = new Uint8Array(0);
  private readonly key: Key;
  private readonly get: Copier['get'];

  constructor(
    private readonly list: ObjectList,
    group: Group,
    private readonly field: Field,
  ) {
    this.key = keyIn(group, field);
    this.get = getterFor(list.type, field);
  }

  read(owners: readonly PlainObject[]): void {
    const { list, field, values, key, get } = this;
    if (this.changes.length < list.count) this.changes = new Uint8Array(list.ids.length);
    this.changes.fill(0, 0, list.count);
    for (let i = 0; i < list.count; i++) {
      const value = get(owners[i], key);
      if (value !== undefined && !field.accepts(value)) throw list.wrongType(i, field, field.expectation, value);
      if (field.kind === 'data' && isObject(value) && !hasLabels(value) && !kindOf(value)) {
        throw list.wrongType(i, field, 'data', value, ATTACH);
      }
      values[i] = value;
    }
  }

  /** An object that is made here counts as a change. It may be changed in place, and must not be made in every run. */
  makeDefaults(): void {
    const { list, values, changes } = this;
    const { column, kind, initial } = this.field;
    if (column) return;
    for (let i = 0; i < list.count; i++) {
      if (values[i] !== undefined) continue;
      values[i] = kind === 'data' ? copyData(initial) : (initial as () => unknown)();
      if (isReference(values[i])) changes[i] = 1;
    }
  }

  copyIn(): void {
    const { list, values } = this;
    for (let i = 0; i < list.count; i++) {
      if (list.columns[i] === 0) continue;
      this.writeField(i, values[i]);
      // What the field makes of it: the default for a missing boolean, and null for the id of a dead entity.
      if (this.field.column) values[i] = this.readField(i);
    }
  }

  copyOut(): void {
    const { list, values, changes } = this;
    for (let i = 0; i < list.count; i++) {
      if (list.columns[i] === 0) continue;
      const value = this.readField(i);
      if (Object.is(value, values[i])) continue;
      values[i] = value;
      changes[i] = 1;
    }
  }

  private readField(i: number): unknown {
    const { store, ids, layout } = this.list;
    const { column, kind, index } = this.field;
    if (!column) return store.handles.valuesOf(ids[i], layout)[index];
    if (kind === 'bool') return store.core.u8[this.list.cell(i, this.field)] !== 0;
    const target = store.core.u32[this.list.cell(i, this.field)];
    return store.isAlive(target) ? target : null;
  }

  private writeField(i: number, value: unknown): void {
    const { store, ids, layout } = this.list;
    const { field } = this;
    if (!field.column) {
      store.handles.valuesOf(ids[i], layout)[field.index] = value;
      return;
    }
    const stored = (value === undefined ? field.initial : field.stored(value)) as number;
    const cell = this.list.cell(i, field);
    if (field.kind === 'bool') store.core.u8[cell] = stored;
    else if (store.core.u32[cell] !== stored) store.core.writeRef(ids[i], store.numberOf(layout), field.index, stored);
  }

  hasChanged(i: number): boolean {
    return this.changes[i] !== 0;
  }

  write(owners: readonly PlainObject[]): void {
    const { list, values, changes, key } = this;
    for (let i = 0; i < list.count; i++) {
      try {
        if (changes[i] !== 0) owners[i][key] = values[i];
      } catch (error) {
        list.writeFailed(i, this.field, owners[i], key, error);
      }
    }
  }

  release(): void {
    this.values.fill(undefined, 0, this.list.count);
  }
}
