// Numbers and conditions. They share a class because a variable may hold one and then the other.

import { Op, ValueType, WriteOp } from '../../../wasm/abi.js';
import { checkArguments } from '../../base/arguments.js';
import { nameClass } from '../../base/brand.js';
import { expected, invalid } from '../../base/errors.js';
import { draw } from '../graph/hash.js';
import * as integers from '../graph/integers.js';
import * as maths from '../graph/maths.js';
import type { Value } from '../graph/value.js';
import { Expression, mustBeUsed, Node, ONE_OPERAND, readNumber, resultSource, variableSource } from './node.js';
import { asCondition, asNumber, choose, conditionOf, numberOf, type Operand, unify } from './operand.js';
import { active, counted, type Scope } from './recording.js';
import type { NumberNode } from './types.js';

/** What `sum`, `count`, `lowest` and `highest` return. */
export class Total {
  readonly scope: Scope = active().scope;

  constructor(
    readonly op: Op,
    readonly value: Value,
  ) {}
}
nameClass(Total, 'a total, which a body can only return');

export const scalarOf = (operand: Operand): Scalar => new Scalar(resultSource(operand));

/** What a method of this name gives. */
export const conditionNode = (method: string, value: Value): Scalar =>
  new Scalar(mustBeUsed(resultSource(conditionOf(value)), `${method}()`));

const numeric = (operation: (...values: Value[]) => Value, ...given: unknown[]): Scalar =>
  counted(() => {
    const [values, adapts] = unify(given.map(Node.read));
    return scalarOf(numberOf(operation(...values), adapts));
  });

const primitive = (op: Op, ...given: unknown[]): Scalar => numeric((a, b) => a.apply(op, b), ...given);

/** The operands keep their own types, so that an f32 does not round a mask beside it. */
const bitwise = (operation: (...values: Value[]) => Value, ...given: unknown[]): Scalar =>
  counted(() => scalarOf(numberOf(operation(...given.map(readNumber)))));

function comparison(op: Op, name: string, ...given: unknown[]): Scalar {
  const [[a, b]] = counted(() => unify(given.map(Node.read)));
  return conditionNode(name, a.compare(op, b));
}

function logic(op: Op, name: string, ...given: unknown[]): Scalar {
  const [a, b] = counted(() => given.map((each) => asCondition(name, Node.read(each))));
  return conditionNode(name, b ? a.apply(op, b) : a.not());
}

const total = (op: Op, node: Scalar): Total => counted(() => new Total(op, readNumber(node).as(ValueType.F64)));

export const negation = (method: string, node: Scalar): Scalar => logic(Op.NOT, method, node);

export class Scalar extends Node {
  add(other: unknown): Scalar {
    checkArguments('add', arguments, 1, ONE_OPERAND);
    return primitive(Op.ADD, this, other);
  }

  sub(other: unknown): Scalar {
    checkArguments('sub', arguments, 1, ONE_OPERAND);
    return primitive(Op.SUB, this, other);
  }

  mul(other: unknown): Scalar {
    checkArguments('mul', arguments, 1, ONE_OPERAND);
    return primitive(Op.MUL, this, other);
  }

  div(other: unknown): Scalar {
    checkArguments('div', arguments, 1, ONE_OPERAND);
    return primitive(Op.DIV, this, other);
  }

  min(other: unknown): Scalar {
    checkArguments('min', arguments, 1, ONE_OPERAND);
    return numeric(maths.min, this, other);
  }

  max(other: unknown): Scalar {
    checkArguments('max', arguments, 1, ONE_OPERAND);
    return numeric(maths.max, this, other);
  }

  clamp(low: unknown = 0, high: unknown = 1): Scalar {
    checkArguments('clamp', arguments, 2);
    // One operation, so all three take the widest type before either bound is applied.
    return numeric((value, least, most) => maths.min(maths.max(value, least), most), this, low, high);
  }

  mod(other: unknown): Scalar {
    checkArguments('mod', arguments, 1);
    return numeric(maths.mod, this, other);
  }

  rem(other: unknown): Scalar {
    checkArguments('rem', arguments, 1);
    return numeric(maths.rem, this, other);
  }

  hypot(other: unknown): Scalar {
    checkArguments('hypot', arguments, 1, ONE_OPERAND);
    return numeric(maths.hypot, this, other);
  }

  pow(other: unknown): Scalar {
    checkArguments('pow', arguments, 1);
    return numeric(maths.pow, this, other);
  }

  atan(x: unknown = 1): Scalar {
    checkArguments('atan', arguments, 1);
    return numeric(maths.atan, this, x);
  }

  lerp(other: unknown, t: unknown): Scalar {
    checkArguments('lerp', arguments, 2);
    return counted(() => this.add(primitive(Op.SUB, other, this).mul(t)));
  }

  mix(from: unknown, to: unknown): Expression {
    checkArguments('mix', arguments, 2);
    const isVector = from instanceof Expression && !(from instanceof Node);
    // A vector has the same method.
    const start = isVector ? (from as Scalar) : scalarOf(asNumber(Node.read(from)));
    return start.lerp(to, this);
  }

