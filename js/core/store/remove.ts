import { isId } from '../../base/ids.js';
import type { Layout } from '../../schema/layout.js';
import type { Filter } from '../../schema/terms.js';
import { HookDispatch, type OnRemoveHooks, removalKey } from './hooks.js';
import type { ComponentRecord } from './record.js';
import { listIds, select } from './selection.js';
import type { Store } from './store.js';

/** Runs no hooks. For WORLD_ID it removes the resource. */
export function removeWithoutHooks(store: Store, id: number, layout: Layout): boolean {
  if (!store.core.remove(id, store.numberOf(layout))) return false;
  if (layout.jsFields.length > 0) store.handles.dropJsValues(id, layout);
  return true;
}

export function involvesHooks({ hooks }: Store, record: ComponentRecord): boolean {
  return record.onRemove.size > 0 || hooks.depth > 0;
}

/**
 * Runs those of a component's `onRemove` hooks that have not run yet. If one of them destroys the entity,
 * the destroy comes here too and runs the rest first, so each runs once and can still read the component.
 */
export function fireOnRemove(
  { hooks }: Store,
  dispatch: HookDispatch,
  id: number,
  { layout, onRemove }: OnRemoveHooks,
): void {
  const begun = hooks.removalOf(id, layout);
  const removal = begun ?? { id, layout, listeners: onRemove.list(), next: 0 };
  if (!begun) hooks.removals.push(removal);
  while (removal.next < removal.listeners.length) dispatch.call(removal.listeners[removal.next++], id);
}

export function removeWithHooks(store: Store, dispatch: HookDispatch, id: number, record: ComponentRecord): boolean {
  const { hooks } = store;
  const { layout } = record;
  if (!dispatch.live || !store.has(id, layout) || hooks.removalOf(id, layout)) return false;
  if (!involvesHooks(store, record)) return removeWithoutHooks(store, id, layout);
  fireOnRemove(store, dispatch, id, record);
  if (!dispatch.live) return true;
  hooks.endRemovals(id, layout);
  if (hooks.depth > 0) hooks.removedAt.set(removalKey(id, layout), ++hooks.clock);
  removeWithoutHooks(store, id, layout);
  return true;
}

/** Removes each of the components from each of the entities, and returns whether any was there. */
export function removeEach(store: Store, ids: Iterable<unknown>, layouts: readonly Layout[]): boolean {
  const records = layouts.map((layout) => store.recordOf(layout));
  const dispatch = new HookDispatch(store.hooks);
  let removed = false;
  for (const id of ids) {
    for (const record of records) if (isId(id) && removeWithHooks(store, dispatch, id, record)) removed = true;
  }
  dispatch.finish();
  return removed;
}

export function remove(store: Store, id: unknown, layout: Layout): boolean {
  const record = store.recordOf(layout);
  if (!isId(id)) return false;
  return involvesHooks(store, record) ? removeEach(store, [id], [layout]) : removeWithoutHooks(store, id, layout);
}

/** Runs no hooks, and leaves JavaScript values alone. */
export function removeFromMatches(store: Store, filter: Filter, record: ComponentRecord): void {
  store.core.removeSelected(select(store, filter), record.number);
}

export function removeAll(store: Store, filter: Filter, layout: Layout): void {
  const record = store.recordOf(layout);
  if (layout.jsFields.length > 0 || involvesHooks(store, record)) {
    const ids = listIds(store, filter).filter((id) => store.has(id, layout));
    removeEach(store, ids, [layout]);
  } else {
    removeFromMatches(store, filter, record);
  }
}
