// Numbers and conditions. They share a class because a variable may hold one and then the other.
import { Op, ValueType } from '../../../wasm/abi.js';
import { nameClass } from '../../base/brand.js';
import { expected, invalid } from '../../base/errors.js';
import { draw } from '../graph/hash.js';
import * as maths from '../graph/maths.js';
import type { Value } from '../graph/value.js';
import { Expression, Node, only, readNumber, resultSource, variableSource } from './node.js';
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

export const conditionNode = (value: Value): Scalar => scalarOf(conditionOf(value));

const numeric = (operation: (...values: Value[]) => Value, ...given: unknown[]): Scalar =>
  counted(() => {
    const [values, adapts] = unify(given.map(Node.read));
    return scalarOf(numberOf(operation(...values), adapts));
  });

const primitive = (op: Op, ...given: unknown[]): Scalar => numeric((a, b) => a.apply(op, b), ...given);

function comparison(op: Op, ...given: unknown[]): Scalar {
  const [[a, b]] = counted(() => unify(given.map(Node.read)));
  return conditionNode(a.compare(op, b));
}

function logic(op: Op, name: string, ...given: unknown[]): Scalar {
  const [a, b] = counted(() => given.map((each) => asCondition(name, Node.read(each))));
  return conditionNode(b ? a.apply(op, b) : a.not());
}

const total = (op: Op, node: Scalar): Total => counted(() => new Total(op, readNumber(node).as(ValueType.F64)));

export class Scalar extends Node {
  add(...others: unknown[]): Scalar {
    return primitive(Op.ADD, this, only('add', others));
  }

  sub(...others: unknown[]): Scalar {
    return primitive(Op.SUB, this, only('sub', others));
  }

  mul(...others: unknown[]): Scalar {
    return primitive(Op.MUL, this, only('mul', others));
  }

  div(...others: unknown[]): Scalar {
    return primitive(Op.DIV, this, only('div', others));
  }

  min(...others: unknown[]): Scalar {
    return numeric(maths.min, this, only('min', others));
  }

  max(...others: unknown[]): Scalar {
    return numeric(maths.max, this, only('max', others));
  }

  clamp(low: unknown = 0, high: unknown = 1): Scalar {
    // One operation, so all three take the widest type before either bound is applied.
    return numeric((value, least, most) => maths.min(maths.max(value, least), most), this, low, high);
  }

  mod(other: unknown): Scalar {
    return numeric(maths.mod, this, other);
  }

  pow(other: unknown): Scalar {
    return numeric(maths.pow, this, other);
  }

  atan(x: unknown = 1): Scalar {
    return numeric(maths.atan, this, x);
  }

  lerp(other: unknown, t: unknown): Scalar {
    return counted(() => this.add(primitive(Op.SUB, other, this).mul(t)));
  }

  negate(): Scalar {
    return primitive(Op.NEGATE, this);
  }

  abs(): Scalar {
    return primitive(Op.ABS, this);
  }

  sqrt(): Scalar {
    return primitive(Op.SQRT, this);
  }

  floor(): Scalar {
    return primitive(Op.FLOOR, this);
  }

  ceil(): Scalar {
    return primitive(Op.CEIL, this);
  }

  round(): Scalar {
    return primitive(Op.ROUND, this);
  }

  fract(): Scalar {
    return numeric(maths.fract, this);
  }

  sign(): Scalar {
    return numeric(maths.sign, this);
  }

  sin(): Scalar {
    return numeric(maths.sin, this);
  }

  cos(): Scalar {
    return numeric(maths.cos, this);
  }

  acos(): Scalar {
    return numeric(maths.acos, this);
  }

  exp(): Scalar {
    return numeric(maths.exp, this);
  }

  log(): Scalar {
    return numeric(maths.log, this);
  }

  lessThan(other: unknown): Scalar {
    return comparison(Op.LESS, this, other);
  }

  lessThanEqual(other: unknown): Scalar {
    return comparison(Op.LESS_EQUAL, this, other);
  }

  greaterThan(other: unknown): Scalar {
    return comparison(Op.LESS, other, this);
  }

  greaterThanEqual(other: unknown): Scalar {
    return comparison(Op.LESS_EQUAL, other, this);
  }

  equal(other: unknown): Scalar {
    return comparison(Op.EQUAL, this, other);
  }

  notEqual(other: unknown): Scalar {
    return counted(() => this.equal(other).not());
  }

  and(...others: unknown[]): Scalar {
    return logic(Op.AND, 'and', this, only('and', others));
  }

  or(...others: unknown[]): Scalar {
    return logic(Op.OR, 'or', this, only('or', others));
  }

  not(): Scalar {
    return logic(Op.NOT, 'not', this);
  }

  select(whenTrue: unknown, whenFalse: unknown): Expression {
    const condition = asCondition('select', Node.read(this));
    // Vectors and ids know how they are chosen. Anything else is a number or a condition, as this is.
    const special = [whenTrue, whenFalse].find((each) => each instanceof Expression && !(each instanceof Scalar));
    return ((special as Expression | undefined) ?? this).chosen(condition, whenTrue, whenFalse);
  }

  chosen(condition: Value, whenTrue: unknown, whenFalse: unknown): Scalar {
    return counted(() => scalarOf(choose(condition, Node.read(whenTrue), Node.read(whenFalse))));
  }

  sum(): Total {
    return total(Op.SUM, this);
  }

  count(): Total {
    asCondition('count', Node.read(this));
    return total(Op.SUM, this);
  }

  lowest(): Total {
    return total(Op.LOWEST, this);
  }

  highest(): Total {
    return total(Op.HIGHEST, this);
  }

  toVar(): Scalar {
    return counted(() => new Scalar(variableSource(Node.read(this))));
  }

  assign(other: unknown): void {
    const operand = Node.read(other);
    counted(() => Node.write(this, operand.sort === 'id' ? asNumber(operand) : operand));
  }

  addAssign(other: unknown): void {
    counted(() => this.assign(this.add(other)));
  }

  subAssign(other: unknown): void {
    counted(() => this.assign(this.sub(other)));
  }

  mulAssign(other: unknown): void {
    counted(() => this.assign(this.mul(other)));
  }

  divAssign(other: unknown): void {
    counted(() => this.assign(this.div(other)));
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

/** A constant as a node, for when it comes first: `float(1).sub(p.x)`. */
export function float(value: number): NumberNode {
  if (typeof value !== 'number') throw expected('float', 'a number', value);
  return constantNode(value) as unknown as NumberNode;
}

/**
 * An f32 in [0, 1) for each entity: a hash of the seed, the entity's id, which call in the body this is and, in
 * `near`, the neighbour's id. It has no state, so pass a seed that changes, such as the frame's number.
 * Give each kernel a seed of its own.
 */
export function random(seed: NumberNode | number): NumberNode {
  if (seed === undefined) throw expected('random', 'a seed', seed, "pass a uniform, such as the frame's number");
  const recording = active();
  const value = counted(() => draw(readNumber(seed), recording.entityId(), recording.draws++, recording.neighbourId()));
  return scalarOf(numberOf(value)) as unknown as NumberNode;
}
