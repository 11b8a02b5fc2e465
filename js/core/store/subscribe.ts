// Subscribing to each event, and keeping the flags by which a change knows that nobody is listening.
import { checkFunction } from '../errors.js';
import type { Layout } from '../schema/layout.js';
import type { Hook } from './hooks.js';
import type { Store } from './store.js';

function noteDestroyHooks({ hooks, watchedRemovals }: Store): void {
  hooks.destroyListeners = hooks.onDestroy.size + watchedRemovals.size;
}

export function onAdd(store: Store, layout: Layout, callback: Hook): () => void {
  checkFunction('onAdd', callback);
  const record = store.recordOf(layout);
  return record.onAdd.subscribe(callback, () => {
    record.chores = layout.held.length + record.onAdd.size;
    store.staged.count = -1;
  });
}

export function onRemove(store: Store, layout: Layout, callback: Hook): () => void {
  checkFunction('onRemove', callback);
  const record = store.recordOf(layout);
  return record.onRemove.subscribe(callback, () => {
    if (record.onRemove.size > 0) store.watchedRemovals.add(record);
    else store.watchedRemovals.delete(record);
    noteDestroyHooks(store);
  });
}

export function onDestroy(store: Store, callback: Hook): () => void {
  checkFunction('onDestroy', callback);
  return store.hooks.onDestroy.subscribe(callback, () => noteDestroyHooks(store));
}

export function onReset(store: Store, callback: () => void): () => void {
  checkFunction('onReset', callback);
  return store.hooks.onReset.subscribe(callback);
}
