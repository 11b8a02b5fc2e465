// JavaScript's operations on 32-bit integers. Each takes numbers and gives an f64, but works on the bits behind them.
// In a series of them the numbers in between are never read, so the compiler drops them.
import { Op, ValueType } from '../../../wasm/abi.js';
import {
  byType,
  F32_DIGITS,
  F64_DIGITS,
  fromSigned,
  fromUnsigned,
  integerLimit,
  nearestInteger,
  powerOfTwo,
} from './encoding.js';
import type { Value } from './value.js';

/** A signed 32-bit integer, and what is known of its range. */
interface Integer {
  readonly bits: Value;
  /** It is at least -(2 ** width), and less than 2 ** width. */
  readonly width: number;
  readonly mayBeNegative: boolean;
}

const FULL_WIDTH = 31;
/** How far back `knownInteger` looks, which keeps a long chain of sums off the stack. */
const MOST_DEPTH = 64;

/** By number, the integer that is known to be behind it, or null if there is none. */
const knownIntegers = new WeakMap<Value, Integer | null>();

/** The integer with these bits, which are those of this number. */
function integerWith(bits: Value, { bound }: Value): Integer {
  const width = bound < 2 ** FULL_WIDTH ? 32 - Math.clz32(bound) : FULL_WIDTH;
  return { bits, width, mayBeNegative: true };
}

function constantInteger({ graph }: Value, constant: number): Integer {
  const signed = constant | 0;
  const width = 32 - Math.clz32(signed < 0 ? ~signed : signed);
  return { bits: graph.constant(ValueType.BITS, signed), width, mayBeNegative: signed < 0 };
}

/** Whether the number is whole, and too small to have been rounded. */
const isExact = (number: Value): boolean =>
  number.isWhole && number.bound < 2 ** byType(number, F32_DIGITS, F64_DIGITS);

/** ToInt32 of a number, if that can be had with no conversion for each entity. */
function knownInteger(number: Value, depth = 0): Integer | null {
  let integer = knownIntegers.get(number);
  if (integer === undefined) {
    if (depth > MOST_DEPTH) return null;
    integer = integerOfOperands(number, depth + 1);
    knownIntegers.set(number, integer);
  }
  return integer;
}

function integerOfOperands(number: Value, depth: number): Integer | null {
  const { op, operands, immediate } = number;
  const [a, b, condition] = operands;
  if (immediate.constant !== undefined) return constantInteger(number, immediate.constant);
  if (op === Op.WIDEN) return knownInteger(a, depth);
  if (op === Op.FROM_SIGNED || op === Op.FROM_UNSIGNED) {
    return number.type === ValueType.F64 || isExact(number) ? integerWith(a, number) : null;
  }
  // An exact sum or product has the low bits of one that wraps.
  const wraps = (op === Op.ADD || op === Op.SUB || op === Op.MUL) && isExact(number);
  if (!wraps && op !== Op.SELECT) return null;
  const first = knownInteger(a, depth);
  const second = first && knownInteger(b, depth);
  if (!first || !second) return null;
  if (wraps) return integerWith(first.bits.apply(op, second.bits), number);
  return covering(second.bits.unless(condition, first.bits), first, second);
}

/** An integer whose range takes in those of two others. */
const covering = (bits: Value, a: Integer, b: Integer): Integer => ({
  bits,
  width: Math.max(a.width, b.width),
  mayBeNegative: a.mayBeNegative || b.mayBeNegative,
});

/** The bits of a number's ToInt32, if it was made from bits or constants. */
export const knownBits = (number: Value): Value | undefined => knownInteger(number)?.bits;

/** The low bits of a number's whole part, or 0 if it is not finite. An f64 gives 32 of them, and an f32 gives 16. */
export function lowBits(number: Value): Value {
  const whole = number.apply(Op.TRUNCATE);
  // Half the limit leaves room for what rounding has added to the bound.
  if (number.bound < integerLimit(number) / 2) return nearestInteger(whole).bits;
  const lap = byType(number, 2 ** 16, 2 ** 32);
  const laps = whole.mul(1 / lap).apply(Op.TRUNCATE);
  const wrapped = whole.sub(laps.mul(lap));
  // An infinity has become NaN by now.
  return nearestInteger(wrapped).bits.and(wrapped.equal(wrapped));
}

/** JavaScript's ToInt32. The caller may say that only the low 16 bits matter, which an f32 gives for half the work. */
function integerOf(number: Value, needsHighBits = true): Integer {
  const known = knownInteger(number);
  if (known) return known;
  const source = needsHighBits ? number.as(ValueType.F64) : (number.exactF32() ?? number);
  return { bits: lowBits(source), width: FULL_WIDTH, mayBeNegative: true };
}

