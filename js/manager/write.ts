// Writing a manager's save. docs/manager.md describes the format.
import { describe, failure, invalid } from '../base/errors.js';
import { stringifyJson } from '../base/json-text.js';
import type { ClassesByName } from './class-names.js';
import { type Entity, encodeEntity, type SavedEntity } from './entity.js';
import { FORMAT, savedContents, VERSION } from './format.js';

const INDENT = 2;

/** The id that each key leads to, in id order. */
function idsByKey(entitiesByKey: ReadonlyMap<unknown, Entity>): Map<string, number> {
  const ids = new Map<string, number>();
  const entries = [...entitiesByKey].sort(([, a], [, b]) => a.id - b.id);
  for (const [key, { id }] of entries) {
    if (typeof key !== 'string') {
      throw failure('NOT_SERIALIZABLE', `serialize: the key ${describe(key)} of entities would be lost; use a string`);
    }
    ids.set(key, id);
  }
  return ids;
}

/** Version 1 cannot hold the items of a Map or a Set. It has no keys: each name leads to the last entity to bear it. */
function fitsVersion1(entities: readonly SavedEntity[], ids: ReadonlyMap<string, number>): boolean {
  const impliedIds = new Map(entities.map(({ name, id }) => [name, id]));
  const keysAreImplied = impliedIds.size === ids.size && [...impliedIds].every(([name, id]) => ids.get(name) === id);
  return keysAreImplied && !entities.some(({ components }) => Object.values(components).some(savedContents));
}

/** The text of a save, in the oldest version that loses nothing. `all` is in id order. */
export function writeEntities(all: readonly Entity[], entitiesByKey: ReadonlyMap<unknown, Entity>): string {
  const classes: ClassesByName = new Map();
  const entities = all.map((entity, index) => {
    if (index > 0 && all[index - 1].id === entity.id) {
      throw invalid(
        `serialize: two entities have the id ${entity.id}, as when one is kept from before a deserialize(); ` +
          'remove one of them from the manager',
      );
    }
    return encodeEntity(entity, classes);
  });
  const ids = idsByKey(entitiesByKey);
  if (fitsVersion1(entities, ids)) return stringifyJson('serialize', entities, INDENT);
  const document = { format: FORMAT, version: VERSION, names: Object.fromEntries(ids), entities };
  return stringifyJson('serialize', document, INDENT);
}
