import { isId } from '../../base/ids.js';
import type { Layout } from '../../schema/layout.js';
import type { Core } from '../wasm/core.js';
import type { ObjectKeeper } from './keeper.js';

/** The data fields and attachments of one component of one entity. An entity's entries form a list. */
export interface JsValues {
  /** It may be an older definition with the same fields, so entries are found by name. */
  readonly layout: Layout;
  /** By `field.index`. */
  readonly values: unknown[];
  next: JsValues | undefined;
}

// Pushing keeps an array dense, where an assignment far past its end would turn it into a dictionary.
function put<T>(array: (T | undefined)[], handle: number, value: T | undefined): void {
  while (array.length <= handle) array.push(undefined);
  array[handle] = value;
}

/** Unlinks a component's entry from a list, if it is there. */
function without(list: JsValues | undefined, layout: Layout): JsValues | undefined {
  if (list === undefined || list.layout.name === layout.name) return list?.next;
  list.next = without(list.next, layout);
  return list;
}

/** The values that C cannot hold, by the handle that C gives each entity. The resources are at HANDLE_NONE. */
export class Handles {
  readonly objects: (object | undefined)[] = [];
  readonly jsValues: (JsValues | undefined)[] = [];
  /** Set once the world has a scene or a manager. */
  keeper: ObjectKeeper | undefined;

  constructor(private readonly core: Core) {}

  objectOf(id: unknown): object | null {
    return isId(id) ? (this.objects[this.core.handleOf(id)] ?? null) : null;
  }

  /** The entity must hold something, or be WORLD_ID. */
  jsValuesOf(id: number): JsValues | undefined {
    return this.jsValues[this.core.handleOf(id)];
  }

  /** The entity must have the component, and the component must have data fields or attachments. */
  valuesOf(id: number, layout: Layout): unknown[] {
    return this.valuesAt(this.core.handleOf(id), layout);
  }

  /** The same, by the entity's handle. */
  valuesAt(handle: number, layout: Layout): unknown[] {
    let entry = this.jsValues[handle] as JsValues;
    while (entry.layout.name !== layout.name) entry = entry.next as JsValues;
    return entry.values;
  }

  /** For a handle that is not in use. */
  fill(handle: number, object: object | undefined, jsValues?: JsValues): void {
    if (object !== undefined) put(this.objects, handle, object);
    if (jsValues !== undefined) put(this.jsValues, handle, jsValues);
  }

  /** Lets go of all that an entity had. */
  release(handle: number): void {
    if (handle < this.objects.length) this.objects[handle] = undefined;
    if (handle < this.jsValues.length) this.jsValues[handle] = undefined;
  }

  /** As `release`, for an entity that has been destroyed. */
  releaseDestroyed(handle: number): void {
    const object = this.keeper && this.objects[handle];
    this.release(handle);
    if (object) this.keeper?.destroyed(object);
  }

  /** Gives an entity these entries, in place of any that it has for the same components. */
  setJsValues(id: number, entries: JsValues | undefined): void {
    const handle = this.core.handleOf(id);
    for (let entry = entries, next: JsValues | undefined; entry; entry = next) {
      next = entry.next;
      entry.next = without(this.jsValues[handle], entry.layout);
      put(this.jsValues, handle, entry);
    }
  }

  /** For when an entity loses a component that has data fields or attachments. */
  dropJsValues(id: number, layout: Layout): void {
    this.jsValues[this.core.handleOf(id)] = without(this.jsValuesOf(id), layout);
  }
}
