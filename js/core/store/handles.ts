import { isId } from '../../base/ids.js';
import type { Layout } from '../../schema/layout.js';
import type { Core } from '../wasm/core.js';

/** The data fields and attachments of one component of one entity. An entity's records form a list. */
export interface Held {
  /** It may be an older definition with the same fields, so records are found by name. */
  readonly layout: Layout;
  /** By `field.index`. */
  readonly values: unknown[];
  next: Held | undefined;
}

// Pushing keeps an array dense, where an assignment far past its end would turn it into a dictionary.
function put<T>(array: (T | undefined)[], handle: number, value: T | undefined): void {
  while (array.length <= handle) array.push(undefined);
  array[handle] = value;
}

/** Unlinks a component's record from a list, if it is there. */
function without(list: Held | undefined, layout: Layout): Held | undefined {
  if (list === undefined || list.layout.name === layout.name) return list?.next;
  list.next = without(list.next, layout);
  return list;
}

/** The values that C cannot hold, by the handle that C gives each entity. The resources are at HANDLE_NONE. */
export class Handles {
  readonly objects: (object | undefined)[] = [];
  readonly held: (Held | undefined)[] = [];

  constructor(private readonly core: Core) {}

  objectOf(id: unknown): object | null {
    // Not `??`, which in a browser has to look inside the object, in case it is document.all.
    const object = isId(id) ? this.objects[this.core.handleOf(id)] : undefined;
    return object === undefined ? null : object;
  }

  /** The entity must hold something, or be WORLD_ID. */
  heldBy(id: number): Held | undefined {
    return this.held[this.core.handleOf(id)];
  }

  /** The entity must have the component, and the component must have held fields. */
  valuesOf(id: number, layout: Layout): unknown[] {
    let record = this.heldBy(id) as Held;
    while (record.layout.name !== layout.name) record = record.next as Held;
    return record.values;
  }

  /** For a handle that is not in use. */
  fill(handle: number, object: object | undefined, held?: Held): void {
    if (object !== undefined) put(this.objects, handle, object);
    if (held !== undefined) put(this.held, handle, held);
  }

  /** Lets go of all that an entity had. */
  release(handle: number): void {
    if (handle < this.objects.length) this.objects[handle] = undefined;
    if (handle < this.held.length) this.held[handle] = undefined;
  }

  /** Gives an entity these records, in place of any that it has for the same components. */
  hold(id: number, records: Held | undefined): void {
    const handle = this.core.handleOf(id);
    for (let record = records, next: Held | undefined; record; record = next) {
      next = record.next;
      record.next = without(this.held[handle], record.layout);
      put(this.held, handle, record);
    }
  }

  /** For when an entity loses a component that has held fields. */
  drop(id: number, layout: Layout): void {
    this.held[this.core.handleOf(id)] = without(this.heldBy(id), layout);
  }
}
