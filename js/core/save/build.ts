// Puts the entities of a parsed save into a world.

import type { ObjectData } from '../../base/object-links.js';
import type { JsValues } from '../store/handles.js';
import { setParent } from '../store/hierarchy.js';
import { type LoadedAt, spawnLoaded, spawnLoadedInOrder } from '../store/load.js';
import { checkRegistrable } from '../store/objects.js';
import { makeJsValues } from '../store/pending-write.js';
import type { Store } from '../store/store.js';
import { batchesOf } from './batches.js';
import type { ObjectCodec } from './format.js';
import type { ParsedSave } from './parsed.js';
import { decodeStorage } from './storage-text.js';

/** The values of a save that JavaScript will hold. Each list goes by index in the save's entities or resources. */
export interface JsContents {
  readonly objects: (object | undefined)[];
  readonly entityValues: (JsValues | undefined)[];
  readonly resourceValues: (JsValues | undefined)[];
}

/** Runs `objects.load` and every factory, so that none of them can fail once the world has begun to change. */
export function makeJsContents(parsed: ParsedSave, codec: ObjectCodec | undefined): JsContents {
  const { entities, parts, resources, data } = parsed;
  const sources: ObjectData[] = [];
  for (const { id, type, objectData, objectOf } of entities) {
    if (type !== undefined) sources.push({ id, type, data: objectData, sameAs: objectOf });
  }
  const objects = data.links.makeObjects('load', sources, codec?.load?.bind(codec));
  for (const { id, type } of sources) checkRegistrable('load: objects.load', type, objects.get(id));
  return {
    objects: entities.map(({ id, type }) => (type === undefined ? undefined : (objects.get(id) as object))),
    entityValues: entities.map((entity) =>
      parts.hasJsFieldsIn(entity) ? makeJsValues(parts.partsIn(entity), data) : undefined,
    ),
    resourceValues: parts.partsIn(resources).map((part) => makeJsValues([part], data)),
  };
}

/** Gives the new id for a saved one, or 0 for an entity that is not in the save. */
function idMapper(parsed: ParsedSave, ids: readonly number[]): (savedId: number) => number {
  return (savedId) => {
    const index = savedId === 0 ? -1 : parsed.indexOf(savedId);
    return index < 0 ? 0 : ids[index];
  };
}

/** Registers the components in the order that the save first names them, whatever the order of storage. */
function prepareEntities(store: Store, parsed: ParsedSave, contents: JsContents, ids: readonly number[]): LoadedAt {
  const { entities, parts } = parsed;
  for (const { firstPart, partsEnd } of entities) {
    for (let part = firstPart; part < partsEnd; part++) store.define('load', parts.layouts[part]);
  }
  const newIdOf = idMapper(parsed, ids);
  return (index) => ({
    id: ids[index],
    parts: parts.partsIn(entities[index], newIdOf),
    type: entities[index].type,
    jsValues: contents.entityValues[index],
    object: contents.objects[index],
  });
}

function setParents(store: Store, parsed: ParsedSave, ids: readonly number[]): void {
  const newIdOf = idMapper(parsed, ids);
  const children = parsed.entities.filter(({ parent }) => parent !== 0).sort((a, b) => a.order - b.order);
  for (const { id, parent } of children) setParent(store, newIdOf(id), newIdOf(parent));
}

/**
 * Spawns the save's entities with these ids, packed by their components, and makes `lastId` the world's last. Runs none
 * of the user's code.
 */
export function buildPacked(
  store: Store,
  parsed: ParsedSave,
  contents: JsContents,
  ids: readonly number[],
  lastId: number,
): void {
  spawnLoaded(store, batchesOf(parsed), prepareEntities(store, parsed, contents, ids), lastId);
  setParents(store, parsed, ids);
}

/**
 * Gives an empty world the save's entities, each where it was stored. It returns false if the save has no storage order
 * that fits them, and the world is then good only to be replaced. Runs none of the user's code.
 */
export function buildAsStored(store: Store, parsed: ParsedSave, contents: JsContents, ids: readonly number[]): boolean {
  const order = decodeStorage(parsed.storage, ids.length);
  if (!order) return false;
  const loadedAt = prepareEntities(store, parsed, contents, ids);
  if (!spawnLoadedInOrder(store, ids, loadedAt, parsed.nextId - 1, order)) return false;
  setParents(store, parsed, ids);
  return true;
}
