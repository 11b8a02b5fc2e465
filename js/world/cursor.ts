import { Geometry, Kind } from '../../wasm/abi.js';
import { ECS_CODES, EcsError, missing, notAlive } from '../errors.js';
import { type Field, storedValue } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import { RESOURCE_SLOT } from '../store/handles.js';
import { columnValue } from '../store/parts.js';
import { findResource } from '../store/resources.js';
import type { Store } from '../store/store.js';
import type { Core } from '../wasm/core.js';

/** A `version` or an `epoch` that no store has. */
export const NEVER = -1;

/** The id of the cursor on a resource. */
const RESOURCE_ID = 0;

/** Where one component of one entity is. It trusts what it knows until the store's version changes. */
export class Cursor {
  readonly store: Store;
  readonly core: Core;
  readonly layout: Layout;
  epoch: number;
  version!: number;
  /** The cursor whose `id` and `slot` count: this one, or the one that a loop moves for all its cursors. */
  readonly lead: Cursor;
  id: number;
  slot: number;
  /** The address of the component's first column. */
  columns!: number;
  /** Plus the slot, the index of the entity's value in the first column, as an f32 and as an f64. */
  base32!: number;
  base64!: number;
  /** How many rows a column has, as a power of two: a page's worth, or one for a resource. */
  shift: number;

  constructor(store: Store, layout: Layout, id: number, slot: number, columns: number, lead?: Cursor) {
    this.store = store;
    this.core = store.core;
    this.layout = layout;
    this.epoch = store.hooks.epoch;
    this.lead = lead ?? this;
    this.id = id;
    this.slot = slot;
    this.shift = id === RESOURCE_ID ? 0 : Geometry.PAGE_SHIFT;
    this.point(columns, slot);
  }

  /** Good for every slot in the same page as this one. */
  point(columns: number, slot: number): void {
    const firstSlot = slot & ~Geometry.ROW_MASK;
    this.version = this.store.version;
    this.columns = columns;
    this.base32 = (columns >> 2) - firstSlot;
    this.base64 = (columns >> 3) - firstSlot;
  }

  /** Finds the component again, or says why it cannot. */
  locate(): void {
    const { store, layout } = this;
    const { id } = this.lead;
    if (this.epoch !== store.hooks.epoch) {
      const since = this.epoch === NEVER ? 'an each() that has ended' : 'before a reset';
      throw new EcsError(ECS_CODES.ENTITY_NOT_ALIVE, `${layout.name}: these fields are from ${since}; get them again`);
    }
    if (id === RESOURCE_ID) {
      const address = findResource(store, layout);
      if (address === 0) {
        throw new EcsError(ECS_CODES.COMPONENT_MISSING, `the resource ${layout.name} was removed; use setResource()`);
      }
      this.point(address, RESOURCE_SLOT);
      return;
    }
    const slot = store.slotOf(id);
    if (slot === 0) throw notAlive(layout.name, id);
    const columns = store.columnsAt(slot, layout);
    if (columns === 0) throw missing(layout.name, id, layout.name);
    this.point(columns, slot);
  }

  read(field: Field): unknown {
    const { store } = this;
    if (this.version !== store.version) this.locate();
    const { kind, offset } = field;
    if (kind >= Kind.DATA) return store.handles.valuesOf(this.lead.slot, this.layout)[offset];
    const value = this.core.read(kind, this.columns + (offset << this.shift), this.lead.slot & Geometry.ROW_MASK);
    if (kind === Kind.REF) return store.slotOf(value) === 0 ? null : value;
    return kind === Kind.BOOL ? value !== 0 : value;
  }

  write(field: Field, value: unknown): void {
    const { store } = this;
    if (this.version !== store.version) this.locate();
    const stored = storedValue(field, value);
    const { kind, offset } = field;
    if (kind >= Kind.DATA) {
      store.handles.valuesOf(this.lead.slot, this.layout)[offset] = stored;
    } else {
      const column = this.columns + (offset << this.shift);
      this.core.write(kind, column, this.lead.slot & Geometry.ROW_MASK, columnValue(store, field, stored));
    }
  }
}

export function entityCursor(store: Store, id: unknown, layout: Layout): Cursor | null {
  const slot = store.slotOf(id);
  const columns = store.columnsAt(slot, layout);
  return columns === 0 ? null : new Cursor(store, layout, id as number, slot, columns);
}

export function resourceCursor(store: Store, layout: Layout): Cursor | null {
  const address = findResource(store, layout);
  return address === 0 ? null : new Cursor(store, layout, RESOURCE_ID, RESOURCE_SLOT, address);
}
