// Turns a world into the text of a save.
import { Reserved } from '../../../wasm/abi.js';
import { type PlainObject, setOwn } from '../../base/data.js';
import { DataEncoder, finalJson } from '../../base/data-encoder.js';
import { DocumentPath } from '../../base/document-path.js';
import { encodeNumber } from '../../base/json-data.js';
import { makeText } from '../../base/json-text.js';
import { Disabled, layoutOf } from '../../schema/component.js';
import type { Field } from '../../schema/fields.js';
import { OMIT } from '../../schema/group.js';
import type { Layout } from '../../schema/layout.js';
import { registeredLayouts } from '../../schema/registry.js';
import { EVERY_OBJECT, EVERYTHING, type Filter, having } from '../../schema/terms.js';
import { type Cursor, cursorOn } from '../store/cursor.js';
import { isDisabled, parentOf } from '../store/hierarchy.js';
import { objectIdFinder } from '../store/object-ids.js';
import { typeOf } from '../store/objects.js';
import { listIds } from '../store/selection.js';
import { storageOrderOf } from '../store/storage-order.js';
import type { Store } from '../store/store.js';
import { listChildrenAmong, listMatching } from '../store/subset.js';
import { EntityList } from './entity-list.js';
import { FORMAT, type ObjectCodec, type SavedEntity, VERSION } from './format.js';
import { encodeMeta } from './meta.js';
import { encodeStorage } from './storage-text.js';

/** Puts a component into the `components` of an entity, or into the resources. Each call takes the next one's values. */
type ComponentWriter = (components: PlainObject) => void;

/** What a save says about the world as a whole. */
interface WorldKeys {
  readonly meta?: unknown;
  readonly resourceWriters: readonly ComponentWriter[];
  readonly storage?: unknown;
}

/**
 * Makes one text. It first reads all that it needs of the world, and the order of those steps is the order of each
 * entity's keys. Only then is it known which data is shared.
 */
export class SaveEncoder {
  private readonly path = DocumentPath.writing(this.call);
  private readonly idOfObject = objectIdFinder(this.store);
  private readonly data = new DataEncoder(
    this.path,
    (object) => this.idIfSaved(this.idOfObject(object) ?? null) ?? undefined,
  );
  private readonly entities: EntityList;
  /** Undefined when every entity is saved. */
  private readonly savedIds: Set<number> | undefined;

  /** `subset` is the live ids to save, in order. Without it, all are saved. */
  constructor(
    private readonly call: string,
    private readonly store: Store,
    private readonly subset: Uint32Array | undefined,
  ) {
    this.entities = new EntityList(subset ?? listIds(store, EVERYTHING));
    this.savedIds = subset && new Set(subset);
  }

  encode(givenMeta: unknown, codec: ObjectCodec | undefined): string {
    const { call, store, entities } = this;
    const meta = encodeMeta(givenMeta);
    const layouts = this.layoutsToSave();
    const resourceWriters = this.encodeResources(layouts);
    const storage = entities.ids.length === store.count ? encodeStorage(storageOrderOf(store, call)) : undefined;
    return this.finish(layouts, codec, { meta, resourceWriters, storage });
  }

  /** A save with nothing that belongs to the world as a whole, but for its id counter. */
  encodeOnlyEntities(codec: ObjectCodec): string {
    return this.finish(this.layoutsToSave(), codec, { resourceWriters: [] });
  }

  /** Reads the entities, and makes the text. */
  private finish(layouts: readonly Layout[], codec: ObjectCodec | undefined, world: WorldKeys): string {
    const { call, store, entities } = this;
    const { meta, resourceWriters, storage } = world;
    const nextId = store.lastId + 1;
    const withObjects = this.matching(EVERY_OBJECT);
    const types = Array.from(withObjects, (id) => typeOf(store, id)?.name as string);
    entities.add(withObjects, (entity, position) => (entity.type = types[position]));
    this.encodeHierarchy();
    this.encodeDisabled();
    for (const layout of layouts) this.encodeComponents(layout);
    this.encodeObjects(withObjects, types, codec);

    const shared = this.data.finish();
    const resources = {};
    for (const write of resourceWriters) write(resources);
    const head = { format: FORMAT, version: VERSION, meta, nextId, resources };
    return makeText(call, () => entities.textBetween(head, { shared, storage }));
  }

