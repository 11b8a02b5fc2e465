// Functions of numbers, written in primitive operations. Those are exact in IEEE 754, so these give the same bits on
// every engine and in both back ends. Each reduces its argument to a short range, and sums a Taylor series there.
import { Op, ValueType } from '../../../wasm/abi.js';
import {
  byType,
  exponentShift,
  F64_DIGITS,
  fromSigned,
  fromWords,
  hasSign,
  highWord,
  lowWord,
  nearestInteger,
  powerOfTwo,
} from './encoding.js';
import type { Value } from './value.js';

/** The sum of `coefficient(n) * x ** n` for n below `terms`. */
function series(x: Value, terms: number, coefficient: (n: number) => number): Value {
  let sum = x.like(coefficient(terms - 1));
  for (let n = terms - 2; n >= 0; n--) sum = sum.mul(x).add(coefficient(n));
  return sum;
}

const factorial = (n: number): number => (n > 1 ? n * factorial(n - 1) : 1);
const alternating = (n: number): number => (n % 2 ? -1 : 1);
const sineCoefficient = (n: number): number => alternating(n) / factorial(2 * n + 1);
const cosineCoefficient = (n: number): number => alternating(n) / factorial(2 * n);

/**
 * x less `times` a constant. The constant comes in pieces, of which all but the last have so few bits that their
 * products are exact. That keeps the digits which the subtraction would otherwise cancel.
 */
const lessMultiple = (x: Value, times: Value, pieces: readonly number[]): Value =>
  pieces.reduce((rest, piece) => rest.sub(times.mul(piece)), x);

const PI_F32 = [201 / 64, 2029 / 2 ** 21, Math.PI - 201 / 64 - 2029 / 2 ** 21];
/** The last term is what Math.PI lacks. */
const PI_F64 = [52707178 / 2 ** 24, Math.PI - 52707178 / 2 ** 24 + 1.2246467991473532e-16];
const LN2_F32 = [2839 / 4096, Math.LN2 - 2839 / 4096];
const LN2_F64 = [11629079 / 2 ** 24, Math.LN2 - 11629079 / 2 ** 24 + 2.3190468138462996e-17];

/** Gives a sine or a cosine its value from that at the nearest angle between -π/2 and π/2. */
function periodic(x: Value, nearZero: (angle: Value, square: Value) => Value): Value {
  const halfTurns = nearestInteger(x.mul(1 / Math.PI));
  const angle = lessMultiple(x, halfTurns.number, byType(x, PI_F32, PI_F64));
  const one = highWord(x.like(1));
  const sign = fromWords(x.type, halfTurns.bits.shift(Op.SHIFT_LEFT, 31).or(one));
  // Rounding, or an angle too large to reduce, must not take it out of range.
  return nearZero(angle, angle.mul(angle)).mul(sign).within(-1, 1);
}

export const sin = (x: Value): Value =>
  periodic(x, (angle, square) => series(square, byType(x, 6, 10), sineCoefficient).mul(angle));

export const cos = (x: Value): Value => periodic(x, (_, square) => series(square, byType(x, 7, 11), cosineCoefficient));

/** π/2 to 150 bits. Near a pole, a tangent's relative error is that of what is left of the angle. */
const HALF_PI = [6746518852 / 2 ** 32, 4484108710 / 2 ** 66, 1281763512 / 2 ** 99, 8.4784276603689e-32];

export function tan(x: Value): Value {
  const wide = x.as(ValueType.F64);
  const quarterTurns = nearestInteger(wide.mul(2 / Math.PI));
  // Only an angle that is too large to reduce needs the limits.
  const angle = lessMultiple(wide, quarterTurns.number, HALF_PI).as(x.type).within(-1, 1);
  const square = angle.mul(angle);
  const sine = series(square, byType(x, 5, 8), sineCoefficient).mul(angle);
  const cosine = series(square, byType(x, 5, 9), cosineCoefficient);
  const isEven = quarterTurns.bits.and(1).equal(0);
  return cosine.apply(Op.NEGATE).unless(isEven, sine).div(sine.unless(isEven, cosine));
}

export function exp(given: Value): Value {
  // Beyond these, the result is 0 or Infinity anyway.
  const x = given.within(byType(given, -110, -750), byType(given, 90, 710));
  const doublings = nearestInteger(x.mul(Math.LOG2E));
  const rest = lessMultiple(x, doublings.number, byType(x, LN2_F32, LN2_F64));
  const count = doublings.bits.shift(Op.SHIFT_LEFT, 16).shift(Op.SHIFT_SIGNED, 16);
  // In two steps, since one power of two could not reach the subnormals or overflow.
  const half = count.shift(Op.SHIFT_SIGNED, 1);
  const near = series(rest, byType(x, 8, 14), (n) => 1 / factorial(n));
  return near.mul(powerOfTwo(x, half)).mul(powerOfTwo(x, count.sub(half)));
}

