// What a data field holds besides data: registered objects, which keep their identity, and what is refused.

import { ATTACH } from '../../base/data.js';
import { type Refuse, refuseAt } from '../../base/data-walk.js';
import { DocumentPath } from '../../base/document-path.js';
import type { Field } from '../../schema/fields.js';
import { EVERY_OBJECT } from '../../schema/terms.js';
import { listIds } from './selection.js';
import type { Store } from './store.js';

/** Returns the function that gives the id of the entity that holds an object, if any. It is good until the next change. */
export function objectIdFinder(store: Store): (object: object) => number | undefined {
  const { handles } = store;
  let ids: Map<object | null, number> | undefined;
  return (object) => {
    if (!('eid' in object)) return undefined;
    if (handles.objectOf(object.eid) === object) return object.eid as number;
    // The label may be stale, or another world's.
    ids ??= new Map(Array.from(listIds(store, EVERY_OBJECT), (id) => [handles.objectOf(id), id]));
    return ids.get(object);
  };
}

/** For what is not data in a field. `idOf` gives the entity that has the field, or WORLD_ID. */
export function refuseInField(call: string, field: Field, idOf: () => number): Refuse {
  return (problem, steps) => {
    const path = DocumentPath.writing(call);
    path.entity = idOf() || undefined;
    return refuseAt(path, ATTACH)(problem, [field.path, ...steps]);
  };
}
