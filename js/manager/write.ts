import { invalid, warnOnce } from '../core/errors.js';
import { stringifyJson } from '../core/save/json.js';
import type { SavedNames } from './components.js';
import { type Entity, encodeEntity, type SavedEntity } from './entity.js';
import { FORMAT, savedContents, VERSION } from './format.js';

/** By name, in id order. */
function idsByName(named: ReadonlyMap<unknown, Entity>): Map<string, number> {
  const ids = new Map<string, number>();
  for (const [name, entity] of [...named].sort(([, a], [, b]) => a.id - b.id)) {
    if (typeof name === 'string') {
      ids.set(name, entity.id);
    } else {
      warnOnce('serialize: a key of entities is not a string, so it is not saved; use a string');
      if (!named.has(entity.name)) ids.set(entity.name, entity.id);
    }
  }
  return ids;
}

/** Version 1 has no contents, and gives each name to the last entity that bears it. */
function fitsVersion1(entities: readonly SavedEntity[], ids: ReadonlyMap<string, number>): boolean {
  const implied = new Map(entities.map(({ name, id }) => [name, id]));
  return (
    implied.size === ids.size &&
    [...implied].every(([name, id]) => ids.get(name) === id) &&
    !entities.some(({ components }) => Object.values(components).some(savedContents))
  );
}

/** The text of a save, in the oldest version that loses nothing. `all` is in id order. */
export function writeEntities(all: readonly Entity[], named: ReadonlyMap<string, Entity>): string {
  const classNames: SavedNames = new Map();
  const entities = all.map((entity, i) => {
    if (all[i - 1]?.id === entity.id) throw invalid(`serialize: two entities have the id ${entity.id}; remove one`);
    return encodeEntity(entity, classNames);
  });
  const ids = idsByName(named);
  const names = Object.fromEntries(ids);
  return stringifyJson(
    'serialize',
    fitsVersion1(entities, ids) ? entities : { format: FORMAT, version: VERSION, names, entities },
    2,
  );
}
