import { invalid, warnOnce } from '../base/errors.js';
import { stringifyJson } from '../base/json-text.js';
import type { ClassesByName } from './components.js';
import { type Entity, encodeEntity } from './entity.js';
import { FORMAT, savedContents, VERSION } from './format.js';

/** The text of a save, in the oldest version that loses nothing. `all` is in id order. */
export function writeEntities(all: readonly Entity[], named: ReadonlyMap<unknown, Entity>): string {
  const classNames: ClassesByName = new Map();
  const entities = all.map((entity, i) => {
    if (all[i - 1]?.id === entity.id) throw invalid(`serialize: two entities have the id ${entity.id}; remove one`);
    return encodeEntity(entity, classNames);
  });
  const ids = new Map<string, number>();
  for (const [key, { id, name }] of [...named].sort(([, a], [, b]) => a.id - b.id)) {
    if (typeof key === 'string') {
      ids.set(key, id);
    } else {
      warnOnce('serialize: a key of entities is not a string, so it is not saved; use a string');
      if (!named.has(name)) ids.set(name, id);
    }
  }
  // Version 1 has no contents, and gives each name to the last entity that bears it.
  const implied = new Map(entities.map(({ name, id }) => [name, id]));
  const fitsVersion1 =
    implied.size === ids.size &&
    [...implied].every(([name, id]) => ids.get(name) === id) &&
    !entities.some(({ components }) => Object.values(components).some(savedContents));
  const names = Object.fromEntries(ids);
  return stringifyJson('serialize', fitsVersion1 ? entities : { format: FORMAT, version: VERSION, names, entities }, 2);
}
