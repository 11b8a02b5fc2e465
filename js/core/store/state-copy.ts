// A copy of all of a world's state, in wasm memory and in JavaScript: for a snapshot, or to undo a refused load.
import { Reserved } from '../../../wasm/abi.js';
import { isScalar } from '../../base/data.js';
import { DataCopier } from '../../base/data-copy.js';
import type { Refuse } from '../../base/data-walk.js';
import type { Field } from '../../schema/fields.js';
import { EVERY_WITH_JS_VALUES } from '../../schema/terms.js';
import { MemoryImage } from '../wasm/image.js';
import type { JsValues } from './handles.js';
import { objectIdFinder, refuseInField } from './object-ids.js';
import { listInStorageOrder } from './selection.js';
import type { Store } from './store.js';

/** The handles in use, so that copying costs what is alive and not how long the arrays have grown. */
const handlesIn = (store: Store): Uint32Array => listInStorageOrder(store, EVERY_WITH_JS_VALUES, 'handles');

/** Copies the JavaScript values of the entity at a position in a list of handles. */
type JsValuesCopier = (first: JsValues | undefined, position: number) => JsValues | undefined;

/**
 * Attachments and registered objects are shared with the original. Without `refuseAt`, the data must be a snapshot's,
 * which has been checked.
 */
function jsValuesCopier(store: Store, refuseAt?: (field: Field, position: number) => Refuse): JsValuesCopier {
  const idOfObject = objectIdFinder(store);
  const copier = new DataCopier({ substitute: (object) => (idOfObject(object) ? object : undefined) }, !refuseAt);
  return (first, position) => {
    let next: JsValues | undefined;
    for (let entry = first; entry; entry = entry.next) {
      const { layout } = entry;
      const values = entry.values.slice();
      for (const field of layout.jsFields) {
        const value = values[field.index];
        if (field.kind !== 'data' || isScalar(value)) continue;
        values[field.index] = copier.copy(value, refuseAt?.(field, position));
      }
      next = { layout, values, next };
    }
    return next;
  };
}

function checkingCopier(store: Store, call: string): JsValuesCopier {
  const idAt = (position: number): number =>
    listInStorageOrder(store, EVERY_WITH_JS_VALUES, 'ids')[position] ?? Reserved.WORLD_ID;
  return jsValuesCopier(store, (field, position) => refuseInField(call, field, () => idAt(position)));
}

const NO_JS_VALUES: readonly undefined[] = [];

const shareJsValues: JsValuesCopier = (first) => first;

/** A copy of a world's state. */
export class StateCopy {
  private readonly image = new MemoryImage(this.store.core);
  /** The core's count of redefinitions when the copy was made. */
  redefinitions = 0;
  private types = this.store.types;
  private handles: Uint32Array = new Uint32Array(0);
  /** By position in `handles`. The resources come last in `jsValues`, if the world has any JavaScript values. */
  private readonly objects: (object | undefined)[] = [];
  private jsValues: readonly (JsValues | undefined)[] = NO_JS_VALUES;

  constructor(readonly store: Store) {}

  /**
   * Unless `deep`, the copy is for undoing a refused call. It shares data with the world, so it is good only while
   * nothing writes to that, and it has the external buffers too. On failure the copy is as it was.
   */
  capture(call: string, deep: boolean): void {
    const { objects } = this.store.handles;
    const handles = handlesIn(this.store);
    const jsValues = this.copyJsValues(call, handles, deep);
    this.image.capture(call, !deep);
    this.jsValues = jsValues;
    this.redefinitions = this.store.core.redefinitions;
    this.types = this.store.types;
    this.handles = handles;
    for (let i = 0; i < handles.length; i++) this.objects[i] = objects[handles[i]];
    this.objects.length = handles.length;
  }

  private copyJsValues(call: string, handles: Uint32Array, deep: boolean): readonly (JsValues | undefined)[] {
    const { jsValues } = this.store.handles;
    if (jsValues.length === 0) return NO_JS_VALUES;
    const copy = deep ? checkingCopier(this.store, call) : shareJsValues;
    const copies = new Array<JsValues | undefined>(handles.length + 1);
    for (let i = 0; i < copies.length; i++) copies[i] = copy(jsValues[handles[i] ?? Reserved.HANDLE_NONE], i);
    return copies;
  }

  restore(deep: boolean): void {
    const { store } = this;
    const present = handlesIn(store);
    for (let i = 0; i < present.length; i++) store.handles.release(present[i]);
    store.handles.release(Reserved.HANDLE_NONE);
    store.forgetDefinitions();
    this.fill(store, deep);
  }

  /** Puts the state in a new store over another core. The JavaScript values are shared, so nothing may write there. */
  shareWith(store: Store): void {
    this.fill(store, false);
  }

  private fill(store: Store, deep: boolean): void {
    this.image.restore(store.core);
    store.types = this.types;
    // The objects come first, so that the copier can tell them from data.
    for (let i = 0; i < this.objects.length; i++) store.handles.fill(this.handles[i], this.objects[i]);
    const copy = deep && this.jsValues.length > 0 ? jsValuesCopier(store) : shareJsValues;
    for (let i = 0; i < this.jsValues.length; i++) {
      store.handles.fill(this.handles[i] ?? Reserved.HANDLE_NONE, undefined, copy(this.jsValues[i], i));
    }
  }
}
