import { isPlainObject } from '../base/data.js';
import { DocumentPath } from '../base/document-path.js';
import { checkList } from '../base/errors.js';
import { MAX_ID } from '../base/ids.js';
import { parseJson } from '../base/json-text.js';
import type { Class } from '../classes/class-store.js';
import { checkVersion } from '../core/save/format.js';
import { claimName, componentMaker, type SavedNames } from './components.js';
import { type Entity, restoreEntity } from './entity.js';
import { FORMAT, VERSION } from './format.js';
import { reserveIds } from './ids.js';

type Planned = [id: number, name: string, makers: (() => object)[]];

/** In id order, and by id the name that the manager is to know an entity by. */
type Plan = [planned: Planned[], knownAs: Map<number, string>];

function refuseKeys(rest: object, place: DocumentPath): void {
  for (const key of Object.keys(rest)) throw place.error('unknown key; remove it', key);
}

/** Reads a save of version 1, in which each entity is known by its own name. */
function readList(items: unknown[], classes: SavedNames, place: DocumentPath): Plan {
  const knownAs = new Map<number, string>();
  const planned = items.map((item, at): Planned => {
    place.enter(at);
    const { id: savedId, name, components, ...rest } = place.object(item);
    const id = place.integer(savedId, 1, MAX_ID, 'id');
    place.entity = id;
    if (knownAs.has(id)) throw place.error('a duplicate id; use another', 'id');
    if (typeof name !== 'string') throw place.expected('a string', name, 'name');
    knownAs.set(id, name);
    refuseKeys(rest, place);
    place.enter('components');
    const makers = Object.entries(place.object(components)).map(([savedName, data]) => {
      const type = classes.get(savedName);
      place.enter(savedName);
      if (!type) throw place.error('unknown component; pass its class');
      const maker = componentMaker(type, savedName, data, place);
      place.leave();
      return maker;
    });
    place.leave();
    place.leave();
    place.entity = undefined;
    return [id, name, makers];
  });
  return [planned.sort(([a], [b]) => a - b), knownAs];
}

function readVersioned(document: unknown, classes: SavedNames, place: DocumentPath): Plan {
  if (!isPlainObject(document) || document.format !== FORMAT) {
    throw place.expected('a save from serialize(), not another format', document);
  }
  const { format: _, version, names, entities, ...rest } = document;
  if (Number.isInteger(version)) checkVersion(version as number, VERSION, place);
  if (version !== VERSION) throw place.expected(`${VERSION}`, version, 'version');
  refuseKeys(rest, place);
  place.enter('entities');
  const [planned, all] = readList(place.array(entities), classes, place);
  place.leave();
  const knownAs = new Map<number, string>();
  place.enter('names');
  for (const [name, savedId] of Object.entries(place.object(names))) {
    const id = place.integer(savedId, 1, MAX_ID, name);
    if (!all.has(id)) throw place.error(`no entity has the id ${id}; remove it`, name);
    if (knownAs.has(id)) throw place.error(`another name has the id ${id}; remove it`, name);
    knownAs.set(id, name);
  }
  return [planned, knownAs];
}

/** The entities of a manager's save, in id order and in no manager, each with the name that leads to it, if any. */
export function readEntities(text: unknown, listed: Iterable<Class>): [Entity, string | undefined][] {
  const call = 'deserialize';
  checkList(call, 'a list of component classes', listed);
  const classes: SavedNames = new Map();
  for (const type of listed) claimName(call, classes, type);
  const place = DocumentPath.reading(call);
  const document = parseJson(call, text, place);
  const [planned, knownAs] = Array.isArray(document)
    ? readList(document, classes, place)
    : readVersioned(document, classes, place);

  // Everything that can fail comes before the counter moves.
  const made = planned.map(([, , makers]) => makers.map((make) => make()));
  reserveIds(planned.map(([id]) => id));
  return planned.map(([id, name], i) => {
    const entity = restoreEntity(id, name);
    for (const component of made[i]) entity.addComponent(component);
    return [entity, knownAs.get(id)];
  });
}
