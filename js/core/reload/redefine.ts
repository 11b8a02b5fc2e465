import { busy, checkList } from '../../base/errors.js';
import { layoutOf } from '../../schema/component.js';
import type { Layout } from '../../schema/layout.js';
import { layoutsByName, reassignName } from '../../schema/registry.js';
import type { ComponentSchema } from '../../schema/types.js';
import type { Listeners } from '../store/hooks.js';
import { ComponentRecord } from '../store/record.js';
import { defineUnregistered, removeEverywhere } from '../store/replace.js';
import type { Store } from '../store/store.js';
import { storeOf, type World } from '../world/world.js';
import { sameFields } from './carry.js';
import { type Move, moveOf, resetMisfits } from './move.js';

/** One component that is to take over its name. */
interface Succession {
  readonly layout: Layout;
  /** The record that it will have: the registered one if that has the same fields, and otherwise a new one. */
  readonly heir: ComponentRecord;
  readonly move?: Move;
}

function planSuccession(store: Store, layout: Layout): Succession {
  const schema = store.registry.getSchemaByName(layout.name);
  const registered = schema && store.recordOf(layoutOf('redefine', schema));
  if (registered && sameFields(layout, registered.layout)) return { layout, heir: registered };
  const heir = new ComponentRecord(store, layout);
  return { layout, heir, move: registered && moveOf(registered, heir) };
}

/** Runs the new attachments' factories. They may change the world, so the plan is made again until none is owed. */
function planAll(store: Store, layouts: readonly Layout[]): Succession[] {
  let successions: Succession[] = [];
  // Counting this as a loop keeps a factory from calling `redefine`.
  store.loops++;
  try {
    do
      successions = layouts.map((layout, i) => (successions[i]?.move ? successions[i] : planSuccession(store, layout)));
    while (successions.some(({ move }) => move?.make()));
  } finally {
    store.loops--;
  }
  return successions;
}

/** Hands all the listeners to an heir, or without one drops them. */
function bequeath(listeners: Listeners, heir: Listeners | undefined): void {
  for (const listener of listeners.all) heir?.all.add(Object.assign(listener, { owner: heir }));
  listeners.all.clear();
  listeners.update();
  heir?.update();
}

/** Points every definition of the name at the heir, or marks it as replaced. */
function succeed(store: Store, { layout, heir }: Succession): void {
  const namesakes = store.met.get(layout.name) ?? new Map<Layout, ComponentRecord>();
  if (!namesakes.has(layout)) store.met.set(layout.name, namesakes.set(layout, heir));
  const aliases: ComponentSchema[] = [];
  for (const [old, record] of namesakes) {
    const valid = sameFields(old, layout);
    if (record !== heir) {
      bequeath(record.onAdd, valid ? heir.onAdd : undefined);
      bequeath(record.onRemove, valid ? heir.onRemove : undefined);
      if (!valid && !record.replaced) store.generation++;
      record.replaced = true;
    }
    store.records[old.index] = valid ? heir : undefined;
    if (!valid) continue;
    namesakes.set(old, heir);
    aliases.push(old.schema);
    for (const field of old.columns) field.offset ??= heir.layout.columns[field.index].offset;
  }
  reassignName(store.registry, layout.schema, aliases);
  heir.layout = layout;
  // These have the old definition's order of keys.
  heir.idleRings.length = 0;
  heir.columnViews.length = 0;
  resetMisfits(heir);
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
  const successions = planAll(store, layouts);

  const { registry } = store;
  const registered = registry.count;
  // If registering, defining or copying fails, the world is as it was.
  try {
    for (const { layout, heir } of successions) {
      if (!registry.getSchemaByName(layout.name)) registry.register(layout.schema);
      defineUnregistered(heir);
    }
    for (const { move } of successions) move?.copy();
  } catch (error) {
    for (const { heir, move } of successions) if (move) removeEverywhere(heir);
    store.unregisterFrom(registered);
    throw error;
  }
  for (const { move } of successions) move?.finish();
  for (const succession of successions) succeed(store, succession);
  store.forgetDefinitions();
}
