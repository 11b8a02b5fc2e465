// A loop over neighbours, and the values that it carries from one to the next.
import { Kind, Op } from '../../../wasm/abi.js';
import { fromWords, highWord, lowWord } from './encoding.js';
import { BITS, type Value } from './value.js';

/** The number where the condition holds, and otherwise 0. */
const orZero = (number: Value, condition: Value): Value =>
  fromWords(number.type, highWord(number).and(condition), lowWord(number).and(condition));

/** `next` where the condition holds, and otherwise `carried`. Most loops add up, and that needs no choice. */
function nextValue(carried: Value, next: Value, condition: Value): Value {
  const [a, b, c] = next.inputs;
  if (next.op === Op.SELECT && b === carried) return nextValue(carried, a, condition.and(c));
  if (a === carried && next.type !== BITS) {
    if (next.op === Op.SUB) return a.sub(orZero(b, condition));
    // Adding 0 changes only -0, and a sum is that only if it began so.
    const [start] = carried.inputs;
    const isNeverMinusZero = start.op === Op.CONSTANT && !Object.is(start.details.number, -0);
    if (next.op === Op.ADD && isNeverMinusZero) return a.add(orZero(b, condition));
    if (next.op === Op.ADD) return a.sub(orZero(b.apply(Op.NEGATE), condition));
  }
  return carried.unless(condition, next);
}

export class Loop {
  /** Holds where the neighbour in hand is real. Whatever depends on it is in the loop. */
  readonly start: Value;
  private readonly updates = new Map<Value, Value>();

  /** `operands` are those of OP_NEAR. */
  constructor(
    readonly search: number,
    operands: readonly Value[],
  ) {
    this.start = operands[0].graph.makeNew(Op.NEAR, BITS, operands, { index: search });
  }

  /** A value that is `first` for the first neighbour. With `twice`, an f64 is carried as an f32 too. */
  carry(first: Value, twice: boolean): Value {
    const carried = first.graph.makeNew(Op.MOVE, first.type, [first]);
    if (twice) carried.narrow = this.carry(first.as(Kind.F32), false);
    return carried;
  }

  /** Gives what is carried its value for the next neighbour. */
  update(carried: Value, next: Value): void {
    if (carried.narrow) this.update(carried.narrow, next);
    this.updates.set(carried, nextValue(carried, next.as(carried.type), this.start));
  }

  /** Ends the loop. Returns the function that gives the last value of what was updated. */
  end(): (carried: Value) => Value {
    const { graph } = this.start;
    // Every next value is made before the first move, which may overwrite what another is made from.
    for (const [carried, next] of this.updates) {
      carried.update = graph.makeNew(Op.MOVE, carried.type, [next], { into: carried });
    }
    const end = this.start.convert(Op.NEXT, BITS);
    return (carried) => graph.makeNew(Op.MOVE, carried.type, [carried, end]);
  }
}
