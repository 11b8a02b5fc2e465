// Replacing the whole state of a world: clear, restore and a replacing load.
import { ECS_CODES, EcsError } from '../errors.js';
import { MemoryImage } from '../wasm/image.js';
import { Handles } from './handles.js';
import { Round } from './hooks.js';
import { relabel } from './objects.js';
import type { Store } from './store.js';
import { TypeTable } from './type-table.js';

/** A copy of a world's state. */
export class StateCopy {
  readonly store: Store;
  readonly #image: MemoryImage;
  readonly #handles: Handles;
  #types: TypeTable;

  constructor(store: Store) {
    this.store = store;
    this.#image = new MemoryImage(store.core);
    this.#handles = new Handles(store.core);
    this.#types = store.types;
  }

  /** Unless `deep`, data is shared with the world, and the copy is good only while nothing writes to it. */
  capture(call: string, deep: boolean): void {
    this.#image.capture(call);
    this.#handles.copyFrom(this.store.handles, deep);
    this.#types = this.store.types;
  }

  restore(deep: boolean): void {
    this.#image.restore();
    this.store.handles.copyFrom(this.#handles, deep);
    this.store.types = this.#types;
    this.store.forgetDefinitions();
  }
}

export function checkResettable({ core }: Store, call: string): void {
  if (core.pins === 0) return;
  throw new EcsError(ECS_CODES.WORLD_BUSY, `${call}: a chunks() callback is running; call this after it`);
}

export function empty(store: Store): void {
  store.core.clear();
  store.handles.copyFrom(new Handles(store.core), false);
  store.types = new TypeTable();
  store.forgetDefinitions();
}

/** Ends every loop, hook and Fields of the old state, labels the new state's objects, and runs `onReset`. */
export function finishReset(store: Store): void {
  const { hooks, objectCount } = store;
  hooks.beginEpoch(store.core.version);
  if (objectCount === 0 && hooks.onReset.size === 0) return;
  const round = new Round(hooks);
  if (objectCount > 0) relabel(store, round);
  round.callAll(hooks.onReset);
  round.finish();
}

export function clear(store: Store): void {
  checkResettable(store, 'clear');
  empty(store);
  finishReset(store);
}
