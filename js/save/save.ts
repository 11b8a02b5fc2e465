import { Kind } from '../../wasm/abi.js';
import { checkOptions } from '../errors.js';
import { Disabled, layoutOf } from '../schema/component.js';
import { type PlainObject, setOwn } from '../schema/data.js';
import type { Layout } from '../schema/layout.js';
import { EVERYTHING, filterOf } from '../schema/terms.js';
import type { ComponentSchema } from '../schema/types.js';
import { listFamily, parentOf } from '../store/hierarchy.js';
import { listIds, select, takeIds } from '../store/select.js';
import type { Store } from '../store/store.js';
import { type Cursor, entityCursor, resourceCursor } from '../world/cursor.js';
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

function encodeComponent(cursor: Cursor, place: Place): PlainObject {
  const { fields, name } = cursor.layout;
  const saved: PlainObject = {};
  for (const field of fields) {
    if (field.kind === Kind.ATTACHMENT) continue;
    const value = cursor.read(field);
    if (field.kind === Kind.DATA) {
      place.enter(name);
      place.enter(field.name);
      saved[field.name] = encodeData(value, place, 'keep it in an attachment');
      place.leave();
      place.leave();
    } else {
      saved[field.name] = field.kind < Kind.BOOL ? encodeNumber(value as number) : value;
    }
  }
  return saved;
}

function holdersOf(store: Store, component: ComponentSchema): Uint32Array {
  return takeIds(store, select(store, filterOf([component], true)));
}

function encodeEntities(store: Store, layouts: Layout[], place: Place): SavedEntity[] {
  const { types } = store.handles;
  const bySlot: SavedEntity[] = [];
  const entityOf = (id: number): SavedEntity => bySlot[store.slotOf(id)];
  const parents = new Set<number>();
  const entities = Array.from(listIds(store, EVERYTHING), (id) => {
    const slot = store.slotOf(id);
    const entity: SavedEntity = { id };
    const parent = parentOf(store, id);
    if (slot < types.length && types[slot]) entity.type = types[slot].name;
    if (parent !== null) {
      entity.parent = parent;
      parents.add(parent);
    }
    while (bySlot.length < slot) bySlot.push(entity);
    bySlot[slot] = entity;
    return entity;
  });
  for (const parent of parents) {
    for (const [order, child] of listFamily(store, parent, false).entries()) entityOf(child).order = order;
  }
  for (const id of holdersOf(store, Disabled)) entityOf(id).disabled = true;
  for (const layout of layouts) {
    for (const id of holdersOf(store, layout.schema)) {
      const cursor = entityCursor(store, id, layout) as Cursor;
      const entity = bySlot[cursor.slot];
      place.entity = id;
      entity.components ??= {};
      setOwn(entity.components, layout.name, encodeComponent(cursor, place));
    }
  }
  return entities;
}

function encodeObjects(store: Store, entities: SavedEntity[], codec: ObjectCodec | undefined, place: Place): void {
  // All are found before any is encoded, since the codec could change the world.
  const holders = entities.filter((entity) => entity.type !== undefined);
  const objects = holders.map(({ id }) => store.handles.objects[store.slotOf(id)]);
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
 * @throws `NOT_SERIALIZABLE` for a class instance or a cycle that would be lost, naming the place.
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
    const cursor = resourceCursor(store, layout);
    if (cursor) setOwn(resources, layout.name, encodeComponent(cursor, place));
  }
  place.leave();
  const nextId = store.lastId + 1;
  const entities = encodeEntities(store, layouts, place);
  encodeObjects(store, entities, options.objects, place);
  return stringifyJson('save', { format: FORMAT, version: VERSION, nextId, resources, entities });
}
