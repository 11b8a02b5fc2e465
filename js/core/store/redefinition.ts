// The store's bookkeeping for `redefine`: handing a component's name, hooks and JavaScript values to a new definition.
import { busy } from '../../base/errors.js';
import { layoutOf } from '../../schema/component.js';
import type { Layout } from '../../schema/layout.js';
import { reassignName } from '../../schema/registry.js';
import type { ComponentSchema } from '../../schema/types.js';
import type { Listeners } from './hooks.js';
import type { ComponentRecord } from './record.js';
import type { Store } from './store.js';

/** Throws if any of the user's callbacks is running, since it may be using a definition's storage. */
export function checkNoCallback(store: Store, call: string): void {
  if (store.loops > 0 || store.core.pins > 0 || store.hooks.depth > 0) throw busy(call, "a hook or a loop's callback");
}

/** Runs the user's code in such a way that `checkNoCallback` throws inside it. */
export function runAsCallback<T>(store: Store, action: () => T): T {
  store.loops++;
  try {
    return action();
  } finally {
    store.loops--;
  }
}

/** The record of the component that is registered under a name, if any. */
export function registeredRecord(store: Store, name: string): ComponentRecord | undefined {
  const schema = store.registry.getSchemaByName(name);
  return schema && store.recordOf(layoutOf('redefine', schema));
}

/**
 * Gives C each record's definition, registers those whose names are new, and then calls `fill`. If any of that throws,
 * the registry is as it was.
 */
export function defineTogether(store: Store, records: ReadonlyMap<Layout, ComponentRecord>, fill: () => void): void {
  const { registry } = store;
  const registered = registry.count;
  try {
    for (const [layout, record] of records) {
      if (!registry.getSchemaByName(layout.name)) registry.register(layout.schema);
      store.defineInCore('redefine', record);
    }
    fill();
  } catch (error) {
    store.unregisterFrom(registered);
    store.forgetDefinitions();
    throw error;
  }
}

/** Swaps the data and attachments that an entity has for one definition for those of another with the same name. */
export function replaceJsValues(store: Store, id: number, from: Layout, to: Layout, values: unknown[]): void {
  if (to.jsFields.length > 0) store.handles.setJsValues(id, { layout: to, values, next: undefined });
  else if (from.jsFields.length > 0) store.handles.dropJsValues(id, from);
}

/** Without `to`, the listeners are dropped. */
function moveListeners(from: Listeners, to: Listeners | undefined): void {
  if (to) {
    for (const listener of from.all) {
      listener.owner = to;
      to.all.add(listener);
    }
  }
  from.all.clear();
  from.update();
  to?.update();
}

/**
 * Makes `layout` the registered definition of its name, stored under `newRecord`. Each earlier definition of the name
 * that `isCompatible` becomes an alias of it, and hands over its hooks. Any other is marked as replaced.
 */
export function takeOverName(
  store: Store,
  layout: Layout,
  newRecord: ComponentRecord,
  isCompatible: (earlier: Layout) => boolean,
): void {
  const sameName = store.recordsByName.get(layout.name) ?? new Map<Layout, ComponentRecord>();
  store.recordsByName.set(layout.name, sameName);
  if (!sameName.has(layout)) sameName.set(layout, newRecord);

  const aliases: ComponentSchema[] = [];
  let fieldsChanged = false;
  for (const [definition, record] of sameName) {
    const successor = isCompatible(definition) ? newRecord : undefined;
    if (record !== newRecord) {
      moveListeners(record.onAdd, successor?.onAdd);
      moveListeners(record.onRemove, successor?.onRemove);
      if (!successor && !record.replaced) fieldsChanged = true;
      record.replaced = true;
    }
    store.records[definition.index] = successor;
    if (successor) {
      sameName.set(definition, successor);
      aliases.push(definition.schema);
      // C tells the offsets only to the definition that it is given.
      for (const field of definition.columns) field.offset ??= successor.layout.columns[field.index].offset;
    }
  }
  reassignName(store.registry, layout.schema, aliases);
  newRecord.layout = layout;
  // The views that loops keep for reuse have the old definition's order of keys.
  newRecord.idleRings.length = 0;
  newRecord.columnViews.length = 0;
  store.core.countRedefinition(fieldsChanged);
  store.forgetDefinitions();
}
