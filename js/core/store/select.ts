// Asking C which entities match, and copying the answer out. All of it works when memory is full.
import { ExchangeWord, Reserved, Term, TermBits } from '../../../wasm/abi.js';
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
      if (typeof operand !== 'string') exchange[at++] = store.numberOf(operand);
      else exchange[at++] = store.types.find(operand)?.number ?? Reserved.TYPE_UNKNOWN;
    }
  }
  exchange[at] = Term.END;
  return store.core;
}

/** Makes the matching entities the selection, and returns how many they are. */
export function select(store: Store, filter: Filter): number {
  return stageTerms(store, filter).select();
}

export function matches(store: Store, filter: Filter, id: number): boolean {
  return stageTerms(store, filter).matches(id);
}

/** The ids or the handles of the `count` selected entities, in storage order. This uses up the selection. */
export function take({ core }: Store, count: number, handles: boolean): Uint32Array {
  const list = new Uint32Array(count);
  for (let at = 0; at < count; ) {
    const taken = core.take(handles);
    list.set(core.batch.subarray(0, taken), at);
    at += taken;
  }
  return list;
}

/** In id order. */
export const listIds = (store: Store, filter: Filter): Uint32Array => listSelected(store, select(store, filter));

/** The `count` selected ids, in id order. This uses up the selection. */
export function listSelected(store: Store, count: number): Uint32Array {
  const first = store.core.sortSelected(count) >>> 2;
  // The engine's own sort takes ten times as long, but needs no room in wasm.
  return first === 0 ? take(store, count, false).sort() : store.core.u32.slice(first, first + count);
}

/** The lowest matching id, or null. */
export function firstId(store: Store, filter: Filter): number | null {
  return select(store, filter) === 0 ? null : store.core.lowestSelected();
}
