import { Family, Reserved } from '../../../wasm/abi.js';
import { warnOnce } from '../errors.js';
import { Disabled } from '../schema/component.js';
import { type PlainObject, setOwn } from '../schema/data.js';
import { OMIT } from '../schema/group.js';
import type { Layout } from '../schema/layout.js';
import { EVERY_OBJECT, type Filter, filterOf, withDisabled } from '../schema/terms.js';
import { type Cursor, withCursor } from '../store/cursor.js';
import { listFamily, parentOf } from '../store/hierarchy.js';
import { typeOf } from '../store/objects.js';
import { holderFinder } from '../store/registered.js';
import { listIds } from '../store/select.js';
import type { Store } from '../store/store.js';
import type { MaybeId } from '../world/world.js';
import type { ObjectCodec, SavedEntity } from './format.js';
import { Place } from './place.js';
import { idsToSave } from './subset.js';
import { encodeData, encodeNumber } from './values.js';

/** Encodes some or all of a world's entities, and its resources. */
export class Encoder {
  readonly place = Place.writing('save');
  /** In id order. */
  readonly entities: SavedEntity[];
  /** Whether a link to a registered object has been written. */
  linked = false;
  /** Undefined when every entity is saved. */
  private readonly kept: Set<number> | undefined;
  private readonly holderOf = holderFinder(this.store);

  constructor(
    private readonly store: Store,
    only: Iterable<MaybeId> | undefined,
  ) {
    const ids = idsToSave(store, only);
    this.entities = Array.from(ids, (id) => ({ id }));
    this.kept = only && new Set(ids);
  }

  /** The id if its entity is saved, and otherwise null. */
  private saved(id: number | null): number | null {
    return this.kept?.has(id as number) === false ? null : id;
  }

  private readonly linkTo = (object: object): number | undefined => {
    const id = this.saved(this.holderOf(object) ?? null);
    this.linked ||= id !== null;
    return id ?? undefined;
  };

  private readonly encodeComponent = (cursor: Cursor, { root, name }: Layout): PlainObject =>
    root.map((field) => {
      if (field.kind === 'attachment') return OMIT;
      const value = cursor.read(field);
      if (field.isNumber) return encodeNumber(value as number);
      if (field.kind !== 'data') return field.kind === 'ref' ? this.saved(value as number | null) : value;
      const { place } = this;
      place.enter(name);
      place.enter(field.name);
      const encoded = encodeData(value, place, 'keep it in an attachment', this.linkTo);
      place.leave();
      place.leave();
      return encoded;
    });

  /** Those of the entities that match. Both lists are in id order, so one pass finds them all. */
  private matching(filter: Filter): SavedEntity[] {
    const { entities } = this;
    const found: SavedEntity[] = [];
    let at = 0;
    for (const id of listIds(this.store, filter)) {
      while (at < entities.length && entities[at].id < id) at++;
      if (at < entities.length && entities[at].id === id) found.push(entities[at]);
    }
    return found;
  }

  encodeResources(layouts: Layout[]): PlainObject {
    const resources = {};
    this.place.enter('resources');
    for (const layout of layouts) {
      const fields = withCursor(this.store, Reserved.WORLD_ID, layout, this.encodeComponent);
      if (fields) setOwn(resources, layout.name, fields);
    }
    this.place.leave();
    return resources;
  }

  private encodeHierarchy(): void {
    const children = new Map<number, SavedEntity>();
    const parents = new Set<number>();
    for (const entity of this.entities) {
      const parent = this.saved(parentOf(this.store, entity.id));
      if (parent === null) continue;
      entity.parent = parent;
      children.set(entity.id, entity);
      parents.add(parent);
    }
    for (const parent of parents) {
      const saved = listFamily(this.store, parent, Family.CHILDREN).filter((id) => children.has(id));
      for (const [order, id] of saved.entries()) (children.get(id) as SavedEntity).order = order;
    }
  }

  encodeEntities(layouts: Layout[]): void {
    const { store } = this;
    for (const entity of this.matching(EVERY_OBJECT)) entity.type = typeOf(store, entity.id)?.name;
    this.encodeHierarchy();
    for (const entity of this.matching(filterOf([Disabled]))) entity.disabled = true;
    for (const layout of layouts) {
      for (const entity of this.matching(withDisabled(filterOf([layout.schema])))) {
        this.place.entity = entity.id;
        entity.components ??= {};
        setOwn(entity.components, layout.name, withCursor(store, entity.id, layout, this.encodeComponent));
      }
    }
  }

  encodeObjects(codec: ObjectCodec | undefined): void {
    const { place } = this;
    // All are found before any is encoded, since the codec could change the world.
    const holders = this.entities.filter((entity) => entity.type !== undefined);
    const objects = holders.map(({ id }) => this.store.handles.objectOf(id));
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
      const data = codec?.save ? codec.save(objects[i], entity.type as string) : objects[i];
      // Objects are made one by one from their data, so one cannot be linked to another.
      entity.object = encodeData(data, place, remedy, (inner): undefined => {
        if (inner === data || !this.holderOf(inner)) return;
        warnOnce('save: a registered object holds another, which will load as a separate copy; hold its id instead');
      });
    }
  }
}