  smoothstep(low: unknown, high: unknown): Scalar {
    checkArguments('smoothstep', arguments, 2);
    return numeric(maths.smoothstep, this, low, high);
  }

  negate(): Scalar {
    checkArguments('negate', arguments, 0);
    return primitive(Op.NEGATE, this);
  }

  abs(): Scalar {
    checkArguments('abs', arguments, 0);
    return primitive(Op.ABS, this);
  }

  sqrt(): Scalar {
    checkArguments('sqrt', arguments, 0);
    return primitive(Op.SQRT, this);
  }

  floor(): Scalar {
    checkArguments('floor', arguments, 0);
    return primitive(Op.FLOOR, this);
  }

  ceil(): Scalar {
    checkArguments('ceil', arguments, 0);
    return primitive(Op.CEIL, this);
  }

  round(): Scalar {
    checkArguments('round', arguments, 0);
    return primitive(Op.ROUND, this);
  }

  trunc(): Scalar {
    checkArguments('trunc', arguments, 0);
    return primitive(Op.TRUNCATE, this);
  }

  fract(): Scalar {
    checkArguments('fract', arguments, 0);
    return numeric(maths.fract, this);
  }

  sign(): Scalar {
    checkArguments('sign', arguments, 0);
    return numeric(maths.sign, this);
  }

  sin(): Scalar {
    checkArguments('sin', arguments, 0);
    return numeric(maths.sin, this);
  }

  cos(): Scalar {
    checkArguments('cos', arguments, 0);
    return numeric(maths.cos, this);
  }

  tan(): Scalar {
    checkArguments('tan', arguments, 0);
    return numeric(maths.tan, this);
  }

  asin(): Scalar {
    checkArguments('asin', arguments, 0);
    return numeric(maths.asin, this);
  }

  acos(): Scalar {
    checkArguments('acos', arguments, 0);
    return numeric(maths.acos, this);
  }

  exp(): Scalar {
    checkArguments('exp', arguments, 0);
    return numeric(maths.exp, this);
  }

  log(): Scalar {
    checkArguments('log', arguments, 0);
    return numeric(maths.log, this);
  }

  log2(): Scalar {
    checkArguments('log2', arguments, 0);
    return numeric(maths.log2, this);
  }

  bitAnd(other: unknown): Scalar {
    checkArguments('bitAnd', arguments, 1, ONE_OPERAND);
    return bitwise(integers.bitAnd, this, other);
  }

  bitOr(other: unknown): Scalar {
    checkArguments('bitOr', arguments, 1, ONE_OPERAND);
    return bitwise(integers.bitOr, this, other);
  }

  bitXor(other: unknown): Scalar {
    checkArguments('bitXor', arguments, 1, ONE_OPERAND);
    return bitwise(integers.bitXor, this, other);
  }

  imul(other: unknown): Scalar {
    checkArguments('imul', arguments, 1, ONE_OPERAND);
    return bitwise(integers.imul, this, other);
  }

  bitNot(): Scalar {
    checkArguments('bitNot', arguments, 0);
    return bitwise(integers.bitNot, this);
  }

  shiftLeft(count: unknown): Scalar {
    checkArguments('shiftLeft', arguments, 1);
    return bitwise(integers.shiftLeft, this, count);
  }

  shiftRight(count: unknown): Scalar {
    checkArguments('shiftRight', arguments, 1);
    return bitwise(integers.shiftRight, this, count);
  }

  shiftRightUnsigned(count: unknown): Scalar {
    checkArguments('shiftRightUnsigned', arguments, 1);
    return bitwise(integers.shiftRightUnsigned, this, count);
  }

  lessThan(other: unknown): Scalar {
    checkArguments('lessThan', arguments, 1);
    return comparison(Op.LESS, 'lessThan', this, other);
  }

  lessThanEqual(other: unknown): Scalar {
    checkArguments('lessThanEqual', arguments, 1);
    return comparison(Op.LESS_EQUAL, 'lessThanEqual', this, other);
  }

  greaterThan(other: unknown): Scalar {
    checkArguments('greaterThan', arguments, 1);
    return comparison(Op.LESS, 'greaterThan', other, this);
  }

  greaterThanEqual(other: unknown): Scalar {
    checkArguments('greaterThanEqual', arguments, 1);
    return comparison(Op.LESS_EQUAL, 'greaterThanEqual', other, this);
  }

  equal(other: unknown): Scalar {
    checkArguments('equal', arguments, 1);
    return comparison(Op.EQUAL, 'equal', this, other);
  }

  notEqual(other: unknown): Scalar {
    checkArguments('notEqual', arguments, 1);
    return counted(() => negation('notEqual', this.equal(other)));
  }

  and(other: unknown): Scalar {
    checkArguments('and', arguments, 1, ONE_OPERAND);
    return logic(Op.AND, 'and', this, other);
  }

  or(other: unknown): Scalar {
    checkArguments('or', arguments, 1, ONE_OPERAND);
    return logic(Op.OR, 'or', this, other);
  }

