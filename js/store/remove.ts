import { isId } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import type { Filter } from '../schema/terms.js';
import { type Removal, Round, removalKey } from './hooks.js';
import { listIds, select } from './select.js';
import type { Store } from './store.js';

function takeOff(store: Store, id: number, layout: Layout): boolean {
  const slot = store.core.wasm.remove(id, store.componentId(layout));
  if (slot === 0) return false;
  if (layout.held.length > 0) store.handles.drop(slot, layout);
  store.version++;
  return true;
}

/**
 * Runs those of a component's `onRemove` hooks that have not run yet. If one of them destroys the entity,
 * the destroy comes here too and runs the rest first, so each runs once and can still read the component.
 */
export function announceRemoval({ hooks }: Store, round: Round, id: number, layout: Layout): void {
  const begun = hooks.removals.get(id) ?? new Map<Layout, Removal>();
  const removal = begun.get(layout) ?? { listeners: hooks.onRemove.get(layout) ?? [], next: 0 };
  hooks.removals.set(id, begun.set(layout, removal));
  while (removal.next < removal.listeners.length) round.call(removal.listeners[removal.next++], id);
}

function removeWithHooks(store: Store, round: Round, id: number, layout: Layout): boolean {
  const { hooks } = store;
  if (!store.has(id, layout) || hooks.removals.get(id)?.has(layout)) return false;
  announceRemoval(store, round, id, layout);
  if (!round.live) return true;
  const begun = hooks.removals.get(id);
  begun?.delete(layout);
  if (begun?.size === 0) hooks.removals.delete(id);
  if (hooks.depth > 0) hooks.removedAt.set(removalKey(id, layout), ++hooks.clock);
  takeOff(store, id, layout);
  return true;
}

export function remove(store: Store, id: unknown, layout: Layout): boolean {
  if (!isId(id)) return false;
  if (!store.hooks.watchRemove(layout)) return takeOff(store, id, layout);
  const round = new Round(store.hooks);
  const removed = removeWithHooks(store, round, id, layout);
  round.finish();
  return removed;
}

export function removeAll(store: Store, filter: Filter, layout: Layout): void {
  if (layout.held.length === 0 && !store.hooks.watchRemove(layout)) {
    select(store, filter);
    store.core.wasm.removeSelected(store.componentId(layout));
    store.version++;
    return;
  }
  const round = new Round(store.hooks);
  const ids = listIds(store, filter).filter((id) => store.has(id, layout));
  for (let i = 0; i < ids.length && round.live; i++) removeWithHooks(store, round, ids[i], layout);
  round.finish();
}
