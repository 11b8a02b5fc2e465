// Turns a world into the document of a save.
import { Reserved } from '../../../wasm/abi.js';
import { type PlainObject, setOwn } from '../../base/data.js';
import { DataEncoder } from '../../base/data-encoder.js';
import { DocumentPath } from '../../base/document-path.js';
import { encodeNumber } from '../../base/json-data.js';
import { Disabled, layoutOf } from '../../schema/component.js';
import type { Field } from '../../schema/fields.js';
import { OMIT } from '../../schema/group.js';
import type { Layout } from '../../schema/layout.js';
import { EVERY_OBJECT, EVERYTHING, type Filter, having } from '../../schema/terms.js';
import { type Cursor, cursorOn } from '../store/cursor.js';
import { isDisabled, parentOf } from '../store/hierarchy.js';
import { objectIdFinder } from '../store/object-ids.js';
import { typeOf } from '../store/objects.js';
import { listIds } from '../store/selection.js';
import { storageOrderOf } from '../store/storage-order.js';
import type { Store } from '../store/store.js';
import { listChildrenAmong, listMatching } from '../store/subset.js';
import { FORMAT, type ObjectCodec, type SaveDocument, type SavedEntity, VERSION } from './format.js';
import { encodeMeta } from './meta.js';
import { encodeStorage } from './storage-text.js';

/** Makes one document. The order of its steps is the order of each entity's keys in the text. */
export class SaveEncoder {
  private readonly path = DocumentPath.writing('save');
  private readonly idOfObject = objectIdFinder(this.store);
  private readonly data = new DataEncoder(
    this.path,
    (object) => this.idIfSaved(this.idOfObject(object) ?? null) ?? undefined,
  );
  /** In id order. */
  private readonly entities: SavedEntity[] = [];
  /** Undefined when every entity is saved. */
  private readonly savedIds: Set<number> | undefined;

  /** `subset` is the live ids to save, in order. Without it, all are saved. */
  constructor(
    private readonly store: Store,
    private readonly subset: Uint32Array | undefined,
  ) {
    for (const id of subset ?? listIds(store, EVERYTHING)) this.entities.push({ id });
    this.savedIds = subset && new Set(subset);
  }

  encode(givenMeta: unknown, codec: ObjectCodec | undefined): SaveDocument {
    const { store, entities } = this;
    const meta = encodeMeta(givenMeta);
    const layouts = this.layoutsToSave();
    const resources = this.encodeResources(layouts);
    const nextId = store.lastId + 1;
    const storage = entities.length === store.count ? encodeStorage(storageOrderOf(store, 'save')) : undefined;

    const withObjects = this.matching(EVERY_OBJECT);
    for (const entity of withObjects) entity.type = typeOf(store, entity.id)?.name;
    this.encodeHierarchy();
    this.encodeDisabled();
    for (const layout of layouts) this.encodeComponents(layout);
    this.encodeObjects(withObjects, codec);

    return { format: FORMAT, version: VERSION, meta, nextId, resources, entities, shared: this.data.finish(), storage };
  }

  /** Sorted by name, so that equal worlds give equal text. */
  private layoutsToSave(): Layout[] {
    const layouts = this.store.registry.schemas().map((schema) => layoutOf('save', schema));
    return layouts.filter(({ local }) => !local).sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** The saved entities that match. Both lists are in id order, so one pass finds them all. */
  private matching(filter: Filter): SavedEntity[] {
    const { store, entities, subset } = this;
    const found: SavedEntity[] = [];
    let index = 0;
    for (const id of subset ? listMatching(store, subset, filter) : listIds(store, filter)) {
      while (entities[index].id < id) index++;
      found.push(entities[index]);
    }
    return found;
  }

  /** The id if its entity is saved, and otherwise null. */
  private idIfSaved(id: number | null): number | null {
    return id !== null && (!this.savedIds || this.savedIds.has(id)) ? id : null;
  }

  private encodeField(cursor: Cursor, layout: Layout, field: Field): unknown {
    if (field.kind === 'attachment') return OMIT;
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

  /** Gives a function that puts this component of an entity or of WORLD_ID into `components`, if there is one. */
  private componentEncoder(layout: Layout): (components: PlainObject, id: number) => void {
    // With a new closure for each entity, the benchmark's row "save 100,000" takes a quarter longer in Chromium.
    let cursor: Cursor;
    const encodeField = (field: Field): unknown => this.encodeField(cursor, layout, field);
    return (components, id) => {
      cursor = cursorOn(this.store, id, layout);
      if (cursor.found) setOwn(components, layout.name, layout.root.map(encodeField));
    };
  }

  private encodeResources(layouts: readonly Layout[]): SaveDocument['resources'] {
    const resources = {};
    this.path.enter('resources');
    for (const layout of layouts) this.componentEncoder(layout)(resources, Reserved.WORLD_ID);
    this.path.leave();
    return resources;
  }

  private encodeComponents(layout: Layout): void {
    const encodeInto = this.componentEncoder(layout);
    for (const entity of this.matching(having(layout))) {
      this.path.entity = entity.id;
      entity.components ??= {};
      encodeInto(entity.components, entity.id);
    }
  }

  private encodeHierarchy(): void {
    const children = new Map<number, SavedEntity>();
    const countByParent = new Map<number, number>();
    for (const entity of this.entities) {
      const parent = this.idIfSaved(parentOf(this.store, entity.id));
      if (parent === null) continue;
      entity.parent = parent;
      children.set(entity.id, entity);
      countByParent.set(parent, (countByParent.get(parent) ?? 0) + 1);
    }
    for (const siblings of listChildrenAmong(this.store, Uint32Array.from(children.keys()), countByParent)) {
      for (const [order, id] of siblings.entries()) (children.get(id) as SavedEntity).order = order;
    }
  }

  /** An entity whose parent is left out takes over the tag, if it was disabled through that parent. */
  private encodeDisabled(): void {
    for (const entity of this.matching(having(layoutOf('save', Disabled)))) entity.disabled = true;
    if (!this.subset) return;
    for (const entity of this.entities) {
      if (entity.parent === undefined && isDisabled(this.store, entity.id)) entity.disabled = true;
    }
  }

  private encodeObjects(entities: readonly SavedEntity[], codec: ObjectCodec | undefined): void {
    // All are found before any is encoded, since the codec could change the world.
    const objects = entities.map(({ id }) => this.store.handles.objectOf(id));
    const firstIdByObject = new Map<unknown, number>();
    this.path.enter('object');
    for (const [index, entity] of entities.entries()) {
      const object = objects[index];
      const firstId = firstIdByObject.get(object);
      if (firstId === undefined) {
        firstIdByObject.set(object, entity.id);
        this.path.entity = entity.id;
        entity.object = this.encodeObject(object, entity.type as string, codec);
      } else {
        entity.objectOf = firstId;
      }
    }
    this.path.leave();
  }

  private encodeObject(object: unknown, type: string, codec: ObjectCodec | undefined): unknown {
    const data = codec?.save ? codec.save(object, type) : object;
    const remedy = codec ? 'have objects.save return plain data' : 'pass objects: { save, load } to convert it';
    return this.data.encodeObject(object, data, remedy);
  }
}
