import { ExchangeWord, Geometry } from '../../../wasm/abi.js';
import { ECS_CODES, EcsError, missing, notAlive } from '../errors.js';
import { blankHeld } from '../schema/component.js';
import { type Field, isId } from '../schema/fields.js';
import type { Group } from '../schema/group.js';
import { readInput } from '../schema/input.js';
import type { Layout } from '../schema/layout.js';
import type { Core } from '../wasm/core.js';
import { WORLD_ID } from './handles.js';
import { NEVER } from './record.js';
import type { Store } from './store.js';

/** Where one component of one entity is. It trusts what it knows until the core's version changes. */
export class Cursor {
  readonly store: Store;
  readonly core: Core;
  readonly layout: Layout;
  id: number;
  /** The core's version when `columns` and `row` were found, or NEVER once `each` has moved on. */
  version: number;
  /** The address of the component's first column. */
  columns: number;
  row: number;
  /** How many rows a column has, as a power of two: a page's worth, or one for a resource. */
  readonly shift: number;

  constructor(store: Store, layout: Layout, id: number, columns: number, row: number, shift: number) {
    this.store = store;
    this.core = store.core;
    this.layout = layout;
    this.id = id;
    this.version = store.core.version;
    this.columns = columns;
    this.row = row;
    this.shift = shift;
  }

  /** Finds the component again, or says why it cannot. */
  locate(): void {
    const { store, core, layout, id } = this;
    const { name } = layout;
    if (this.version < store.hooks.epoch) {
      const why =
        this.version === NEVER
          ? `were for one call of an each() callback; keep the id, and use world.get(id, ${name})`
          : 'are from before a reset; get them again';
      throw new EcsError(ECS_CODES.ENTITY_NOT_ALIVE, `${name}: these fields ${why}`);
    }
    const columns =
      id === WORLD_ID ? core.findResource(store.numberOf(layout)) : core.locate(id, store.numberOf(layout));
    if (columns === 0) throw id === WORLD_ID ? resourceRemoved(name) : absent(store, name, id, layout);
    // An entity keeps its row for life, but a component that it loses and gains again may have new columns.
    this.columns = columns;
    this.version = core.version;
  }

  read(field: Field): unknown {
    const { core } = this;
    if (this.version !== core.version) this.locate();
    const { column, kind } = field;
    if (column === undefined) return this.store.handles.valuesOf(this.id, this.layout)[field.index];
    const value = core.read(this.columns + (field.offset << this.shift), column.code, this.row);
    if (kind === 'ref') return value === 0 ? null : value;
    return kind === 'bool' ? value !== 0 : value;
  }

  write(field: Field, value: unknown): void {
    if (this.version !== this.core.version) this.locate();
    const stored = field.stored(value);
    if (field.column) this.#writeNumber(field, stored as number);
    else this.store.handles.valuesOf(this.id, this.layout)[field.index] = stored;
  }

  #writeNumber({ column, offset }: Field, value: number): void {
    this.core.write(this.columns + (offset << this.shift), column?.code as number, this.row, value);
  }

  /** Writes what `readInput` has read, and leaves the fields that it has not. */
  writeGiven(numbers: readonly number[], held: readonly unknown[]): void {
    const { columns } = this.layout;
    for (let i = 0; i < columns.length; i++) if (i in numbers) this.#writeNumber(columns[i], numbers[i]);
    for (let i = 0; i < held.length; i++) if (i in held) this.store.handles.valuesOf(this.id, this.layout)[i] = held[i];
  }

  /** Copies values into a group: all of them, or none if one is wrong. */
  assign(group: Group, input: unknown): void {
    const numbers = new Array(this.layout.columns.length);
    readInput(group, input, numbers, []);
    if (this.version !== this.core.version) this.locate();
    this.writeGiven(numbers, []);
  }
}

function resourceRemoved(name: string): Error {
  return new EcsError(ECS_CODES.COMPONENT_MISSING, `the resource ${name} was removed; use setResource()`);
}

function absent(store: Store, call: string, id: unknown, layout: Layout): Error {
  return store.isAlive(id) ? missing(call, id, layout.name) : notAlive(call, id);
}

export function entityCursor(store: Store, id: unknown, layout: Layout): Cursor | null {
  if (!isId(id)) return null;
  const { core } = store;
  const columns = core.locate(id, store.numberOf(layout));
  if (columns === 0) return null;
  return new Cursor(store, layout, id, columns, core.exchange[ExchangeWord.EXTRA], Geometry.PAGE_SHIFT);
}

export function resourceCursor(store: Store, layout: Layout): Cursor | null {
  const address = store.core.findResource(store.numberOf(layout));
  return address === 0 ? null : new Cursor(store, layout, WORLD_ID, address, 0, 0);
}

export function set(store: Store, id: unknown, layout: Layout, input: unknown): void {
  const numbers = new Array(layout.columns.length);
  const held = blankHeld(layout);
  // Reading runs the caller's getters, so the entity is found afterwards.
  readInput(layout.root, input, numbers, held);
  const cursor = entityCursor(store, id, layout);
  if (cursor === null) throw absent(store, 'set', id, layout);
  cursor.writeGiven(numbers, held);
}
