// The values that a loop carries from one round to the next.
import { Op, ValueType } from '../../../wasm/abi.js';
import { fromSigned } from './encoding.js';
import type { Value } from './value.js';

/** What a round adds to a sum or takes from it, where the condition holds. */
interface Addend {
  readonly op: Op.ADD | Op.SUB;
  readonly value: Value;
  readonly condition: Value;
}

/** The addends that make `next` of `carried`, in order. Undefined if it is no sum, or too involved to tell. */
function addendsOf(carried: Value, next: Value, isReal: Value): Addend[] | undefined {
  let stepsLeft = 256;
  function over(base: Value, value: Value, condition: Value): Addend[] | undefined {
    if (value === base) return [];
    if (value.id < base.id || stepsLeft-- <= 0) return undefined;
    const { op } = value;
    const [a, b, c] = value.operands;
    if (op === Op.SELECT) {
      const before = over(base, b, condition);
      const inBranch = before && over(b, a, condition.and(c));
      return inBranch && [...before, ...inBranch];
    }
    if (op !== Op.ADD && op !== Op.SUB) return undefined;
    const before = over(base, a, condition);
    if (before || op === Op.SUB) return before && [...before, { op, value: b, condition }];
    const after = over(base, b, condition);
    return after && [...after, { op, value: a, condition }];
  }
  return next.type === ValueType.BITS ? undefined : over(carried, next, isReal);
}

/** `next` where the condition holds, and otherwise `carried`. */
function chosen(carried: Value, next: Value, condition: Value): Value {
  const [a, b, c] = next.operands;
  if (next.op === Op.SELECT && b === carried) return chosen(carried, a, condition.and(c));
  return carried.unless(condition, next);
}

/** A sum needs no choice, since an addend can be 0 where its condition fails. The compiler also looks for this form. */
function summed(carried: Value, addends: readonly Addend[]): Value {
  // Adding 0 changes only -0, and a sum is that only if it began so. Taking 0 away changes nothing.
  const [start] = carried.operands;
  const mayBeMinusZero = start.op !== Op.CONSTANT || Object.is(start.immediate.constant, -0);
  return addends.reduce((sum, { op, value, condition }) => {
    const negates = op === Op.ADD && mayBeMinusZero;
    const addend = (negates ? value.apply(Op.NEGATE) : value).masked(condition);
    return sum.apply(negates ? Op.SUB : op, addend);
  }, carried);
}

/** Whether the sum starts at 0 and only ever gains 1. */
const isCount = ({ operands: [start] }: Value, addends: readonly Addend[]): boolean =>
  Object.is(start.immediate.constant, 0) &&
  addends.every(({ op, value }) => op === Op.ADD && value.immediate.constant === 1);

/** The values that one loop carries. */
export class Carries {
  /** By carried value, the next. */
  readonly #nexts = new Map<Value, Value>();
  /** By carried value that is a count, the same count as an integer, which takes one instruction in each round. */
  readonly #counts = new Map<Value, Value>();
  /** By carried value that runs on after an entity has left the loop, one that stops there. */
  readonly #lasts = new Map<Value, Value>();
  #end: Value | undefined;

  /** `start` begins the loop. */
  constructor(readonly start: Value) {}

  /** A value that is `first` in the first round. With `inBothTypes`, an f64 is carried as an f32 too. */
  add(first: Value, inBothTypes = false): Value {
    const carried = first.graph.makeNew(Op.CARRIED, first.type, [first, this.start]);
    if (inBothTypes) carried.narrow = this.add(first.as(ValueType.F32));
    return carried;
  }

  /** Says what a round makes of a carried value. With `counts`, the rounds where that does not hold leave it as it is. */
  setNext(carried: Value, next: Value, counts?: Value): void {
    if (!counts) {
      if (next !== carried) this.#nexts.set(carried, next);
      return;
    }
    const addends = addendsOf(carried, next, counts);
    if (addends?.length === 0) return;
    this.#nexts.set(carried, addends ? summed(carried, addends) : chosen(carried, next, counts));
    if (!addends || !isCount(carried, addends)) return;
    const count = this.add(counts.like(0));
    this.#counts.set(carried, count);
    // A condition that holds is -1.
    this.#nexts.set(
      count,
      addends.reduce((sum, { condition }) => sum.sub(condition), count),
    );
  }

  /**
   * As `setNext`, where no round counts after one that does not. The value runs on regardless, so that a round need not wait
   * to learn whether the one before was the last. A second value keeps what it was then, and is dropped if nothing reads it.
   */
  setNextUntilLeft(carried: Value, next: Value, counts: Value): void {
    if (next.op === Op.CARRIED) {
      this.setNext(carried, carried.unless(counts, next));
      return;
    }
    const last = this.add(carried.operands[0]);
    this.#lasts.set(carried, last);
    this.setNext(carried, next);
    this.setNext(last, last.unless(counts, next));
  }

  /** Every next value must have been made, since an OP_CARRY may overwrite what another is made from. */
  end(repeats: Value | undefined): void {
    for (const [carried, next] of this.#nexts) carried.graph.makeNew(Op.CARRY, ValueType.NONE, [carried, next]);
    const { start } = this;
    this.#end = start.graph.makeNew(
      repeats ? Op.REPEAT_IF : Op.END,
      ValueType.NONE,
      repeats ? [start, repeats] : [start],
    );
  }

  /** What a carried value is once the loop has ended. */
  after(carried: Value): Value {
    const count = this.#counts.get(carried);
    if (count) return fromSigned(carried.type, this.after(count));
    return carried.graph.makeNew(Op.AFTER, carried.type, [this.#lasts.get(carried) ?? carried, this.#end as Value]);
  }
}
