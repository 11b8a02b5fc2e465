import { Reserved } from '../../../wasm/abi.js';
import { copyData } from '../schema/data.js';
import { isId } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import type { Core } from '../wasm/core.js';

/** The data fields and attachments of one component of one entity. An entity's records form a list. */
export interface Held {
  readonly layout: Layout;
  /** By `field.index`. */
  readonly values: unknown[];
  next: Held | undefined;
}

/** A table this short is not worth shrinking. */
const SHORT_TABLE = 256;

/**
 * The values that C cannot hold. An entity that has any gets a handle, which C keeps for it and which is an
 * index into this table. So the table follows the entities that hold something, and not the size of the world.
 */
export class Handles {
  private readonly core: Core;
  /** By handle: the entity's object or null. At a free handle, the next free one. */
  private readonly objects: (object | null | number)[] = [null];
  /** By handle, with the resources at HANDLE_NONE. It ends early if the last handles hold only objects. */
  private readonly held: (Held | undefined)[] = [];
  /** The handle that `take` will give. */
  next = 1;
  /** How many handles are in use. */
  count = 0;

  constructor(core: Core) {
    this.core = core;
  }

  objectOf(id: unknown): object | null {
    return isId(id) ? (this.objects[this.core.handleOf(id)] as object | null) : null;
  }

  heldBy(id: number): Held | undefined {
    return this.held[this.core.handleOf(id)];
  }

  /** The entity must have the component, and the component must have held fields. */
  valuesOf(id: number, layout: Layout): unknown[] {
    let record = this.heldBy(id) as Held;
    while (record.layout !== layout) record = record.next as Held;
    return record.values;
  }

  /** Uses the handle `next`, which C has been given. */
  take(object: object | null): void {
    const objects = this.objects;
    const handle = this.next;
    this.next = handle < objects.length ? (objects[handle] as number) : handle + 1;
    objects[handle] = object;
    this.count++;
  }

  /** Lets go of all that an entity had. Call `trim` after it. */
  release(handle: number): void {
    if (handle < this.held.length) this.held[handle] = undefined;
    this.objects[handle] = this.next;
    this.next = handle;
    this.count--;
  }

  /** Gives an entity these records, in place of any that it has for the same components. */
  hold(id: number, first: Held | undefined): void {
    if (!first) return;
    const held = this.held;
    let handle = this.core.handleOf(id);
    if (handle === Reserved.HANDLE_NONE && id !== Reserved.WORLD_ID) {
      handle = this.next;
      this.core.setHandle(id, handle);
      this.take(null);
    }
    // Pushing keeps an array dense, where an assignment far past its end would turn it into a dictionary.
    while (held.length <= handle) held.push(undefined);
    for (let record: Held | undefined = first; record; record = record.next) {
      held[handle] = { ...record, next: without(held[handle], record.layout) };
    }
  }

  /** For after an entity has lost a component that has held fields. */
  drop(id: number, layout: Layout): void {
    const handle = this.core.handleOf(id);
    this.held[handle] = without(this.held[handle], layout);
    if (id === Reserved.WORLD_ID || this.held[handle] || this.objects[handle] !== null) return;
    this.core.setHandle(id, Reserved.HANDLE_NONE);
    this.release(handle);
    this.trim();
  }

  /** Shrinks the table if it is mostly free, which renumbers every handle. */
  trim(): void {
    if (8 * this.count + SHORT_TABLE < this.objects.length) this.renumber();
  }

  private renumber(): void {
    const core = this.core;
    const objects = this.objects.splice(1);
    const held = this.held.splice(1);
    for (let page = 1, count = 0; count >= 0; page++) {
      count = core.renumberHandles(page, this.objects.length);
      for (const old of core.batch.subarray(0, Math.max(count, 0))) {
        this.objects.push(objects[old - 1]);
        if (held.length > 0) this.held.push(held[old - 1]);
      }
    }
    this.next = this.objects.length;
  }

  /** Objects and attachments are always shared with the source; data is too, unless `deep`. */
  copyFrom(source: Handles, deep: boolean): void {
    this.next = source.next;
    this.count = source.count;
    for (let i = 0; i < source.objects.length; i++) this.objects[i] = source.objects[i];
    this.objects.length = source.objects.length;
    const held = source.held;
    const copies = deep && held.length > 0 ? new Map<object, object>() : undefined;
    for (let i = 0; i < held.length; i++) this.held[i] = copies ? copyHeld(held[i], copies) : held[i];
    this.held.length = held.length;
  }
}

/** Unlinks a component's record from a list, if it is there, and returns the list. */
function without(first: Held | undefined, layout: Layout): Held | undefined {
  if (first?.layout === layout) return first.next;
  for (let record = first; record?.next; record = record.next) {
    if (record.next.layout === layout) record.next = record.next.next;
  }
  return first;
}

function copyHeld(first: Held | undefined, copies: Map<object, object>): Held | undefined {
  let next: Held | undefined;
  for (let record = first; record; record = record.next) {
    const { layout, values } = record;
    const copied = layout.held.map(({ kind }, i) =>
      kind === 'data' ? copyData(values[i], undefined, copies) : values[i],
    );
    next = { layout, values: copied, next };
  }
  return next;
}
