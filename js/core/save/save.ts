import { Reserved } from '../../../wasm/abi.js';
import { checkOptions } from '../errors.js';
import { Disabled, layoutOf } from '../schema/component.js';
import { type PlainObject, setOwn } from '../schema/data.js';
import { OMIT } from '../schema/group.js';
import type { Layout } from '../schema/layout.js';
import { EVERY_OBJECT, EVERYTHING, type Filter, filterOf, withDisabled } from '../schema/terms.js';
import { type Cursor, withCursor } from '../store/cursor.js';
import { listFamily, parentOf } from '../store/hierarchy.js';
import { typeOf } from '../store/objects.js';
import { listIds } from '../store/select.js';
import type { Store } from '../store/store.js';
import { storeOf, type World } from '../world/world.js';
import { checkCodec, FORMAT, type ObjectCodec, VERSION } from './format.js';
import { stringifyJson } from './json.js';
import { Place } from './place.js';
import { encodeData, encodeNumber } from './values.js';

interface SavedEntity {
  id: number;
  type?: string;
  parent?: number;
  order?: number;
  disabled?: true;
  components?: PlainObject;
  object?: unknown;
  objectOf?: number;
}

function encodeComponent({ root, name }: Layout, cursor: Cursor, place: Place): PlainObject {
  return root.map((field) => {
    if (field.kind === 'attachment') return OMIT;
    const value = cursor.read(field);
    if (field.kind !== 'data') return field.isNumber ? encodeNumber(value as number) : value;
    place.enter(name);
    place.enter(field.name);
    const encoded = encodeData(value, place, 'keep it in an attachment');
    place.leave();
    place.leave();
    return encoded;
  });
}

/** Those of the entities that match. Both lists are in id order, so one pass finds them all. */
function matching(store: Store, entities: SavedEntity[], filter: Filter): SavedEntity[] {
  const found: SavedEntity[] = [];
  const ids = listIds(store, filter);
  for (let at = 0; found.length < ids.length; at++) if (entities[at].id === ids[found.length]) found.push(entities[at]);
  return found;
}

function encodeHierarchy(store: Store, entities: SavedEntity[]): void {
  const children = new Map<number, SavedEntity>();
  const parents = new Set<number>();
  for (const entity of entities) {
    const parent = parentOf(store, entity.id);
    if (parent === null) continue;
    entity.parent = parent;
    children.set(entity.id, entity);
    parents.add(parent);
  }
  for (const parent of parents) {
    for (const [order, child] of listFamily(store, parent, false).entries())
      (children.get(child) as SavedEntity).order = order;
  }
}

function encodeEntities(store: Store, layouts: Layout[], place: Place): SavedEntity[] {
  const entities = Array.from(listIds(store, EVERYTHING), (id): SavedEntity => ({ id }));
  for (const entity of matching(store, entities, EVERY_OBJECT)) entity.type = typeOf(store, entity.id)?.name;
  encodeHierarchy(store, entities);
  for (const entity of matching(store, entities, filterOf([Disabled]))) entity.disabled = true;
  const encode = (cursor: Cursor, layout: Layout): PlainObject => encodeComponent(layout, cursor, place);
  for (const layout of layouts) {
    for (const entity of matching(store, entities, withDisabled(filterOf([layout.schema])))) {
      place.entity = entity.id;
      entity.components ??= {};
      setOwn(entity.components, layout.name, withCursor(store, entity.id, layout, encode));
    }
  }
  return entities;
}

function encodeObjects(store: Store, entities: SavedEntity[], codec: ObjectCodec | undefined, place: Place): void {
  // All are found before any is encoded, since the codec could change the world.
  const holders = entities.filter((entity) => entity.type !== undefined);
  const objects = holders.map(({ id }) => store.handles.objectOf(id));
  const firstIds = new Map<unknown, number>();
  const remedy = codec ? 'have objects.save return plain data' : 'pass objects: { save, load } to convert it';
  place.enter('object');
  for (const [i, entity] of holders.entries()) {
    const firstId = firstIds.get(objects[i]);
    if (firstId !== undefined) {
      entity.objectOf = firstId;
      continue;
    }
    firstIds.set(objects[i], entity.id);
    place.entity = entity.id;
    entity.object = encodeData(codec?.save ? codec.save(objects[i], entity.type as string) : objects[i], place, remedy);
  }
}

/**
 * The world as JSON text that every later version of the package can load. Attachments are left out.
 * Registered objects must be plain data, unless `objects.save` converts them.
 * @throws `NOT_SERIALIZABLE` for a class instance or a cycle that would be lost, or for data that is shared
 * at so many levels that its copies would be huge. The message names the place.
 */
export function save(world: World, options: { objects?: ObjectCodec } = {}): string {
  const store = storeOf('save', world);
  checkOptions('save', options, ['objects']);
  checkCodec('save', options.objects);
  const place = Place.writing('save');
  // By name, so that equal worlds give equal text.
  const layouts = store.registry.schemas().map((schema) => layoutOf('save', schema));
  layouts.sort((a, b) => (a.name < b.name ? -1 : 1));

  const resources = {};
  place.enter('resources');
  for (const layout of layouts) {
    const cursor = withCursor(store, Reserved.WORLD_ID, layout, (cursor) => cursor);
    if (cursor) setOwn(resources, layout.name, encodeComponent(layout, cursor, place));
  }
  place.leave();
  const nextId = store.lastId + 1;
  const entities = encodeEntities(store, layouts, place);
  encodeObjects(store, entities, options.objects, place);
  return stringifyJson('save', { format: FORMAT, version: VERSION, nextId, resources, entities });
}
