import { Kind } from '../../wasm/abi.js';
import { copyData } from '../schema/data.js';
import type { Layout } from '../schema/layout.js';
import { type TypeRecord, TypeTable } from './type-table.js';

/** The data fields and attachments of one component of one entity. An entity's records form a list. */
export interface Held {
  readonly layout: Layout;
  /** By `field.offset`. */
  readonly values: unknown[];
  next: Held | undefined;
}

/** Slot 0 is no entity's, so it carries the resources. */
export const RESOURCE_SLOT = 0;

// Pushing keeps an array dense, where an assignment far past its end would turn it into a dictionary.
function extend(array: unknown[], slot: number): void {
  while (array.length <= slot) array.push(undefined);
}

/** The handle table: by slot, the values that C cannot hold. */
export class Handles {
  readonly objects: (object | undefined)[] = [];
  readonly types: (TypeRecord | undefined)[] = [];
  readonly held: (Held | undefined)[] = [];
  readonly typeTable = new TypeTable();
  objectCount = 0;

  setObject(slot: number, object: object, type: TypeRecord): void {
    if (slot >= this.objects.length) {
      extend(this.objects, slot);
      extend(this.types, slot);
    }
    this.objects[slot] = object;
    this.types[slot] = type;
    this.objectCount++;
    this.typeTable.acquire(type);
  }

  /** The slot must have the component, and the component must have held fields. */
  valuesOf(slot: number, layout: Layout): unknown[] {
    let record = this.held[slot] as Held;
    while (record.layout !== layout) record = record.next as Held;
    return record.values;
  }

  hold(slot: number, layout: Layout, values: unknown[]): void {
    extend(this.held, slot);
    this.drop(slot, layout);
    this.held[slot] = { layout, values, next: this.held[slot] };
  }

  drop(slot: number, layout: Layout): void {
    let previous: Held | undefined;
    for (let record = this.held[slot]; record; previous = record, record = record.next) {
      if (record.layout !== layout) continue;
      if (previous) previous.next = record.next;
      else this.held[slot] = record.next;
      return;
    }
  }

  /** Lets go of everything that a destroyed entity had. */
  release(slot: number): void {
    if (slot < this.held.length) this.held[slot] = undefined;
    if (slot >= this.types.length) return;
    const type = this.types[slot];
    if (type === undefined) return;
    this.objects[slot] = undefined;
    this.types[slot] = undefined;
    this.objectCount--;
    this.typeTable.release(type);
  }

  /** Objects and attachments are always shared with the source; data is too, unless `deep`. */
  copyFrom(source: Handles, deep: boolean): void {
    const { objects, types, held } = this;
    const typesById = this.typeTable.copyFrom(source.typeTable);
    this.objectCount = source.objectCount;
    const length = typesById ? source.objects.length : 0;
    for (let slot = 0; slot < length; slot++) {
      const type = source.types[slot];
      objects[slot] = source.objects[slot];
      types[slot] = type && typesById?.[type.id];
    }
    objects.length = length;
    types.length = length;

    const copies = deep && source.held.length > 0 ? new Map<object, object>() : undefined;
    for (let slot = 0; slot < source.held.length; slot++) {
      held[slot] = copies ? copyHeld(source.held[slot], copies) : source.held[slot];
    }
    held.length = source.held.length;
  }
}

function copyHeld(first: Held | undefined, copies: Map<object, object>): Held | undefined {
  let next: Held | undefined;
  for (let record = first; record; record = record.next) {
    const { layout, values } = record;
    const copied = layout.held.map(({ kind, offset }) =>
      kind === Kind.DATA ? copyData(values[offset], undefined, copies) : values[offset],
    );
    next = { layout, values: copied, next };
  }
  return next;
}