/** A logarithm, which `combine` makes of the natural one of a number near 1, and how often that doubles to give x. */
function logarithm(x: Value, combine: (ofNear: Value, doublings: Value) => Value): Value {
  const SCALING = 64;
  const tiny = x.less(2 ** -SCALING);
  // Scaling makes a subnormal normal. Then x is `near`, between √½ and √2, times a power of two.
  const scaled = x.unless(tiny, x.mul(2 ** SCALING));
  const shift = exponentShift(x);
  const exponent = highWord(scaled)
    .sub(highWord(x.like(Math.SQRT1_2)))
    .shift(Op.SHIFT_SIGNED, shift);
  const near = fromWords(x.type, highWord(scaled).sub(exponent.shift(Op.SHIFT_LEFT, shift)), lowWord(scaled));
  const ratio = near.sub(1).div(near.add(1));
  const ofNear = series(ratio.mul(ratio), byType(x, 5, 11), (n) => 2 / (2 * n + 1)).mul(ratio);
  const doublings = fromSigned(x.type, exponent.sub(tiny.and(SCALING)));
  return combine(ofNear, doublings)
    .unless(x.less(Infinity).not(), x)
    .unless(x.less(0), Number.NaN)
    .unless(x.equal(0), -Infinity);
}

export function log(x: Value): Value {
  const [most, rest] = byType(x, LN2_F32, LN2_F64);
  return logarithm(x, (ofNear, doublings) => ofNear.add(doublings.mul(rest)).add(doublings.mul(most)));
}

export const log2 = (x: Value): Value => logarithm(x, (ofNear, doublings) => ofNear.mul(Math.LOG2E).add(doublings));

const isWhole = (x: Value): Value => x.apply(Op.FLOOR).equal(x);

/** In f64 for either type, since the exponent multiplies the logarithm's error. */
export function pow(base: Value, exponent: Value): Value {
  const size = exp(log(base.abs().as(ValueType.F64)).mul(exponent.as(ValueType.F64))).as(base.type);
  const odd = isWhole(exponent).and(isWhole(exponent.mul(0.5)).not());
  const imaginary = base.less(0).and(base.greater(-Infinity)).and(isWhole(exponent).not());
  return size
    .unless(odd.and(hasSign(base)), size.apply(Op.NEGATE))
    .unless(imaginary, Number.NaN)
    .unless(exponent.equal(0), 1);
}

/** As Math.atan2. */
export function atan(y: Value, x: Value): Value {
  const steep = y.abs().greater(x.abs());
  const [short, long] = [y.abs().unless(steep, x.abs()), x.abs().unless(steep, y.abs())];
  // Two zeros and two infinities have a direction, though no quotient.
  const slope = short.div(long).unless(short.equal(long), 1).unless(short.add(long).equal(0), 0);
  const turned = slope.greater(Math.SQRT2 - 1);
  const near = slope.unless(turned, slope.sub(1).div(slope.add(1)));
  const ofNear = series(near.mul(near), byType(x, 8, 18), (n) => alternating(n) / (2 * n + 1)).mul(near);
  const inOctant = ofNear.unless(turned, ofNear.add(Math.PI / 4));
  const inQuadrant = inOctant.unless(steep, x.like(Math.PI / 2).sub(inOctant));
  const size = inQuadrant.unless(hasSign(x), x.like(Math.PI).sub(inQuadrant));
  return size.unless(hasSign(y), size.apply(Op.NEGATE));
}

export const acos = (x: Value): Value => atan(x.like(1).sub(x).apply(Op.SQRT), x.add(1).apply(Op.SQRT)).mul(2);

export const asin = (x: Value): Value => atan(x, x.like(1).sub(x).mul(x.add(1)).apply(Op.SQRT));

const lengthOf = (x: Value, y: Value): Value => x.mul(x).add(y.mul(y)).apply(Op.SQRT);

/** For f64. A power of two brings the squares into range, and changes no digit. */
function scaledLengthOf(x: Value, y: Value): Value {
  const size = x.abs().add(y.abs());
  const [isHuge, isTiny] = [size.greater(2 ** 500), size.less(2 ** -500)];
  const scale = (factor: number): Value =>
    x
      .like(1)
      .unless(isTiny, factor)
      .unless(isHuge, 1 / factor);
  return lengthOf(x.mul(scale(2 ** 600)), y.mul(scale(2 ** 600))).mul(scale(2 ** -600));
}

/** As Math.hypot, where an infinity wins over NaN. An f64 holds the square of any f32. */
export function hypot(x: Value, y: Value): Value {
  const length = byType(x, lengthOf, scaledLengthOf)(x.as(ValueType.F64), y.as(ValueType.F64)).as(x.type);
  return length.unless(x.abs().equal(Infinity).or(y.abs().equal(Infinity)), Infinity);
}

