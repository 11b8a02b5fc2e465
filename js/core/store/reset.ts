import { busy } from '../../base/errors.js';
import { HookDispatch } from './hooks.js';
import { relabel } from './objects.js';
import { StateCopy } from './state-copy.js';
import type { Store } from './store.js';
import { TypeTable } from './type-table.js';

export function checkResettable({ core }: Store, call: string): void {
  if (core.pins > 0) throw busy(call, 'a chunks() callback');
}

/** The first step of a reset. */
export function runBeforeReset({ beforeReset }: Store): void {
  for (const callback of beforeReset) callback();
}

function empty(store: Store): void {
  store.core.clear();
  store.handles.objects.length = 0;
  store.handles.jsValues.length = 0;
  store.types = new TypeTable();
  store.forgetDefinitions();
}

/** Ends every loop, hook and Fields of the old state, labels the new state's objects, and runs `onReset`. */
export function finishReset(store: Store): void {
  const { hooks, objectCount } = store;
  store.core.countReset();
  if (hooks.depth > 0) {
    hooks.dying.clear();
    hooks.removals.clear();
  }
  if (objectCount === 0 && hooks.onReset.size === 0) return;
  const dispatch = new HookDispatch(hooks);
  if (objectCount > 0) relabel(store, dispatch);
  dispatch.callAll(hooks.onReset);
  dispatch.finish();
}

export function clear(store: Store): void {
  checkResettable(store, 'clear');
  runBeforeReset(store);
  empty(store);
  finishReset(store);
}

/** A reset to the state that `build` makes in an empty world. If that throws, the world is as it was. */
export function replaceState(store: Store, call: string, build: () => void): void {
  const registered = store.registry.count;
  const before = new StateCopy(store);
  runBeforeReset(store);
  before.capture(call, false);
  try {
    empty(store);
    build();
  } catch (error) {
    runBeforeReset(store);
    before.restore(false);
    store.unregisterFrom(registered);
    throw error;
  }
  finishReset(store);
}
