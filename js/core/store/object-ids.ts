// What a data field holds besides data: registered objects, which keep their identity, and other instances.

import { ATTACH } from '../../base/data.js';
import { describe, warnOnce } from '../../base/errors.js';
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

export function warnUntracked({ path }: Field, instance: object): void {
  if (typeof instance === 'function') return;
  warnOnce(`${path} holds ${describe(instance)}, which is not plain data, so a snapshot cannot copy it; ${ATTACH}`);
}
