import { EVERY_OBJECT } from '../schema/terms.js';
import type { Round } from './hooks.js';
import { listIds } from './select.js';
import type { Store } from './store.js';

/**
 * Writes `eid` and `_entityType` on objects that a restore or a load has registered. In id order, so an
 * object that was created twice ends with its later id. One that has been frozen since keeps what it has.
 */
export function relabel(store: Store, round: Round, ids: Iterable<number> = listIds(store, EVERY_OBJECT)): void {
  const { objects, types } = store.handles;
  for (const id of ids) {
    const slot = store.slotOf(id);
    const object = objects[slot];
    const type = types[slot];
    if (!object || !type || !round.live) continue;
    try {
      Reflect.set(object, 'eid', id);
      Reflect.set(object, '_entityType', type.name);
    } catch (error) {
      round.fail(error);
    }
  }
}
