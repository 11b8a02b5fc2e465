import { busy, checkList } from '../../base/errors.js';
import { layoutOf } from '../../schema/component.js';
import type { Layout } from '../../schema/layout.js';
import { layoutsByName, reassignName } from '../../schema/registry.js';
import type { ComponentSchema } from '../../schema/types.js';
import type { Listeners } from '../store/hooks.js';
import { ComponentRecord } from '../store/record.js';
import { removeEverywhere } from '../store/replace.js';
import type { Store } from '../store/store.js';
import { storeOf, type World } from '../world/world.js';
import { sameFields } from './carry.js';
import { type Move, moveOf, resetInvalidValues } from './move.js';

/** One component that is to take over its name. */
interface Redefinition {
  readonly layout: Layout;
  /** The record that it will have: the registered one if that has the same fields, and otherwise a new one. */
  readonly newRecord: ComponentRecord;
  readonly move?: Move;
}

function prepareRedefinition(store: Store, layout: Layout): Redefinition {
  const schema = store.registry.getSchemaByName(layout.name);
  const registered = schema && store.recordOf(layoutOf('redefine', schema));
  if (registered && sameFields(layout, registered.layout)) return { layout, newRecord: registered };
  const newRecord = new ComponentRecord(layout, store);
  return { layout, newRecord, move: registered && moveOf(store, registered, newRecord) };
}

/** Runs the new attachments' factories. They may change the world, so the plan is made again until none is owed. */
function prepareAll(store: Store, layouts: readonly Layout[]): Redefinition[] {
  let redefinitions: Redefinition[] = [];
  // Counting this as a loop keeps a factory from calling `redefine`.
  store.loops++;
  try {
    do
      redefinitions = layouts.map((layout, i) =>
        redefinitions[i]?.move ? redefinitions[i] : prepareRedefinition(store, layout),
      );
    while (redefinitions.some(({ move }) => move?.make()));
  } finally {
    store.loops--;
  }
  return redefinitions;
}

/** Hands all the listeners to an new record, or without one drops them. */
function moveListeners(listeners: Listeners, newRecord: Listeners | undefined): void {
  for (const listener of listeners.all) newRecord?.all.add(Object.assign(listener, { owner: newRecord }));
  listeners.all.clear();
  listeners.update();
  newRecord?.update();
}

/** Points every definition of the name at the new record, or marks it as replaced. */
function takeOverName(store: Store, { layout, newRecord }: Redefinition): void {
  const sameName = store.recordsByName.get(layout.name) ?? new Map<Layout, ComponentRecord>();
  if (!sameName.has(layout)) store.recordsByName.set(layout.name, sameName.set(layout, newRecord));
  const aliases: ComponentSchema[] = [];
  let fieldsChanged = false;
  for (const [old, record] of sameName) {
    const valid = sameFields(old, layout);
    if (record !== newRecord) {
      moveListeners(record.onAdd, valid ? newRecord.onAdd : undefined);
      moveListeners(record.onRemove, valid ? newRecord.onRemove : undefined);
      if (!valid && !record.replaced) fieldsChanged = true;
      record.replaced = true;
    }
    store.records[old.index] = valid ? newRecord : undefined;
    if (!valid) continue;
    sameName.set(old, newRecord);
    aliases.push(old.schema);
    for (const field of old.columns) field.offset ??= newRecord.layout.columns[field.index].offset;
  }
  reassignName(store.registry, layout.schema, aliases);
  newRecord.layout = layout;
  // These have the old definition's order of keys.
  newRecord.idleRings.length = 0;
  newRecord.columnViews.length = 0;
  resetInvalidValues(store, newRecord);
  store.core.countRedefinition(fieldsChanged);
}

/**
 * Registers components in place of those with the same names, as after a hot reload. Entities and resources keep
 * each value that a load would keep, and their attachments; other fields take their defaults. No hook runs.
 *
 * An old definition with the same fields and options stays valid as another name for the new one. Using any other throws, its
 * hooks are dropped, and snapshots from before are refused.
 * @throws `WORLD_BUSY` in a hook or a loop's callback, `COMPONENT_LIMIT_REACHED`, `OUT_OF_MEMORY`
 */
export function redefine(world: World, components: Iterable<ComponentSchema>): void {
  const store = storeOf('redefine', world);
  checkList('redefine', 'components to be a list', components);
  const listed = Array.from(components, (component) => layoutOf('redefine', component));
  const layouts = [...layoutsByName('redefine', listed).values()];
  if (store.loops > 0 || store.core.pins > 0 || store.hooks.depth > 0) {
    throw busy('redefine', 'a hook or a loop');
  }
  const redefinitions = prepareAll(store, layouts);

  const { registry } = store;
  const registered = registry.count;
  // If registering, defining or copying fails, the world is as it was.
  try {
    for (const { layout, newRecord } of redefinitions) {
      if (!registry.getSchemaByName(layout.name)) registry.register(layout.schema);
      store.defineInCore('redefine', newRecord);
    }
    for (const { move } of redefinitions) move?.copy();
  } catch (error) {
    for (const { newRecord, move } of redefinitions) if (move) removeEverywhere(store, newRecord);
    store.unregisterFrom(registered);
    store.forgetDefinitions();
    throw error;
  }
  for (const { move } of redefinitions) move?.finish();
  for (const redefinition of redefinitions) takeOverName(store, redefinition);
  store.forgetDefinitions();
}
