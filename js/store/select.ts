// Asking C which entities match, and copying the answer out. None of it needs wasm memory.
import { Reserved, TermsWord } from '../../wasm/abi.js';
import type { Filter } from '../schema/terms.js';
import { sortIds } from './sort.js';
import type { Store } from './store.js';

/** Ids are looked up afresh each time, so a query can be older than its components and types. */
export function stageTerms(store: Store, { clauses, type, withDisabled }: Filter): void {
  const { terms } = store.core;
  let at: number = TermsWord.CLAUSES;
  for (let i = 0; i < clauses.length; i++) {
    const { negated, layouts } = clauses[i];
    terms[at++] = (layouts.length << 1) | (negated ? 1 : 0);
    for (let k = 0; k < layouts.length; k++) terms[at++] = store.componentId(layouts[k]);
  }
  terms[TermsWord.LENGTH] = at;
  terms[TermsWord.WITH_DISABLED] = withDisabled ? 1 : 0;
  if (typeof type === 'string') terms[TermsWord.TYPE] = store.handles.typeTable.find(type)?.id ?? Reserved.TYPE_UNKNOWN;
  else terms[TermsWord.TYPE] = type ? Reserved.TYPE_ANY : Reserved.TYPE_NONE;
}

/** Makes the matching entities the selection, and returns how many they are. */
export function select(store: Store, filter: Filter): number {
  stageTerms(store, filter);
  return store.core.wasm.select();
}

/** The id in the slot if it matches and is no newer than `lastId`, else 0. */
export function visit(store: Store, filter: Filter, slot: number, lastId: number): number {
  stageTerms(store, filter);
  return store.core.wasm.visit(slot, lastId) >>> 0;
}

/** The ids of the `count` selected entities, in storage order. This uses up the selection. */
export function takeIds({ core }: Store, count: number): Uint32Array {
  const ids = new Uint32Array(count);
  for (let at = 0; at < count; ) {
    const taken = core.wasm.takeIds();
    ids.set(core.batch.subarray(0, taken), at);
    at += taken;
  }
  return ids;
}

/** In id order. */
export function listIds(store: Store, filter: Filter): Uint32Array {
  return sortIds(takeIds(store, select(store, filter)));
}

/** The lowest matching id, or null. */
export function firstId(store: Store, filter: Filter): number | null {
  const { wasm, batch } = store.core;
  let first = Infinity;
  for (let left = select(store, filter); left > 0; ) {
    const taken = wasm.takeIds();
    for (let i = 0; i < taken; i++) first = Math.min(first, batch[i] >>> 0);
    left -= taken;
  }
  return first === Infinity ? null : first;
}