export function smoothstep(x: Value, low: Value, high: Value): Value {
  const t = x.sub(low).div(high.sub(low)).within(0, 1);
  return t.mul(t).mul(t.like(3).sub(t.add(t)));
}

export const sign = (x: Value): Value => x.unless(x.greater(0), 1).unless(x.less(0), -1);

export function fract(x: Value): Value {
  const rest = x.sub(x.apply(Op.FLOOR));
  // What is just below a whole number rounds up to 1.
  return rest.unless(rest.equal(1), 0);
}

/** A product of an f64's leading digits, this many, with those or the other digits of another is exact. */
const LEADING_DIGITS = 26;

const leadingDigits = (x: Value): Value =>
  fromWords(ValueType.F64, highWord(x), lowWord(x).and(-(2 ** (F64_DIGITS - LEADING_DIGITS))));

/**
 * `mod` for any operands. It is long division, in steps that each take away an exact multiple of the divisor.
 * In f32 it has one step, and is exact for a quotient below 2^29. In f64 it has up to three, for one below 2^78.
 * A larger one is left to C.
 */
function modByDivision(dividend: Value, divisor: Value): Value {
  const [a, b] = [dividend.as(ValueType.F64), divisor.as(ValueType.F64)];
  // A divisor that an f32 holds is short enough for its products to be exact. Any other is split into two that are.
  const pieces = divisor.type === ValueType.F32 || b.exactF32() ? [b] : [leadingDigits(b), b.sub(leadingDigits(b))];
  const largestQuotient = a.bound / Math.abs(b.immediate.constant ?? 0);
  const steps = dividend.type === ValueType.F32 || largestQuotient < 2 ** LEADING_DIGITS ? 1 : 3;
  let rest = a;
  for (let left = steps; left > 0; left--) {
    const quotient = rest.div(b).apply(Op.TRUNCATE);
    const times = left > 1 ? leadingDigits(quotient) : quotient;
    rest = pieces.reduce((less, piece) => less.sub(times.mul(piece)), rest);
  }
  const limit = dividend.type === ValueType.F32 ? 2 ** 29 : 2 ** 78;
  if (!(largestQuotient < limit)) {
    const isHuge = b
      .abs()
      .greater(0)
      .and(a.like(limit).compare(Op.LESS_EQUAL, a.div(b).abs()));
    rest = rest.unless(isHuge, a.graph.make(Op.REMAINDER, ValueType.F64, [a, b, isHuge]));
  }
  // An infinite divisor has made that NaN.
  rest = rest.unless(a.abs().less(b.abs()), a);
  // So far it has the dividend's sign, or the other if the quotient was rounded up.
  const raised = rest.unless(rest.mul(sign(b)).less(0), rest.add(b)).as(dividend.type);
  const inRange = raised
    .abs()
    .less(divisor.abs())
    .and(raised.mul(sign(divisor)).less(0).not());
  // This is NaN where there is no remainder, and otherwise +0.
  const undefinedness = dividend.sub(dividend).add(divisor.like(0).div(divisor));
  return raised.unless(inRange.not(), 0).add(undefinedness);
}

/**
 * Always between 0 and the divisor. What wraps round a world or a circle is less than one lap out, and needs no
 * division. The compiler skips that unless one of four entities does need it, for which its condition must come first.
 */
export function mod(dividend: Value, divisor: Value): Value {
  // This is NaN for an infinite divisor, which is left to the division.
  const lapBelow = divisor.sub(divisor).sub(divisor);
  const isFar = dividend
    .greater(lapBelow)
    .and(dividend.less(divisor.add(divisor)))
    .not();
  const raised = dividend.add(divisor.masked(dividend.less(0)));
  // This also gives 0 for a sum that has rounded up to the divisor.
  const wrapped = raised.sub(divisor.masked(divisor.compare(Op.LESS_EQUAL, raised)));
  return wrapped.unless(isFar, modByDivision(dividend, divisor));
}

/** As `%`. */
export function rem(dividend: Value, divisor: Value): Value {
  const { constant } = divisor.immediate;
  const size = mod(dividend.abs(), constant === undefined ? divisor.abs() : divisor.like(Math.abs(constant)));
  return size.unless(hasSign(dividend), size.apply(Op.NEGATE));
}

/** Against a constant, the quick operations give Math's results too, but for the sign of a zero. */
function extreme(op: Op, quick: Op, a: Value, b: Value): Value {
  const [other, constant] = a.op === Op.CONSTANT ? [b, a] : [a, b];
  const number = constant.immediate.constant ?? Number.NaN;
  if (Number.isNaN(number) || Object.is(number, -0)) return a.apply(op, b);
  const result = other.apply(quick, constant);
  return op === Op.MAX && number === 0 ? result.add(0) : result;
}

export const min = (a: Value, b: Value): Value => extreme(Op.MIN, Op.AT_MOST, a, b);
export const max = (a: Value, b: Value): Value => extreme(Op.MAX, Op.AT_LEAST, a, b);
