import type { Class } from '../core/classes/class-store.js';
import { checkList } from '../core/errors.js';
import { parseJson } from '../core/save/json.js';
import { Place } from '../core/save/place.js';
import { isPlainObject } from '../core/schema/data.js';
import { MAX_ID } from '../core/schema/fields.js';
import { componentMaker, SavedNames } from './components.js';
import { type Entity, restoreEntity } from './entity.js';
import { FORMAT, VERSION } from './format.js';
import { reserveIds } from './ids.js';

interface Planned {
  readonly id: number;
  readonly name: string;
  readonly makers: (() => object)[];
}

interface Plan {
  /** In id order. */
  readonly planned: Planned[];
  /** By id, the name that the manager is to know an entity by. */
  readonly knownAs: Map<number, string>;
}

interface Loaded {
  readonly entity: Entity;
  /** Undefined if no name leads to it. */
  readonly knownAs: string | undefined;
}

function readEntity(item: unknown, names: SavedNames, ids: Set<number>, place: Place): Planned {
  const { id: savedId, name, components, ...rest } = place.object(item);
  const id = place.integer(savedId, 1, MAX_ID, 'id');
  place.entity = id;
  if (ids.has(id)) throw place.error('a duplicate id; give each entity its own', 'id');
  ids.add(id);
  if (typeof name !== 'string') throw place.expected('a string', name, 'name');
  for (const key of Object.keys(rest)) throw place.error('unknown key; remove it', key);

  place.enter('components');
  const makers = Object.entries(place.object(components)).map(([savedName, data]) => {
    const type = names.find(savedName);
    place.enter(savedName);
    if (!type) throw place.error('unknown component; pass its class to deserialize');
    const maker = componentMaker(type, savedName, data, place);
    place.leave();
    return maker;
  });
  place.leave();
  return { id, name, makers };
}

function readList(items: unknown[], names: SavedNames, place: Place): Planned[] {
  const ids = new Set<number>();
  const planned = items.map((item, at) => {
    place.enter(at);
    const entity = readEntity(item, names, ids, place);
    place.leave();
    place.entity = undefined;
    return entity;
  });
  return planned.sort((a, b) => a.id - b.id);
}

function readNames(json: unknown, planned: readonly Planned[], place: Place): Map<number, string> {
  const ids = new Set(planned.map(({ id }) => id));
  const knownAs = new Map<number, string>();
  place.enter('names');
  for (const [name, savedId] of Object.entries(place.object(json))) {
    const id = place.integer(savedId, 1, MAX_ID, name);
    if (!ids.has(id)) throw place.error(`no entity has the id ${id}; remove the name`, name);
    if (knownAs.has(id)) throw place.error(`another name leads to entity ${id}; remove one`, name);
    knownAs.set(id, name);
  }
  place.leave();
  return knownAs;
}

function readVersion1(items: unknown[], classNames: SavedNames, place: Place): Plan {
  const planned = readList(items, classNames, place);
  return { planned, knownAs: new Map(planned.map(({ id, name }) => [id, name])) };
}

function readVersioned(document: unknown, classNames: SavedNames, place: Place): Plan {
  if (!isPlainObject(document) || document.format !== FORMAT) {
    throw place.expected(`what serialize() writes (an array, or the format "${FORMAT}"), not another format`, document);
  }
  const { format: _, version, names, entities, ...rest } = document;
  if (Number.isInteger(version) && (version as number) > VERSION) {
    throw place.error(`version ${version} is newer than ${VERSION}; update entity-wasm`, 'version');
  }
  if (version !== VERSION) throw place.expected(`${VERSION}`, version, 'version');
  for (const key of Object.keys(rest)) throw place.error('unknown key; remove it', key);
  place.enter('entities');
  if (!Array.isArray(entities)) throw place.expected('an array', entities);
  const planned = readList(entities, classNames, place);
  place.leave();
  return { planned, knownAs: readNames(names, planned, place) };
}

/** The entities of a manager's save, in id order and in no manager. */
export function readEntities(text: unknown, classes: Iterable<Class>): Loaded[] {
  const call = 'deserialize';
  checkList(call, 'a list of component classes', classes);
  const classNames = new SavedNames(call);
  for (const type of classes) classNames.claim(type);
  const place = Place.reading(call);
  const document = parseJson(call, text, place);
  const { planned, knownAs } = Array.isArray(document)
    ? readVersion1(document, classNames, place)
    : readVersioned(document, classNames, place);

  // Everything that can fail comes before the counter moves.
  const made = planned.map(({ makers }) => makers.map((make) => make()));
  reserveIds(planned.map(({ id }) => id));
  return planned.map(({ id, name }, i) => {
    const entity = restoreEntity(id, name);
    for (const component of made[i]) entity.addComponent(component);
    return { entity, knownAs: knownAs.get(id) };
  });
}
