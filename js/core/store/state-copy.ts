// A copy of all of a world's state, in wasm memory and in JavaScript: for a snapshot, or to undo a refused load.
import { Reserved } from '../../../wasm/abi.js';
import { type Copier, copyData, isContainer } from '../../base/data.js';
import type { Field } from '../../schema/fields.js';
import { EVERY_WITH_JS_VALUES } from '../../schema/terms.js';
import { MemoryImage } from '../wasm/image.js';
import type { JsValues } from './handles.js';
import { objectIdFinder, warnUntracked } from './object-ids.js';
import { listInStorageOrder } from './selection.js';
import type { Store } from './store.js';

/** The handles in use, so that copying costs what is alive and not how long the arrays have grown. */
const handlesIn = (store: Store): Uint32Array => listInStorageOrder(store, EVERY_WITH_JS_VALUES, 'handles');

/**
 * Returns the function that copies an entity's JavaScript values. Attachments and registered objects are shared with the
 * original, and so is whatever else is not data.
 */
function jsValuesCopier(store: Store): (first: JsValues | undefined) => JsValues | undefined {
  const idOfObject = objectIdFinder(store);
  let field: Field;
  const copier: Copier = {
    copies: new Map(),
    substitute(item) {
      if (idOfObject(item)) return item;
      if (!isContainer(item)) warnUntracked(field, item);
      return undefined;
    },
  };
  return (first) => {
    let next: JsValues | undefined;
    for (let entry = first; entry; entry = entry.next) {
      const { layout } = entry;
      const values = entry.values.slice();
      for (field of layout.jsFields) {
        if (field.kind === 'data') values[field.index] = copyData(values[field.index], undefined, copier);
      }
      next = { layout, values, next };
    }
    return next;
  };
}

const shareJsValues = (first: JsValues | undefined): JsValues | undefined => first;

/** A copy of a world's state. */
export class StateCopy {
  private readonly image = new MemoryImage(this.store.core);
  /** The core's count of them when the copy was made. */
  redefinitions = 0;
  private types = this.store.types;
  private handles: Uint32Array = new Uint32Array(0);
  /** By position in `handles`. The resources come last in `jsValues`, if the world has any JavaScript values. */
  private readonly objects: (object | undefined)[] = [];
  private readonly jsValues: (JsValues | undefined)[] = [];

  constructor(readonly store: Store) {}

  /**
   * Unless `deep`, the copy is for undoing a refused call. It shares data with the world, so it is good only while
   * nothing writes to that, and it has the external buffers too.
   */
  capture(call: string, deep: boolean): void {
    const { objects, jsValues } = this.store.handles;
    const handles = handlesIn(this.store);
    this.image.capture(call, !deep);
    this.redefinitions = this.store.core.redefinitions;
    this.types = this.store.types;
    this.handles = handles;
    for (let i = 0; i < handles.length; i++) this.objects[i] = objects[handles[i]];
    this.objects.length = handles.length;
    const length = jsValues.length > 0 ? handles.length + 1 : 0;
    const copy = deep && length > 0 ? jsValuesCopier(this.store) : shareJsValues;
    for (let i = 0; i < length; i++) this.jsValues[i] = copy(jsValues[handles[i] ?? Reserved.HANDLE_NONE]);
    this.jsValues.length = length;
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
      store.handles.fill(this.handles[i] ?? Reserved.HANDLE_NONE, undefined, copy(this.jsValues[i]));
    }
  }
}
