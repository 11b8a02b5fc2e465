// Math's functions, and those that test or convert a number.
import { ValueType } from '../../../wasm/abi.js';
import { numberOf } from '../../kernel/body/operand.js';
import { constantNode, type Scalar } from '../../kernel/body/scalar.js';
import { and, not, or } from '../values/logic.js';
import { applyOperator, constantNumbers } from '../values/operators.js';
import {
  booleanTerm,
  constantTerm,
  kindsOf,
  numberNode,
  Primitive,
  termOfNode,
  toNumber,
  undefinedTerm,
} from '../values/primitive.js';
import { Builtin, type Term } from '../values/term.js';

type Formula = (x: Scalar, y: Scalar) => unknown;

const pick = (condition: Scalar, a: unknown, b: unknown): Scalar => condition.select(a, b) as Scalar;

/** The function of a size, with the sign of x. Zeros and NaN stay as they are. */
const odd =
  (ofSize: (size: Scalar) => Scalar): Formula =>
  (x) =>
    pick(x.equal(0), x, ofSize(x.abs()).mul(x.sign()));

/** Half of e ** size, plus or minus half its inverse. In two factors, it overflows no sooner than the result does. */
function hyperbolic(size: Scalar, sign: number): Scalar {
  const root = size.mul(0.5).exp();
  return root
    .mul(0.5)
    .mul(root)
    .add(constantNode(sign / 2).div(root.mul(root)));
}

/** A whole number that is within rounding of the result replaces it, so that a cube or a power of ten comes out exact. */
function snapped(near: Scalar): Scalar {
  const tolerance = toNumber(termOfNode(near)).value.type === ValueType.F32 ? 2 ** -22 : 2 ** -51;
  return pick(near.sub(near.round()).abs().lessThanEqual(near.abs().mul(tolerance)), near.round(), near);
}

function cubeRoot(size: Scalar): Scalar {
  const near = size.log().div(3).exp();
  // One step of Newton's method.
  const better = near.add(size.div(near.mul(near)).sub(near).div(3));
  return pick(size.equal(Infinity), size, snapped(better));
}

/** Every engine gives the same for these, so their constants are worked out at once. */
const EXACT: Record<string, Formula> = {
  abs: (x) => x.abs(),
  ceil: (x) => x.ceil(),
  floor: (x) => x.floor(),
  trunc: (x) => x.trunc(),
  sign: (x) => x.sign(),
  sqrt: (x) => x.sqrt(),
  imul: (x, y) => x.imul(y),
  // floor(x + 0.5) would be wrong just below a half, and for -0.
  round: (x) => pick(x.ceil().sub(0.5).greaterThan(x), x.ceil().sub(1), x.ceil()),
  clz32: (x) => constantNode(31).sub(x.shiftRightUnsigned(0).log2().floor()).min(32),
};

const APPROXIMATE: Record<string, Formula> = {
  sin: (x) => x.sin(),
  cos: (x) => x.cos(),
  tan: (x) => x.tan(),
  asin: (x) => x.asin(),
  acos: (x) => x.acos(),
  atan: (x) => x.atan(),
  atan2: (y, x) => y.atan(x),
  exp: (x) => x.exp(),
  log: (x) => x.log(),
  log2: (x) => x.log2(),
  log10: (x) => snapped(x.log().mul(Math.LOG10E)),
  log1p: (x) => pick(x.add(1).equal(1), x, x.add(1).log()),
  expm1: (x) => pick(x.add(1).equal(1), x, x.exp().sub(1)),
  cbrt: odd(cubeRoot),
  sinh: odd((size) => hyperbolic(size, -1)),
  cosh: (x) => hyperbolic(x.abs(), 1),
  tanh: odd((size) => constantNode(1).sub(constantNode(2).div(size.add(size).exp().add(1)))),
  asinh: odd((size) => size.mul(0.5).add(size.hypot(1).mul(0.5)).log().add(Math.LN2)),
  acosh: (x) => x.add(1).mul(0.5).sqrt().add(x.sub(1).mul(0.5).sqrt()).log().mul(2),
  atanh: odd((size) => size.add(1).div(constantNode(1).sub(size)).log().mul(0.5)),
};

