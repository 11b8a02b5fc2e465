// How an f32 and an f64 are encoded, for the operations that work on their bits.
import { Op, ValueType } from '../../../wasm/abi.js';
import type { Value } from './value.js';

/** How many binary digits each type has. */
export const [F32_DIGITS, F64_DIGITS] = [24, 53];

/** The first for an f32, and the second for an f64. */
export const byType = <T>({ type }: Value, narrow: T, wide: T): T => (type === ValueType.F32 ? narrow : wide);

/** How many bits of the high word lie below the exponent. */
export const exponentShift = (x: Value): number => byType(x, 23, 20);

export const highWord = (x: Value): Value => x.convert(Op.HIGH_BITS, ValueType.BITS);
export const lowWord = (x: Value): Value => x.convert(Op.LOW_BITS, ValueType.BITS);

/** An f32 is its high word alone. */
export const fromWords = (type: ValueType, high: Value, low = high.like(0)): Value =>
  high.graph.make(Op.FROM_BITS, type, [high, type === ValueType.F32 ? high : low]);

export const fromSigned = (type: ValueType, bits: Value): Value => bits.convert(Op.FROM_SIGNED, type);
export const fromUnsigned = (bits: Value): Value => bits.convert(Op.FROM_UNSIGNED, ValueType.F64);

/** True for -0 too. */
export const hasSign = (x: Value): Value => highWord(x).shift(Op.SHIFT_SIGNED, 31);

/** 2 to the power of an integer that is within the type's range of exponents. */
export const powerOfTwo = (like: Value, exponent: Value): Value =>
  fromWords(like.type, exponent.add(byType(like, 127, 1023)).shift(Op.SHIFT_LEFT, exponentShift(like)));

/** The largest size for which `nearestInteger` is right. */
export const integerLimit = (x: Value): number => byType(x, 2 ** 22, 2 ** 51);

/**
 * The nearest integer as a number, and its low bits: 22 for an f32, and 32 for an f64. A number as large as the one
 * added here has no room for a fraction, so the sum rounds and ends in those bits.
 */
export function nearestInteger(x: Value): { number: Value; bits: Value } {
  const sum = x.add(3 * integerLimit(x));
  return { number: sum.sub(3 * integerLimit(x)), bits: lowWord(sum) };
}
