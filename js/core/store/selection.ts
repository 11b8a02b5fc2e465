// Asking C which entities match, and copying the answer out. All of it works when memory is full.
//
// A selection (src/core/selection.h) is known here by its address. It is in scratch, so whoever makes one frees it.
import { ExchangeWord, Limit, Reserved, SelectionWord, Term, TermBits } from '../../../wasm/abi.js';
import type { Filter } from '../../schema/terms.js';
import type { Core } from '../wasm/core.js';
import type { Store } from './store.js';

/** Numbers are looked up afresh each time, so a query can be older than its components and types. */
export function stageTerms(store: Store, { conditions }: Filter): Core {
  const { exchange } = store.core;
  let at: number = ExchangeWord.TERMS;
  for (let i = 0; i < conditions.length; i++) {
    const { test, operands } = conditions[i];
    exchange[at++] = (operands.length << TermBits.SHIFT) | test;
    for (let k = 0; k < operands.length; k++) {
      const operand = operands[k];
      if (typeof operand === 'object') exchange[at++] = store.numberOf(operand);
      else if (typeof operand === 'number') exchange[at++] = operand;
      else exchange[at++] = store.types.find(operand)?.number ?? Reserved.TYPE_UNKNOWN;
    }
  }
  exchange[at] = Term.END;
  return store.core;
}

export function select(store: Store, filter: Filter): number {
  return store.core.orOutOfMemory('query', stageTerms(store, filter).select());
}

/** Selects those of the ids that are alive. They cross a batch at a time, so it works in a full world. */
export function selectIds({ core }: Store, ids: ArrayLike<number>): number {
  const selection = core.orOutOfMemory('query', core.createSubset());
  const batch = core.takeScratch('query', 4 * Limit.BATCH_IDS);
  const all = ids instanceof Uint32Array ? ids : new Uint32Array(ids);
  for (let at = 0; at < all.length; at += Limit.BATCH_IDS) {
    const some = all.subarray(at, at + Limit.BATCH_IDS);
    core.u32.set(some, batch >>> 2);
    core.includeInSubset(selection, batch, some.length);
  }
  core.freeScratch(batch);
  return selection;
}

export function selectedCount({ u32 }: Core, selection: number): number {
  return u32[(selection >>> 2) + SelectionWord.COUNT];
}

export function matches(store: Store, filter: Filter, id: number): boolean {
  return stageTerms(store, filter).matches(id);
}

export function countMatches(store: Store, filter: Filter): number {
  const selection = select(store, filter);
  const count = selectedCount(store.core, selection);
  store.core.freeScratch(selection);
  return count;
}

/** The lowest matching id, or null. */
export function firstId(store: Store, filter: Filter): number | null {
  const selection = select(store, filter);
  const id = store.core.lowestSelected(selection);
  store.core.freeScratch(selection);
  return id === 0 ? null : id;
}

const NONE = new Uint32Array(0);

/** Uses up the selection. The room that it takes is freed with that. */
function takeAll(core: Core, selection: number, what: 'ids' | 'handles'): Uint32Array {
  const list = new Uint32Array(selectedCount(core, selection));
  const batch = core.takeScratch('query', 4 * Limit.BATCH_IDS);
  for (let at = 0; at < list.length; ) {
    const count = core.take(selection, what === 'handles', batch);
    list.set(core.viewWords(batch, count), at);
    at += count;
  }
  return list;
}

/** The ids or the handles of the matching entities. An empty result is shared, so that it makes no garbage. */
export function listInStorageOrder(store: Store, filter: Filter, what: 'ids' | 'handles'): Uint32Array {
  const { core } = store;
  const selection = select(store, filter);
  try {
    return selectedCount(core, selection) === 0 ? NONE : takeAll(core, selection, what);
  } finally {
    core.freeScratch(selection);
  }
}

/** The selected ids in id order. This uses up the selection. */
export function listSelected(core: Core, selection: number): Uint32Array {
  const sorted = core.sortSelected(selection);
  // The engine's own sort takes ten times as long, but needs no room in wasm.
  if (sorted === 0) return takeAll(core, selection, 'ids').sort();
  return core.copyWords(sorted, selectedCount(core, selection));
}

/** The matching ids in id order. */
export function listIds(store: Store, filter: Filter): Uint32Array {
  const selection = select(store, filter);
  try {
    return listSelected(store.core, selection);
  } finally {
    store.core.freeScratch(selection);
  }
}