  /** Sorted by name, so that equal worlds give equal text. */
  private layoutsToSave(): Layout[] {
    const layouts = registeredLayouts(this.store.registry);
    return layouts.filter(({ local }) => !local).sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** The saved entities that match, in id order. */
  private matching(filter: Filter): Uint32Array {
    return this.subset ? listMatching(this.store, this.subset, filter) : listIds(this.store, filter);
  }

  /** The id if its entity is saved, and otherwise null. */
  private idIfSaved(id: number | null): number | null {
    return id !== null && (!this.savedIds || this.savedIds.has(id)) ? id : null;
  }

  private encodeField(cursor: Cursor, layout: Layout, field: Field): unknown {
    const value = cursor.read(field);
    if (field.isNumber) return encodeNumber(value as number);
    if (field.kind === 'ref') return this.idIfSaved(value as number | null);
    if (field.kind === 'bool') return value;
    const { path } = this;
    path.enter(layout.name);
    path.enter(field.name);
    const encoded = this.data.encode(value, 'keep it in an attachment, which a save leaves out');
    path.leave();
    path.leave();
    return encoded;
  }

  /** Reads a component of each of these entities, or of WORLD_ID. */
  private encodeValues(layout: Layout, ids: ArrayLike<number>): ComponentWriter {
    const fields = layout.root.fields().filter(({ kind }) => kind !== 'attachment');
    const values = new Array<unknown>(ids.length * fields.length);
    for (let i = 0, at = 0; i < ids.length; i++) {
      this.path.entity = ids[i] || undefined;
      const cursor = cursorOn(this.store, ids[i], layout);
      for (const field of fields) values[at++] = this.encodeField(cursor, layout, field);
    }
    let taken = 0;
    const take = ({ kind }: Field): unknown => (kind === 'attachment' ? OMIT : finalJson(values[taken++]));
    return (components) => setOwn(components, layout.name, layout.root.map(take));
  }

  private encodeResources(layouts: readonly Layout[]): ComponentWriter[] {
    this.path.enter('resources');
    const writers = layouts
      .filter((layout) => cursorOn(this.store, Reserved.WORLD_ID, layout).found)
      .map((layout) => this.encodeValues(layout, [Reserved.WORLD_ID]));
    this.path.leave();
    return writers;
  }

  private encodeComponents(layout: Layout): void {
    const ids = this.matching(having(layout));
    const write = this.encodeValues(layout, ids);
    this.entities.add(ids, (entity) => {
      entity.components ??= {};
      write(entity.components);
    });
  }

  private encodeHierarchy(): void {
    const children: number[] = [];
    const parents: number[] = [];
    const countByParent = new Map<number, number>();
    for (const id of this.entities.ids) {
      const parent = this.idIfSaved(parentOf(this.store, id));
      if (parent === null) continue;
      children.push(id);
      parents.push(parent);
      countByParent.set(parent, (countByParent.get(parent) ?? 0) + 1);
    }
    const orderById = new Map<number, number>();
    for (const siblings of listChildrenAmong(this.store, new Uint32Array(children), countByParent)) {
      for (const [order, id] of siblings.entries()) orderById.set(id, order);
    }
    this.entities.add(children, (entity, position) => {
      entity.parent = parents[position];
      entity.order = orderById.get(entity.id);
    });
  }

  /** An entity whose parent is left out takes over the tag, if it was disabled through that parent. */
  private encodeDisabled(): void {
    const { store, subset, entities } = this;
    const disable = (entity: SavedEntity): boolean => (entity.disabled = true);
    entities.add(this.matching(having(layoutOf('save', Disabled))), disable);
    if (!subset) return;
    const takesOver = (id: number): boolean => isDisabled(store, id) && this.idIfSaved(parentOf(store, id)) === null;
    entities.add(subset.filter(takesOver), disable);
  }

  private encodeObjects(ids: Uint32Array, types: readonly string[], codec: ObjectCodec | undefined): void {
    // All are found before any is encoded, since the codec could change the world.
    const objects = Array.from(ids, (id) => this.store.handles.objectOf(id));
    const firstIdByObject = new Map<unknown, number>();
    this.path.enter('object');
    const encoded = objects.map((object, position) => {
      if (firstIdByObject.has(object)) return undefined;
      firstIdByObject.set(object, ids[position]);
      this.path.entity = ids[position];
      return this.encodeObject(object, types[position], codec);
    });
    this.path.leave();
    this.entities.add(ids, (entity, position) => {
      if (encoded[position] === undefined) entity.objectOf = firstIdByObject.get(objects[position]);
      else entity.object = finalJson(encoded[position]);
    });
  }

  private encodeObject(object: unknown, type: string, codec: ObjectCodec | undefined): unknown {
    const data = codec?.save ? codec.save(object, type) : object;
    const remedy = codec ? 'have objects.save return plain data' : 'pass objects: { save, load } to convert it';
    return this.data.encodeObject(object, data, remedy);
  }
}
