// The objects that a kernel's body works with. Each method adds to the recording that is under way.
import { Op } from '../../wasm/abi.js';
import { brandOpaque } from '../core/brand.js';
import { expected, invalid, warnOnce } from '../core/errors.js';
import type { Column, Recording, Value } from './recording.js';

/** A value read now; a field read when it is used; a variable; or a constant, which fits any kernel. */
type Source = { value: Value; variable?: boolean } | { column: Column } | { constant: number };

let current: Recording | undefined;

export function record<T>(recording: Recording, body: () => T): T {
  const outer = current;
  current = recording;
  try {
    return body();
  } finally {
    current = outer;
  }
}

function active(): Recording {
  if (current) return current;
  throw invalid("kernel: a node was used outside a kernel's body; build expressions inside it");
}

export class Node {
  readonly #owner = current;
  readonly #source: Source;

  constructor(source: Source) {
    this.#source = source;
  }

  static read(operand: unknown): Value {
    const recording = active();
    if (typeof operand === 'number') return recording.constant(operand);
    if (typeof operand === 'boolean') return recording.truth(recording.constant(+operand));
    if (!(operand instanceof Node)) throw expected('kernel', 'a number, a boolean or a node', operand);
    const source = operand.#source;
    if ('constant' in source) return recording.constant(source.constant);
    operand.#checkOwner();
    return 'column' in source ? recording.load(source.column) : source.value;
  }

  #checkOwner(): void {
    if (this.#owner !== active()) throw invalid('kernel: a node of another kernel was used; build it in this body');
  }

  add(...others: unknown[]): Node {
    return arithmetic(Op.ADD, this, only('add', others));
  }

  sub(...others: unknown[]): Node {
    return arithmetic(Op.SUB, this, only('sub', others));
  }

  mul(...others: unknown[]): Node {
    return arithmetic(Op.MUL, this, only('mul', others));
  }

  div(...others: unknown[]): Node {
    return arithmetic(Op.DIV, this, only('div', others));
  }

  min(...others: unknown[]): Node {
    return arithmetic(Op.MIN, this, only('min', others));
  }

  max(...others: unknown[]): Node {
    return arithmetic(Op.MAX, this, only('max', others));
  }

  clamp(low: unknown = 0, high: unknown = 1): Node {
    // One operation, so all three take the widest type before either bound is applied.
    const recording = active();
    const [value, least, most] = recording.unify([this, low, high].map(numberOf));
    return nodeOf(recording.apply(Op.MIN, [recording.apply(Op.MAX, [value, least], false), most], false));
  }

  negate(): Node {
    return arithmetic(Op.NEGATE, this);
  }

  abs(): Node {
    return arithmetic(Op.ABS, this);
  }

  sqrt(): Node {
    return arithmetic(Op.SQRT, this);
  }

  floor(): Node {
    return arithmetic(Op.FLOOR, this);
  }

  lessThan(other: unknown): Node {
    return comparison(Op.LESS, this, other);
  }

  lessThanEqual(other: unknown): Node {
    return comparison(Op.LESS_EQUAL, this, other);
  }

  greaterThan(other: unknown): Node {
    return comparison(Op.LESS, other, this);
  }

  greaterThanEqual(other: unknown): Node {
    return comparison(Op.LESS_EQUAL, other, this);
  }

  equal(other: unknown): Node {
    return comparison(Op.EQUAL, this, other);
  }

  notEqual(other: unknown): Node {
    return this.equal(other).not();
  }

  and(...others: unknown[]): Node {
    return logic(Op.AND, 'and', this, only('and', others));
  }

  or(...others: unknown[]): Node {
    return logic(Op.OR, 'or', this, only('or', others));
  }

  not(): Node {
    return logic(Op.NOT, 'not', this);
  }

  select(whenTrue: unknown, whenFalse: unknown): Node {
    const recording = active();
    const test = conditionOf('select', this);
    const values = [whenTrue, whenFalse].map(Node.read);
    const conditions = values.every((value) => value.condition);
    const operands = conditions ? values : values.map((value) => recording.numeric(value));
    return nodeOf(recording.apply(Op.SELECT, operands, conditions, test));
  }

  toVar(): Node {
    return new Node({ value: active().settle(Node.read(this)), variable: true });
  }

  assign(other: unknown): void {
    const source = this.#source;
    if (!('column' in source || 'variable' in source)) {
      throw invalid('kernel: only a field or a variable can be assigned; make a variable with toVar()');
    }
    this.#checkOwner();
    if ('column' in source) active().store(source.column, Node.read(other));
    else source.value = active().settle(Node.read(other));
  }

  addAssign(other: unknown): void {
    this.assign(this.add(other));
  }

  subAssign(other: unknown): void {
    this.assign(this.sub(other));
  }

  mulAssign(other: unknown): void {
    this.assign(this.mul(other));
  }

  divAssign(other: unknown): void {
    this.assign(this.div(other));
  }

  [Symbol.toPrimitive](): never {
    throw invalid('kernel: operators do not work on a node; use its methods, such as add() and lessThan()');
  }
}

brandOpaque(Node, 'a kernel node');

function nodeOf(value: Value): Node {
  return new Node({ value });
}

/** TSL takes any number of operands here, so a caller may expect the same. */
function only(method: string, operands: unknown[]): unknown {
  if (operands.length > 1) warnOnce(`kernel: ${method}() uses only its first argument; chain the calls`);
  return operands[0];
}

function numberOf(operand: unknown): Value {
  return active().numeric(Node.read(operand));
}

export function conditionOf(place: string, operand: unknown): Value {
  const value = Node.read(operand);
  if (value.condition) return value;
  throw invalid(`kernel: ${place} needs a condition, not a number; compare it, as in x.notEqual(0)`);
}

function arithmetic(op: Op, ...operands: unknown[]): Node {
  return nodeOf(active().apply(op, operands.map(numberOf), false));
}

function comparison(op: Op, ...operands: unknown[]): Node {
  return nodeOf(active().apply(op, operands.map(numberOf), true));
}

function logic(op: Op, name: string, ...operands: unknown[]): Node {
  const conditions = operands.map((operand) => conditionOf(`${name}()`, operand));
  return nodeOf(active().apply(op, conditions, true));
}
