// Which entities a save takes.
import { isFromAnotherCopy } from '../../base/brand.js';
import { checkList, expected, invalid } from '../../base/errors.js';
import { withDisabled } from '../../schema/terms.js';
import { listIds } from '../store/selection.js';
import type { Store } from '../store/store.js';
import { LiveQuery } from '../world/query.js';

const WANTED = 'only to be a query or a list of ids';

/** The live ids that the option `only` names, once each and in order. */
export function idsToSave(store: Store, only: Iterable<unknown>): Uint32Array {
  checkList('save', WANTED, only);
  if (only instanceof LiveQuery) {
    const query = LiveQuery.insideOf('save', only);
    if (query.store !== store) {
      throw invalid('save: only is a query of another world; make it with query() on the world that is being saved');
    }
    return listIds(store, withDisabled(query.filter));
  }
  if (isFromAnotherCopy(only)) throw expected('save', WANTED, only);
  const ids = [...new Set(only)];
  for (const id of ids) {
    if (id != null && typeof id !== 'number') throw expected('save', WANTED, id);
  }
  return Uint32Array.from(ids.filter((id) => store.isAlive(id))).sort();
}
