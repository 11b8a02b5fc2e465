// Writing a manager's save. docs/classes.md describes the format.
import { describe, failure, invalid } from '../base/errors.js';
import { stringifyJson } from '../base/json-text.js';
import type { World } from '../core/internal.js';
import { type Entity, encodeEntity } from './entity.js';
import { EntityEncoder } from './entity-encoder.js';
import { FORMAT, VERSION } from './format.js';
import { writeWorldPart } from './world-part.js';

const INDENT = 2;

function encodeName([key, { id }]: [unknown, Entity]): [string, number] {
  if (typeof key === 'string') return [key, id];
  throw failure('NOT_SERIALIZABLE', `serialize: the key ${describe(key)} of entities would be lost; use a string`);
}

/** The text of a save. `all` is in id order. */
export function writeEntities(
  world: World,
  all: readonly Entity[],
  entitiesByKey: ReadonlyMap<unknown, Entity>,
): string {
  const encoder = new EntityEncoder();
  const entities = all.map((entity, index) => {
    if (index > 0 && all[index - 1].id === entity.id) {
      throw invalid(
        `serialize: two entities have the id ${entity.id}, as when one is kept from before a deserialize(); ` +
          'remove one of them from the manager',
      );
    }
    return encodeEntity(entity, encoder);
  });
  const names = Array.from(entitiesByKey, encodeName);
  const shared = encoder.finish();
  const document = { format: FORMAT, version: VERSION, names, entities, shared, world: writeWorldPart(world, all) };
  return stringifyJson('serialize', document, INDENT);
}