/** An f64. One that an f32 holds is made as that, so what follows can stay in f32 where that is exact. */
function numberOf(integer: Integer): Value {
  const { bits, width, mayBeNegative } = integer;
  const bound = mayBeNegative ? 2 ** width : 2 ** width - 1;
  const converted = fromSigned(width <= F32_DIGITS ? ValueType.F32 : ValueType.F64, bits);
  return remember(remember(converted, integer, bound).as(ValueType.F64), integer, bound);
}

function remember(number: Value, integer: Integer, bound: number): Value {
  number.bound = Math.min(number.bound, bound);
  number.isWhole = true;
  knownIntegers.set(number, integer);
  return number;
}

const anyInteger = (bits: Value): Integer => ({ bits, width: FULL_WIDTH, mayBeNegative: true });

/** Whether a number is known to have none of its high 16 bits set. */
function isShortMask(number: Value): boolean {
  const integer = knownInteger(number);
  return integer !== null && !integer.mayBeNegative && integer.width <= 16;
}

export function bitAnd(x: Value, y: Value): Value {
  const [a, b] = [integerOf(x, !isShortMask(y)), integerOf(y, !isShortMask(x))];
  const bits = a.bits.and(b.bits);
  const maskWidths = [a, b].filter(({ mayBeNegative }) => !mayBeNegative).map(({ width }) => width);
  if (maskWidths.length === 0) return numberOf(covering(bits, a, b));
  return numberOf({ bits, width: Math.min(...maskWidths), mayBeNegative: false });
}

function combine(op: Op.OR | Op.XOR, x: Value, y: Value): Value {
  const [a, b] = [integerOf(x), integerOf(y)];
  return numberOf(covering(a.bits.apply(op, b.bits), a, b));
}

export const bitOr = (x: Value, y: Value): Value => combine(Op.OR, x, y);
export const bitXor = (x: Value, y: Value): Value => combine(Op.XOR, x, y);

export function bitNot(x: Value): Value {
  const { bits, width } = integerOf(x);
  return numberOf({ bits: bits.not(), width, mayBeNegative: true });
}

export const imul = (x: Value, y: Value): Value => numberOf(anyInteger(integerOf(x).bits.mul(integerOf(y).bits)));

/** A shift uses the low five bits of its count. A constant count comes as a number. */
function distanceOf(count: Value): Value | number {
  const { constant } = count.immediate;
  return constant === undefined ? integerOf(count, false).bits.and(31) : constant & 31;
}

/** As an f64. Wasm shifts all lanes by one distance, so a shift by a value is a product with this. */
const twoToThe = (exponent: Value): Value => powerOfTwo(exponent.graph.constant(ValueType.F64, 1), exponent);

/** The bits of an f64 integer, shifted right by a value. */
function halved(number: Value, times: Value): Value {
  const quotient = number.mul(twoToThe(times.like(0).sub(times)));
  return nearestInteger(quotient.apply(Op.FLOOR)).bits;
}

export function shiftLeft(x: Value, count: Value): Value {
  const [a, distance] = [integerOf(x), distanceOf(count)];
  if (typeof distance !== 'number') return numberOf(anyInteger(a.bits.mul(nearestInteger(twoToThe(distance)).bits)));
  const bits = a.bits.shift(Op.SHIFT_LEFT, distance);
  const width = a.width + distance;
  return numberOf(width > FULL_WIDTH ? anyInteger(bits) : { ...a, bits, width });
}

export function shiftRight(x: Value, count: Value): Value {
  const [a, distance] = [integerOf(x), distanceOf(count)];
  if (typeof distance !== 'number')
    return numberOf({ ...a, bits: halved(fromSigned(ValueType.F64, a.bits), distance) });
  return numberOf({ ...a, bits: a.bits.shift(Op.SHIFT_SIGNED, distance), width: Math.max(a.width - distance, 0) });
}

export function shiftRightUnsigned(x: Value, count: Value): Value {
  const [a, distance] = [integerOf(x), distanceOf(count)];
  if (!a.mayBeNegative) return shiftRight(x, count);
  if (distance === 0) return unsignedNumberOf(a.bits);
  if (typeof distance !== 'number') return unsignedNumberOf(halved(unsignedNumberOf(a.bits), distance));
  return numberOf({ bits: a.bits.shift(Op.SHIFT_RIGHT, distance), width: 32 - distance, mayBeNegative: false });
}

const unsignedNumberOf = (bits: Value): Value => remember(fromUnsigned(bits), anyInteger(bits), 2 ** 32);
