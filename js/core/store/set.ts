import { AssignmentWord, ExchangeWord, Limit } from '../../../wasm/abi.js';
import { failure, notAlive } from '../../base/errors.js';
import { blankJsValues } from '../../schema/component.js';
import type { Group } from '../../schema/group.js';
import { readInput } from '../../schema/input.js';
import type { Layout } from '../../schema/layout.js';
import type { Store } from './store.js';

/** The error for an entity that has no such component. */
export function absent(store: Store, call: string, id: unknown, layout: Layout): Error {
  if (!store.isAlive(id)) return notAlive(call, id);
  return failure(
    'COMPONENT_MISSING',
    `${call}: entity ${id} has no ${layout.name}; give it one first with add(), or use getOrAdd()`,
  );
}

/** Copies the given values into a group or a whole component: all, or none if one is wrong. WORLD_ID is the resource. */
export function set(store: Store, id: number, layout: Layout, group: Group, input: unknown): void {
  const { core } = store;
  const count = layout.columns.length;
  const numbers = new Array<number>(count);
  const jsValues = blankJsValues(layout);
  readInput(group, input, numbers, jsValues);
  // An empty batch is sent too, to find out whether the component is there.
  let next = 0;
  do {
    let staged = 0;
    for (; next < count && staged < Limit.BATCH_ASSIGNMENTS; next++) {
      if (!(next in numbers)) continue;
      const at = ExchangeWord.ASSIGNMENTS + staged++ * AssignmentWord.WORDS;
      core.exchange[at + AssignmentWord.FIELD] = next;
      core.exchangeF64[(at + AssignmentWord.VALUE) >> 1] = numbers[next];
    }
    if (!core.assign(id, store.numberOf(layout), staged)) throw absent(store, 'set', id, layout);
  } while (next < count);
  for (let i = 0; i < jsValues.length; i++) if (i in jsValues) store.handles.valuesOf(id, layout)[i] = jsValues[i];
}
