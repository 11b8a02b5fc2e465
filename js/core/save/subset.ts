// Which entities a save takes.
import { brandOf } from '../../base/brand.js';
import { checkList, expected, invalid } from '../../base/errors.js';
import { EVERYTHING } from '../../schema/terms.js';
import { listIds } from '../store/selection.js';
import type { Store } from '../store/store.js';
import { LiveQuery } from '../world/query.js';

/** The live ids that `only` names, or all of them without it, once each and in order. */
export function idsToSave(store: Store, only: Iterable<unknown> | undefined): Uint32Array {
  if (only === undefined) return listIds(store, EVERYTHING);
  const wanted = 'only to be a query or a list of ids';
  checkList('save', wanted, only);
  // The package's other iterables, a query's iterator and an array group, are plain lists of ids.
  const isQuery = brandOf(only) && !('length' in only) && !('next' in only);
  if (isQuery && LiveQuery.insideOf('save', only).store !== store) {
    throw invalid('save: only is a query of another world; use one of this world');
  }
  const ids = [...new Set(only)];
  for (const id of ids) {
    if (id != null && typeof id !== 'number') throw expected('save', wanted, id);
  }
  return Uint32Array.from(ids.filter((id) => store.isAlive(id))).sort();
}
