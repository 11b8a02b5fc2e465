import { Family, Reserved } from '../../../wasm/abi.js';
import { type PlainObject, setOwn } from '../../base/data.js';
import { DocumentPath } from '../../base/document-path.js';
import { checkOptions, warnOnce } from '../../base/errors.js';
import type { MaybeId } from '../../base/ids.js';
import { encodeData, encodeNumber, type Linker } from '../../base/json-data.js';
import { stringifyJson } from '../../base/json-text.js';
import { Disabled, layoutOf } from '../../schema/component.js';
import type { Field } from '../../schema/fields.js';
import { OMIT } from '../../schema/group.js';
import type { Layout } from '../../schema/layout.js';
import { EVERY_OBJECT, type Filter, having } from '../../schema/terms.js';
import { type Cursor, cursorOn } from '../store/cursor.js';
import { listFamily, parentOf } from '../store/hierarchy.js';
import { objectIdFinder } from '../store/object-ids.js';
import { typeOf } from '../store/objects.js';
import { listIds } from '../store/selection.js';
import type { Store } from '../store/store.js';
import { storeOf, type World } from '../world/world.js';
import { checkCodec, FORMAT, type ObjectCodec, type SavedEntity, VERSION } from './format.js';
import { idsToSave } from './subset.js';

/** The options of {@link save}. */
export interface SaveOptions {
  /** Turns registered objects into plain data. */
  objects?: ObjectCodec;
  /** A query or a list of ids: the entities to save. A ref to any other is saved as `null`, and its children as roots. */
  only?: Iterable<MaybeId>;
  /** Plain data, kept under the key `meta`. A version number here tells `migrate` what to do. */
  meta?: unknown;
}

/** Calls back for those of the entities that match. Both lists are in id order, so one pass finds them all. */
function eachMatch(store: Store, entities: SavedEntity[], filter: Filter, visit: (entity: SavedEntity) => void): void {
  const ids = listIds(store, filter);
  for (let i = 0, at = 0; i < ids.length && at < entities.length; ) {
    if (entities[at].id < ids[i]) at++;
    else if (entities[at].id === ids[i++]) visit(entities[at++]);
  }
}

/** Gives the id if its entity is saved, and otherwise null. */
type Saved = (id: number | null) => number | null;

/** Puts the component of an entity or of WORLD_ID into an object under its name, if there is such a component. */
type ComponentEncoder = (components: PlainObject, id: number, layout: Layout) => void;

function componentEncoder(store: Store, path: DocumentPath, saved: Saved, linkTo: Linker): ComponentEncoder {
  // The component in hand. A closure for each would slow the save.
  let cursor: Cursor;
  let name: string;
  const encodeField = (field: Field): unknown => {
    if (field.kind === 'attachment') return OMIT;
    const value = cursor.read(field);
    if (field.isNumber) return encodeNumber(value as number);
    if (field.kind !== 'data') return field.kind === 'ref' ? saved(value as number | null) : value;
    path.enter(name);
    path.enter(field.name);
    const encoded = encodeData(value, path, 'keep it in an attachment', linkTo);
    path.leave();
    path.leave();
    return encoded;
  };
  return (components, id, layout) => {
    cursor = cursorOn(store, id, layout);
    name = layout.name;
    if (cursor.found) setOwn(components, name, layout.root.map(encodeField));
  };
}

function encodeHierarchy(store: Store, entities: SavedEntity[], saved: Saved): void {
  const children = new Map<number, SavedEntity>();
  const parents = new Set<number>();
  for (const entity of entities) {
    const parent = saved(parentOf(store, entity.id));
    if (parent === null) continue;
    entity.parent = parent;
    children.set(entity.id, entity);
    parents.add(parent);
  }
  for (const parent of parents) {
    const ids = listFamily(store, parent, Family.CHILDREN).filter((id) => children.has(id));
    for (const [order, id] of ids.entries()) (children.get(id) as SavedEntity).order = order;
  }
}

function encodeObjects(
  store: Store,
  withObjects: SavedEntity[],
  path: DocumentPath,
  idOfObject: Linker,
  codec?: ObjectCodec,
): void {
  // All are found before any is encoded, since the codec could change the world.
  const objects = withObjects.map(({ id }) => store.handles.objectOf(id));
  const firstIds = new Map<unknown, number>();
  const remedy = codec ? 'have objects.save return plain data' : 'pass objects: { save, load }';
  path.enter('object');
  for (const [i, entity] of withObjects.entries()) {
    const firstId = firstIds.get(objects[i]);
    if (firstId !== undefined) {
      entity.objectOf = firstId;
      continue;
    }
    firstIds.set(objects[i], entity.id);
    path.entity = entity.id;
    const data = codec?.save ? codec.save(objects[i], entity.type as string) : objects[i];
    // Objects are made one by one from their data, so one cannot be linked to another.
    entity.object = encodeData(data, path, remedy, (inner): undefined => {
      if (inner === data || !idOfObject(inner)) return;
      warnOnce('save: a registered object holds another, which loads as a separate copy; use an id');
    });
  }
}

/**
 * The world as JSON text that every later version of the package can load. Attachments and local components are left out.
 * Registered objects must be plain data, unless `objects.save` converts them.
 * @throws `NOT_SERIALIZABLE` for a class instance or a cycle that would be lost, or for data that is shared
 * at so many levels that its copies would be huge. The message names where it is.
 */
export function save(world: World, options: SaveOptions = {}): string {
  const store = storeOf('save', world);
  checkOptions('save', options, ['objects', 'only', 'meta']);
  const { objects, only, meta: givenMeta } = options;
  checkCodec('save', objects);
  const ids = idsToSave(store, only);
  const entities: SavedEntity[] = [];
  for (let i = 0; i < ids.length; i++) entities.push({ id: ids[i] });
  const kept = only && new Set(ids);
  const path = DocumentPath.writing('save');
  const idOfObject = objectIdFinder(store);
  let version = givenMeta === undefined ? 1 : VERSION;

  const saved: Saved = (id) => (kept?.has(id as number) === false ? null : id);
  const linkTo: Linker = (object) => {
    const id = saved(idOfObject(object) ?? null);
    if (id !== null) version = VERSION;
    return id ?? undefined;
  };
  const encodeInto = componentEncoder(store, path, saved, linkTo);

  path.enter('meta');
  const meta = givenMeta === undefined ? undefined : encodeData(givenMeta, path, 'use plain data');
  path.leave();
  // By name, so that equal worlds give equal text.
  const layouts = store.registry
    .schemas()
    .map((schema) => layoutOf('save', schema))
    .filter(({ local }) => !local)
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const resources = {};
  path.enter('resources');
  for (const layout of layouts) encodeInto(resources, Reserved.WORLD_ID, layout);
  path.leave();

  const nextId = store.lastId + 1;
  const withObjects: SavedEntity[] = [];
  eachMatch(store, entities, EVERY_OBJECT, (entity) => {
    entity.type = typeOf(store, entity.id)?.name;
    withObjects.push(entity);
  });
  encodeHierarchy(store, entities, saved);
  eachMatch(store, entities, having(layoutOf('save', Disabled)), (entity) => {
    entity.disabled = true;
  });
  for (const layout of layouts) {
    eachMatch(store, entities, having(layout), (entity) => {
      path.entity = entity.id;
      entity.components ??= {};
      encodeInto(entity.components, entity.id, layout);
    });
  }
  encodeObjects(store, withObjects, path, idOfObject, objects);
  return stringifyJson('save', { format: FORMAT, version, meta, nextId, resources, entities });
}
