// JavaScript's arithmetic and ordering. Constants are worked out at once, where every engine gets the same.
import type { ArithmeticOperator, UnaryOperator } from '../../base/syntax.js';
import type { Scalar } from '../../kernel/body/scalar.js';
import { constantOf, constantTerm, numberNode, Primitive, termOfNode, toNumber, undefinedTerm } from './primitive.js';
import type { Term } from './term.js';

export type NumericOperator = Exclude<ArithmeticOperator, '**'> | '<' | '<=' | '>' | '>=' | 'min' | 'max';

type Method = { [K in keyof Scalar]: Scalar[K] extends (other: unknown) => Scalar ? K : never }[keyof Scalar];

const OPERATORS: Record<NumericOperator, readonly [Method, (a: number, b: number) => number | boolean]> = {
  '+': ['add', (a, b) => a + b],
  '-': ['sub', (a, b) => a - b],
  '*': ['mul', (a, b) => a * b],
  '/': ['div', (a, b) => a / b],
  '%': ['rem', (a, b) => a % b],
  '&': ['bitAnd', (a, b) => a & b],
  '|': ['bitOr', (a, b) => a | b],
  '^': ['bitXor', (a, b) => a ^ b],
  '<<': ['shiftLeft', (a, b) => a << b],
  '>>': ['shiftRight', (a, b) => a >> b],
  '>>>': ['shiftRightUnsigned', (a, b) => a >>> b],
  '<': ['lessThan', (a, b) => a < b],
  '<=': ['lessThanEqual', (a, b) => a <= b],
  '>': ['greaterThan', (a, b) => a > b],
  '>=': ['greaterThanEqual', (a, b) => a >= b],
  min: ['min', Math.min],
  max: ['max', Math.max],
};

/** The numbers that the terms convert to, if they are all constants. */
export function constantNumbers(terms: readonly Term[]): number[] | undefined {
  const constants = terms.map(constantOf);
  return constants.every((each) => each !== undefined) ? constants.map(({ value }) => Number(value)) : undefined;
}

export function applyOperator(operator: NumericOperator | '**', a: Term, b: Term): Primitive {
  if (operator === '**') return power(a, b);
  const [method, fold] = OPERATORS[operator];
  const numbers = constantNumbers([a, b]);
  if (numbers) return constantTerm(fold(numbers[0], numbers[1]));
  return termOfNode((numberNode(a)[method] as (other: unknown) => Scalar)(numberNode(b)));
}

/** Below this, the kernels' `pow` is off by less than a half. */
const LARGEST_ROUNDED_POWER = 2 ** 40;

/** A whole power of a whole number is exact, as far as the kernels' `pow` allows. */
function power(base: Term, exponent: Term): Primitive {
  const [x, y] = [numberNode(base), numberNode(exponent)];
  if (constantOf(exponent)?.value === 2) return applyOperator('*', base, base);
  const [a, b] = constantNumbers([base, exponent]) ?? [];
  if (Number.isInteger(b) && (a === 2 || (Number.isInteger(a) && Number.isSafeInteger(a ** b))))
    return constantTerm(a ** b);
  const near = x.pow(y);
  const isWhole = x.floor().equal(x).and(y.abs().floor().equal(y)).and(near.abs().lessThan(LARGEST_ROUNDED_POWER));
  return termOfNode(isWhole.select(near.round(), near));
}

export function applyUnary(operator: Exclude<UnaryOperator, '!'>, argument: Term): Term {
  if (operator === 'void') return undefinedTerm();
  if (operator === '+') return new Primitive(toNumber(argument));
  const [constant] = constantNumbers([argument]) ?? [];
  if (constant !== undefined) return constantTerm(operator === '-' ? -constant : ~constant);
  return termOfNode(operator === '-' ? numberNode(argument).negate() : numberNode(argument).bitNot());
}
