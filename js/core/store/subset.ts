// Questions about a list of entities, which list nothing of the rest of the world.
import { Limit } from '../../../wasm/abi.js';
import type { Filter } from '../../schema/terms.js';
import { listSelected, selectIds, stageTerms } from './selection.js';
import type { Store } from './store.js';

/** Those of the ids that match, in id order. */
export function listMatching(store: Store, ids: Uint32Array, filter: Filter): Uint32Array {
  const { core } = store;
  const subset = selectIds(store, ids);
  try {
    stageTerms(store, filter).narrowSubset(subset);
    return listSelected(core, subset);
  } finally {
    core.freeScratch(subset);
  }
}

/**
 * Lists, for each parent, those of its children that are among the ids, in the order that it has them. `counts` says
 * how many those are, by parent.
 */
export function listChildrenAmong(store: Store, ids: Uint32Array, counts: ReadonlyMap<number, number>): number[][] {
  const { core } = store;
  const subset = selectIds(store, ids);
  try {
    const batch = core.takeScratch('query', 4 * Limit.BATCH_IDS);
    return Array.from(counts, ([parent, total]) => {
      const children: number[] = [];
      while (children.length < total) {
        const count = Math.min(total - children.length, Limit.BATCH_IDS);
        core.listChildrenInSubset(subset, parent, children.at(-1) ?? 0, count, batch);
        for (let i = 0; i < count; i++) children.push(core.u32[(batch >>> 2) + i]);
      }
      return children;
    });
  } finally {
    core.freeScratch(subset);
  }
}
