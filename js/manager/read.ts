import type { Class } from '../core/classes/class-store.js';
import { checkList } from '../core/errors.js';
import { parseJson } from '../core/save/json.js';
import { Place } from '../core/save/place.js';
import { decodeData } from '../core/save/values.js';
import { MAX_ID } from '../core/schema/fields.js';
import { componentMaker, SavedNames } from './components.js';
import { type Entity, restoreEntity } from './entity.js';

interface Planned {
  readonly id: number;
  readonly name: string;
  readonly makers: (() => object)[];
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
    const maker = componentMaker(type, decodeData(data, place), place);
    place.leave();
    return maker;
  });
  place.leave();
  return { id, name, makers };
}

/** The entities of a manager's save, in id order and in no manager. */
export function readEntities(text: unknown, classes: Iterable<Class>): Entity[] {
  const call = 'deserialize';
  checkList(call, 'a list of component classes', classes);
  const names = new SavedNames(call);
  for (const type of classes) names.claim(type);
  const place = Place.reading(call);
  const document = parseJson(call, text, place);
  if (!Array.isArray(document)) throw place.expected('the array that serialize() writes, not another format', document);

  const ids = new Set<number>();
  const planned = document.map((item, at) => {
    place.entity = undefined;
    place.enter(at);
    const entity = readEntity(item, names, ids, place);
    place.leave();
    return entity;
  });
  planned.sort((a, b) => a.id - b.id);
  // Everything that can fail comes before the first entity, which raises the counter.
  const made = planned.map(({ makers }) => makers.map((make) => make()));
  return planned.map(({ id, name }, i) => {
    const entity = restoreEntity(id, name);
    for (const component of made[i]) entity.addComponent(component);
    return entity;
  });
}