const mathFunction = (name: string): ((...numbers: number[]) => number) => Reflect.get(Math, name);

function applyFormula(name: string, x: Term, y: Term): Term {
  const numbers = name in EXACT && constantNumbers([x, y]);
  if (numbers) return constantTerm(mathFunction(name)(...numbers));
  return termOfNode((EXACT[name] ?? APPROXIMATE[name])(numberNode(x), numberNode(y)));
}

/** For a function of any number of arguments. */
const folding =
  (empty: number, combine: (a: Term, b: Term) => Term) =>
  (...args: Term[]): Term =>
    args.length < 2 ? combine(args[0] ?? constantTerm(empty), constantTerm(empty)) : args.reduce(combine);

function fround(x = undefinedTerm()): Term {
  const [constant] = constantNumbers([x]) ?? [];
  if (constant !== undefined) return constantTerm(Math.fround(constant));
  const { value, adapts } = toNumber(x);
  return new Primitive(numberOf(value.as(ValueType.F32).as(value.type), adapts));
}

type Run = (...args: Term[]) => Term;

const MATH: Record<string, Run> = {
  ...Object.fromEntries(
    [...Object.keys(EXACT), ...Object.keys(APPROXIMATE)].map((name) => [
      name,
      (x = undefinedTerm(), y = undefinedTerm()) => applyFormula(name, x, y),
    ]),
  ),
  min: folding(Infinity, (a, b) => applyOperator('min', a, b)),
  max: folding(-Infinity, (a, b) => applyOperator('max', a, b)),
  hypot: folding(0, (a, b) => termOfNode(numberNode(a).hypot(numberNode(b)))),
  pow: (x = undefinedTerm(), y = undefinedTerm()) => applyOperator('**', x, y),
  fround,
};

const isNan: Run = (x = undefinedTerm()) => termOfNode(numberNode(x).notEqual(numberNode(x)));
const isFiniteNumber: Run = (x = undefinedTerm()) => termOfNode(numberNode(x).abs().lessThan(Infinity));
const isWhole: Run = (x = undefinedTerm()) => termOfNode(numberNode(x).sub(numberNode(x).floor()).equal(0));

/** Number's own tests convert nothing. */
const ofNumbers =
  (test: Run): Run =>
  (x = undefinedTerm()) =>
    booleanTerm(and(not(kindsOf(x.operand).reduce(or)), test(x).isTruthy()));

const RUNS: readonly (readonly [value: unknown, name: string, run: Run])[] = [
  ...Object.entries(MATH).map(([name, run]) => [mathFunction(name), `Math.${name}`, run] as const),
  // biome-ignore lint/suspicious/noGlobalIsNan: a body may call it
  [isNaN, 'isNaN', isNan],
  // biome-ignore lint/suspicious/noGlobalIsFinite: a body may call it
  [isFinite, 'isFinite', isFiniteNumber],
  [Number.isNaN, 'Number.isNaN', ofNumbers(isNan)],
  [Number.isFinite, 'Number.isFinite', ofNumbers(isFiniteNumber)],
  [Number.isInteger, 'Number.isInteger', ofNumbers(isWhole)],
  [Number, 'Number', (x = constantTerm(0)) => new Primitive(toNumber(x))],
  [Boolean, 'Boolean', (x = undefinedTerm()) => booleanTerm(x.isTruthy())],
];

/** By JavaScript's own function. */
export const LANGUAGE_FUNCTIONS: ReadonlyMap<unknown, Builtin> = new Map(
  RUNS.map(([value, name, run]) => [value, new Builtin(name, run)]),
);
