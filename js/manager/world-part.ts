// The part of a manager's save that has what its entities have in the world: typed components, parents and Disabled. It
// is a save of the world itself, in which each entity's object is its id in the manager.
import { DocumentPath } from '../base/document-path.js';
import { stateOf } from '../classes/class-entity.js';
import { internalsOf, loadEntities, type SaveDocument, saveEntities, type World } from '../core/internal.js';
import { Disabled, layoutOf } from '../schema/component.js';
import { registeredLayouts } from '../schema/registry.js';
import type { ComponentSchema } from '../schema/types.js';
import type { Entity } from './entity.js';
import { ENTITY_TYPE } from './format.js';

const REMEDIES = {
  component: 'add it to the list that is passed to deserialize()',
  field: 'add it to the component, or remove it from the save',
  key: 'remove it',
};

function hasStateToSave(world: World, eids: readonly number[]): boolean {
  const internals = internalsOf('serialize', world);
  const layouts = [...registeredLayouts(world.components), layoutOf('serialize', Disabled)];
  const saved = layouts.filter(({ local }) => !local);
  return eids.some((eid) => internals.parentOf(eid) !== null || saved.some((layout) => internals.has(eid, layout)));
}

/** Undefined if the entities have nothing there. */
export function writeWorldPart(world: World, entities: readonly Entity[]): SaveDocument | undefined {
  const eids = entities.map((entity) => stateOf(entity).eid);
  if (!hasStateToSave(world, eids)) return undefined;
  return saveEntities('serialize', world, eids, { save: ({ id }: Entity) => id });
}

/** Checks that each of its entities is another of the save's. `loadWorldPart` checks the rest. */
export function checkWorldPart(part: unknown, ids: readonly number[], path: DocumentPath): void {
  const unused = new Set<unknown>(ids);
  const items = path.array(path.object(part).entities, 'entities');
  path.enter('entities');
  for (const [index, item] of items.entries()) {
    path.enter(index);
    const { type, object } = path.object(item);
    if (type !== ENTITY_TYPE) throw path.expected(`"${ENTITY_TYPE}"`, type, 'type');
    if (!unused.delete(object)) throw path.expected('the id of an entity of the save, once only', object, 'object');
    path.leave();
  }
  path.leave();
}

/** Registers the entities that the part names, which gives each its `eid`. */
export function loadWorldPart(
  world: World,
  part: unknown,
  entities: ReadonlyMap<number, Entity>,
  components: readonly ComponentSchema[],
): void {
  const objects = { load: (id: number) => entities.get(id) as Entity };
  const path = DocumentPath.reading('deserialize');
  path.enter('world');
  loadEntities(world, part, path, { components, objects, remedies: REMEDIES });
}
