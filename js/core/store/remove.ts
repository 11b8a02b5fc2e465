import { isId } from '../../base/ids.js';
import type { Layout } from '../../schema/layout.js';
import type { Filter } from '../../schema/terms.js';
import { type Removal, Round, removalKey, type Watched } from './hooks.js';
import type { ComponentRecord } from './record.js';
import { listIds, select } from './select.js';
import type { Store } from './store.js';

/** Runs no hooks. For WORLD_ID it removes the resource. */
export function takeOff(store: Store, id: number, layout: Layout): boolean {
  if (!store.core.remove(id, store.numberOf(layout))) return false;
  if (layout.held.length > 0) store.handles.drop(id, layout);
  return true;
}

function isWatched({ hooks }: Store, record: ComponentRecord): boolean {
  return record.onRemove.size > 0 || hooks.depth > 0;
}

/**
 * Runs those of a component's `onRemove` hooks that have not run yet. If one of them destroys the entity,
 * the destroy comes here too and runs the rest first, so each runs once and can still read the component.
 */
export function announceRemoval({ hooks }: Store, round: Round, id: number, { layout, onRemove }: Watched): void {
  const begun = hooks.removals.get(id) ?? new Map<Layout, Removal>();
  const removal = begun.get(layout) ?? { listeners: onRemove.list(), next: 0 };
  hooks.removals.set(id, begun.set(layout, removal));
  while (removal.next < removal.listeners.length) round.call(removal.listeners[removal.next++], id);
}

export function removeInRound(store: Store, round: Round, id: number, record: ComponentRecord): boolean {
  const { hooks } = store;
  const { layout } = record;
  if (!round.live || !store.has(id, layout) || hooks.removals.get(id)?.has(layout)) return false;
  if (!isWatched(store, record)) return takeOff(store, id, layout);
  announceRemoval(store, round, id, record);
  if (!round.live) return true;
  const begun = hooks.removals.get(id);
  begun?.delete(layout);
  if (begun?.size === 0) hooks.removals.delete(id);
  if (hooks.depth > 0) hooks.removedAt.set(removalKey(id, layout), ++hooks.clock);
  takeOff(store, id, layout);
  return true;
}

/** Removes each of the components from each of the entities, and returns whether any was there. */
export function removeEach(store: Store, ids: Iterable<unknown>, layouts: readonly Layout[]): boolean {
  const records = layouts.map((layout) => store.recordOf(layout));
  const round = new Round(store.hooks);
  let removed = false;
  for (const id of ids) {
    for (const record of records) if (isId(id) && removeInRound(store, round, id, record)) removed = true;
  }
  round.finish();
  return removed;
}

export function remove(store: Store, id: unknown, layout: Layout): boolean {
  const record = store.recordOf(layout);
  if (!isId(id)) return false;
  return isWatched(store, record) ? removeEach(store, [id], [layout]) : takeOff(store, id, layout);
}

export function removeAll(store: Store, filter: Filter, layout: Layout): void {
  const record = store.recordOf(layout);
  if (layout.held.length > 0 || isWatched(store, record)) {
    const holders = listIds(store, filter).filter((id) => store.has(id, layout));
    removeEach(store, holders, [layout]);
  } else {
    select(store, filter);
    store.core.removeSelected(record.number);
  }
}