  not(): Scalar {
    checkArguments('not', arguments, 0);
    return negation('not', this);
  }

  select(whenTrue: unknown, whenFalse: unknown): Expression {
    checkArguments('select', arguments, 2);
    const condition = asCondition('select', Node.read(this));
    // Vectors and ids know how they are chosen. Anything else is a number or a condition, as this is.
    const special = [whenTrue, whenFalse].find((each) => each instanceof Expression && !(each instanceof Scalar));
    return ((special as Expression | undefined) ?? this).chosen(condition, whenTrue, whenFalse);
  }

  chosen(condition: Value, whenTrue: unknown, whenFalse: unknown): Scalar {
    const operand = counted(() => choose(condition, Node.read(whenTrue), Node.read(whenFalse)));
    return operand.sort === 'condition' ? conditionNode('select', operand.value) : scalarOf(operand);
  }

  sum(): Total {
    checkArguments('sum', arguments, 0);
    return total(Op.SUM, this);
  }

  count(): Total {
    checkArguments('count', arguments, 0);
    asCondition('count', Node.read(this));
    return total(Op.SUM, this);
  }

  lowest(): Total {
    checkArguments('lowest', arguments, 0);
    return total(Op.LOWEST, this);
  }

  highest(): Total {
    checkArguments('highest', arguments, 0);
    return total(Op.HIGHEST, this);
  }

  toVar(name?: unknown): Scalar {
    checkArguments('toVar', arguments, 1);
    return counted(() => new Scalar(variableSource(Node.read(this), name)));
  }

  assign(other: unknown): void {
    checkArguments('assign', arguments, 1);
    const operand = Node.read(other);
    counted(() => Node.write(this, operand.sort === 'id' ? asNumber(operand) : operand));
  }

  addAssign(other: unknown): void {
    checkArguments('addAssign', arguments, 1);
    counted(() => Node.update(this, WriteOp.ADD, other, () => this.add(other)));
  }

  subAssign(other: unknown): void {
    checkArguments('subAssign', arguments, 1);
    counted(() => Node.update(this, WriteOp.SUB, other, () => this.sub(other)));
  }

  mulAssign(other: unknown): void {
    checkArguments('mulAssign', arguments, 1);
    counted(() => Node.update(this, WriteOp.MUL, other, () => this.mul(other)));
  }

  divAssign(other: unknown): void {
    checkArguments('divAssign', arguments, 1);
    counted(() => Node.update(this, WriteOp.DIV, other, () => this.div(other)));
  }

  minAssign(other: unknown): void {
    checkArguments('minAssign', arguments, 1);
    counted(() => Node.update(this, WriteOp.MIN, other, () => this.min(other)));
  }

  maxAssign(other: unknown): void {
    checkArguments('maxAssign', arguments, 1);
    counted(() => Node.update(this, WriteOp.MAX, other, () => this.max(other)));
  }

  bitOrAssign(other: unknown): void {
    checkArguments('bitOrAssign', arguments, 1);
    counted(() => Node.update(this, WriteOp.BIT_OR, other, () => this.bitOr(other)));
  }
}

// A caller may well try to go on with a total, as in `x.sum().div(count)`.
for (const name of [Symbol.toPrimitive, ...Object.getOwnPropertyNames(Scalar.prototype)]) {
  const value = (): never => {
    throw invalid(
      'kernel: a total is known only after the call; return it from the body, and work with the number that the call gives',
    );
  };
  if (name !== 'constructor') Object.defineProperty(Total.prototype, name, { value });
}

export const constantNode = (number: number): Scalar => new Scalar({ read: () => Node.read(number) });

function notConstant(given: unknown): Error {
  if (!(given instanceof Node)) return expected('float', 'a number', given);
  const problems = {
    number: 'it got a node, which needs no conversion; leave out float()',
    condition: 'it got a condition; use its select(1, 0)',
    id: 'it got an id; use its toNumber()',
  };
  return invalid(`float: ${problems[Node.read(given).sort]}`);
}

/** A constant as a node, for when it comes first: `float(1).sub(p.x)`. */
export function float(value: number): NumberNode {
  checkArguments('float', arguments, 1);
  if (typeof value !== 'number') throw notConstant(value);
  return constantNode(value) as unknown as NumberNode;
}

/**
 * An f32 in [0, 1) for each entity: a hash of the seed, the entity's id, which call in the body this is and, in
 * a loop, the round or the neighbour's id. It has no state, so pass a seed that changes, such as the frame's number.
 * Give each kernel a seed of its own.
 */
export function random(seed: NumberNode | number): NumberNode {
  checkArguments('random', arguments, 1);
  if (seed === undefined) throw expected('random', 'a seed', seed, "pass a uniform, such as the frame's number");
  const recording = active();
  const { neighbourLoop, loop } = recording;
  const keys = [...(neighbourLoop ? [recording.neighbourId(neighbourLoop)] : []), ...(loop?.rounds() ?? [])];
  const value = counted(() => draw(readNumber(seed), recording.entityId(), recording.draws++, keys));
  return scalarOf(numberOf(value)) as unknown as NumberNode;
}
