// Handing parts to C, which then adds them and writes their values in one call.
import { ExchangeWord, Limit, PartBits, RecipeWord } from '../../../wasm/abi.js';
import { type PartValues, partOf } from '../schema/component.js';
import type { Core } from '../wasm/core.js';
import type { Store } from './store.js';

export type Parts = readonly PartValues[];

const PARTS = ExchangeWord.RECIPE + RecipeWord.PARTS;

/** Whether the argument at a position is for the same component as one before it. */
function isRepeated(core: Core, position: number, component: number): boolean {
  for (let i = 0; i < position; i++) if (core.exchange[PARTS + i] >> PartBits.SHIFT === component) return true;
  return false;
}

function restage(store: Store, call: string, args: readonly unknown[]): boolean {
  const { core, staged } = store;
  const { exchange, f64 } = core;
  let chores = 0;
  staged.count = -1;
  // `seen` has a bit for each component so far, which nearly always saves looking for a repeat.
  for (let i = 0, at = staged.valuesAt, seen = 0; i < args.length; i++) {
    const { layout, numbers, serial } = partOf(call, args[i]);
    const record = store.records[layout.index];
    if (record === undefined || record.definedIn !== store.stamp || i === Limit.MAX_PARTS) return false;
    const { number } = record;
    if (seen & (1 << number) && isRepeated(core, i, number)) return false;
    seen |= 1 << number;
    chores |= record.chores;
    staged.serials[i] = serial;
    exchange[PARTS + i] = (number << PartBits.SHIFT) | (numbers === null ? 0 : PartBits.HAS_VALUES);
    for (let k = 0; numbers !== null && k < numbers.length; k++, at = (at + 1) | 0) {
      // This makes a hole NaN. A test for undefined would have V8 box every number.
      const value = +numbers[k];
      // The defaults are the record's, since the part may be of an older definition.
      f64[at] = Number.isNaN(value) && !(k in numbers) ? record.layout.initials[k] : value;
    }
  }
  exchange[ExchangeWord.RECIPE + RecipeWord.PART_COUNT] = args.length;
  staged.count = args.length;
  staged.chores = chores;
  return true;
}

/** Stages a call's arguments, unless they are still there. False if a component is repeated or not defined. */
function stage(store: Store, call: string, args: readonly unknown[]): boolean {
  const { staged } = store;
  let same = staged.count === args.length;
  for (let i = 0; same && i < args.length; i++) same = partOf(call, args[i]).serial === staged.serials[i];
  return same || restage(store, call, args);
}

/** Whether the arguments are staged, and the call to C is all that they need. If not, they need a Write. */
export function stagePlain(store: Store, call: string, args: readonly unknown[]): boolean {
  return stage(store, call, args) && store.staged.chores === 0;
}

/** Stages parts, of which none is repeated, and first registers and defines any that are new. */
export function stageParts(store: Store, call: string, parts: Parts): void {
  if (stage(store, call, parts)) return;
  for (const { layout } of parts) store.define(call, layout);
  restage(store, call, parts);
}
