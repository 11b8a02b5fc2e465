// The values that a loop over neighbours carries from one to the next.
import { Op, ValueType } from '../../../wasm/abi.js';
import { fromWords, highWord, lowWord } from './encoding.js';
import type { Value } from './value.js';

/** The number where the condition holds, and otherwise 0. */
const orZero = (number: Value, condition: Value): Value =>
  fromWords(number.type, highWord(number).and(condition), lowWord(number).and(condition));

/** `next` where the condition holds, and otherwise `carried`. Most loops add up, and that needs no choice. */
export function nextValue(carried: Value, next: Value, condition: Value): Value {
  const [a, b, c] = next.operands;
  if (next.op === Op.SELECT && b === carried) return nextValue(carried, a, condition.and(c));
  if (a === carried && next.type !== ValueType.BITS) {
    if (next.op === Op.SUB) return a.sub(orZero(b, condition));
    // Adding 0 changes only -0, and a sum is that only if it began so.
    const [start] = carried.operands;
    const isNeverMinusZero = start.op === Op.CONSTANT && !Object.is(start.immediate.constant, -0);
    if (next.op === Op.ADD && isNeverMinusZero) return a.add(orZero(b, condition));
    if (next.op === Op.ADD) return a.sub(orZero(b.apply(Op.NEGATE), condition));
  }
  return carried.unless(condition, next);
}

/** A value that is `first` for the first neighbour. With `twice`, an f64 is carried as an f32 too. */
export function carry(first: Value, twice: boolean): Value {
  const carried = first.graph.makeNew(Op.CARRIED, first.type, [first]);
  if (twice) carried.narrow = carry(first.as(ValueType.F32), false);
  return carried;
}
