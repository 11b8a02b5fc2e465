// A kernel's body as a graph of primitive operations, each of which becomes one instruction of the recorded program.
// src/kernel/compiler/instruction.h says what they mean.
import { Op, ValueType } from '../../../wasm/abi.js';

/** A number stands for a constant of the other operand's type. */
type ValueOrNumber = Value | number;

/** What an instruction needs to know besides its operands. Each operation uses one of these at most. */
export interface Immediate {
  readonly constant?: number;
  readonly input?: number;
  readonly array?: number;
  readonly kind?: number;
  readonly shift?: number;
  readonly column?: number;
  readonly componentSlot?: number;
  readonly grid?: number;
  readonly list?: number;
  readonly total?: number;
  readonly tupleItem?: number;
  readonly write?: number;
  readonly messageValue?: number;
  readonly message?: number;
}

const NO_IMMEDIATE: Immediate = {};

/** The one number that an immediate has, or 0. */
export const immediateNumber = (immediate: Immediate): number => Object.values(immediate)[0] ?? 0;

/** An instruction that gives no value, such as a store. */
export interface Effect {
  readonly op: Op;
  readonly operand: Value;
  readonly immediate: Immediate;
}

/** An f32 holds every whole number up to this. */
export const WHOLE_F32_LIMIT = 2 ** 24;

/** Whether the operation gives a whole number for whole operands. */
const keepsWhole = (op: Op): boolean =>
  [Op.ADD, Op.SUB, Op.MUL, Op.MIN, Op.MAX, Op.AT_MOST, Op.AT_LEAST, Op.NEGATE, Op.ABS, Op.WIDEN, Op.SELECT].includes(
    op,
  );

/** One operation, and what it gives for each entity. */
export class Value {
  /** Whether it is the same for every entity. */
  readonly uniform: boolean;
  /** It is finite and no larger than this, unless this is Infinity. */
  bound = Infinity;
  /** It is known to be a whole number. */
  isWhole = false;
  /** The same number as an f32, where a loop carries it in both types. */
  narrow: Value | undefined;

  constructor(
    readonly graph: Graph,
    /** The number of its instruction, from 1 on. Its operands have lower ones. */
    readonly id: number,
    readonly op: Op,
    readonly type: ValueType,
    readonly operands: readonly Value[],
    readonly immediate: Immediate,
  ) {
    // The operations from OP_NEAREST on are searches and loops.
    const followsFromOperands = operands.length > 0 && op < Op.NEAREST;
    this.uniform = followsFromOperands
      ? operands.every((operand) => operand.uniform)
      : op === Op.CONSTANT || op === Op.INPUT;
  }

  /** A constant of the same type. */
  like(other: ValueOrNumber): Value {
    return typeof other === 'number' ? this.graph.constant(this.type, other) : other;
  }

  /** An operation whose result has the same type. */
  apply(op: Op, other?: ValueOrNumber): Value {
    const operands = other === undefined ? [this] : [this, this.like(other)];
    const isExactInF32 = resultIsWhole(op, operands) && boundOf(op, operands) <= WHOLE_F32_LIMIT;
    const narrow = isExactInF32 && asExactF32(operands);
    if (narrow) return this.graph.make(op, ValueType.F32, narrow).convert(Op.WIDEN, ValueType.F64);
    return this.graph.make(op, this.type, operands);
  }

  /** For an f64 that an f32 is known to hold, that f32. */
  exactF32(): Value | undefined {
    if (this.op === Op.WIDEN) return this.operands[0];
    const { constant } = this.immediate;
    const fits = this.type === ValueType.F64 && constant !== undefined && Math.fround(constant) === constant;
    return fits ? this.as(ValueType.F32) : undefined;
  }

  /** An operation on this alone, whose result has another type. */
  convert(op: Op, type: ValueType, immediate?: Immediate): Value {
    return this.graph.make(op, type, [this], immediate);
  }

  add(other: ValueOrNumber): Value {
    return this.apply(Op.ADD, other);
  }

  sub(other: ValueOrNumber): Value {
    return this.apply(Op.SUB, other);
  }

  mul(other: ValueOrNumber): Value {
    return this.apply(Op.MUL, other);
  }

  div(other: ValueOrNumber): Value {
    return this.apply(Op.DIV, other);
  }

  abs(): Value {
    return this.apply(Op.ABS);
  }

  /** NaN stays NaN. */
  within(least: number, most: number): Value {
    return this.apply(Op.AT_LEAST, least).apply(Op.AT_MOST, most);
  }

  compare(op: Op, other: ValueOrNumber): Value {
    const operands = [this, this.like(other)];
    return this.graph.make(op, ValueType.BITS, asExactF32(operands) ?? operands);
  }

  equal(other: ValueOrNumber): Value {
    return this.compare(Op.EQUAL, other);
  }

  less(other: ValueOrNumber): Value {
    return this.compare(Op.LESS, other);
  }

  greater(other: ValueOrNumber): Value {
    return this.like(other).less(this);
  }

  and(other: ValueOrNumber): Value {
    return this.apply(Op.AND, other);
  }

  or(other: ValueOrNumber): Value {
    return this.apply(Op.OR, other);
  }

  xor(other: ValueOrNumber): Value {
    return this.apply(Op.XOR, other);
  }

  not(): Value {
    return this.op === Op.NOT ? this.operands[0] : this.apply(Op.NOT);
  }

  shift(op: Op, distance: number): Value {
    return distance === 0 ? this : this.convert(op, ValueType.BITS, { shift: distance });
  }

  /** This, but `other` where the condition holds. */
  unless(condition: Value, other: ValueOrNumber): Value {
    const choices = [this.like(other), this];
    const narrow = asExactF32(choices);
    if (narrow)
      return this.graph.make(Op.SELECT, ValueType.F32, [...narrow, condition]).convert(Op.WIDEN, ValueType.F64);
    return this.graph.make(Op.SELECT, this.type, [...choices, condition]);
  }

  /** This where the condition holds, and otherwise 0. */
  masked(condition: Value): Value {
    return this.graph.make(Op.MASK, this.type, [this, condition]);
  }

  /** This number as an f32 or an f64. */
  as(type: ValueType): Value {
    if (type === this.type) return this;
    if (this.immediate.constant !== undefined) return this.graph.constant(type, this.immediate.constant);
    if (this.op === Op.WIDEN) return this.operands[0];
    if (this.narrow) return this.narrow;
    const [whenTrue, whenFalse, condition] = this.operands;
    // Converting each choice costs nothing here, and the choice is then made once and not twice.
    if (this.op === Op.SELECT && convertsFreely(this)) {
      return whenFalse.as(type).unless(condition, whenTrue.as(type));
    }
    return this.convert(type === ValueType.F32 ? Op.NARROW : Op.WIDEN, type);
  }
}

/** How many choices deep `convertsFreely` looks. */
const MOST_CHOICES = 8;

const convertsFreely = (value: Value, depth = MOST_CHOICES): boolean =>
  value.uniform ||
  value.op === Op.WIDEN ||
  (value.op === Op.SELECT &&
    depth > 0 &&
    value.operands.slice(0, 2).every((choice) => convertsFreely(choice, depth - 1)));

/**
 * The f64 operands as f32, if that loses nothing and some have been widened. Small integer fields count as f64, but
 * where an f32 gives the same result it takes half the work.
 */
function asExactF32(operands: readonly Value[]): Value[] | undefined {
  if (!operands.some(({ op }) => op === Op.WIDEN)) return undefined;
  const narrow = operands.map((operand) => operand.exactF32());
  return narrow.every((operand) => operand !== undefined) ? narrow : undefined;
}

function resultIsWhole(op: Op, [a, b = a]: readonly Value[], constant?: number): boolean {
  return constant === undefined ? keepsWhole(op) && a.isWhole && b.isWhole : Number.isInteger(constant);
}

function boundOf(op: Op, [a, b]: readonly Value[], constant?: number): number {
  if (constant !== undefined) return Number.isNaN(constant) ? Infinity : Math.abs(constant);
  switch (op) {
    case Op.ADD:
    case Op.SUB:
      return a.bound + b.bound;
    case Op.MUL:
      return a.bound * b.bound;
    case Op.MIN:
    case Op.MAX:
    case Op.AT_MOST:
    case Op.AT_LEAST:
    case Op.SELECT:
      return Math.max(a.bound, b.bound);
    case Op.NEGATE:
    case Op.ABS:
    case Op.WIDEN:
    case Op.NARROW:
      return a.bound;
    default:
      return Infinity;
  }
}

/** Equal for two values exactly when they are the same operation on the same operands. */
function keyOf(op: Op, type: ValueType, operands: readonly Value[], immediate: Immediate): string {
  let key = `${op} ${type}`;
  for (const operand of operands) key += ` ${operand.id}`;
  if (immediate === NO_IMMEDIATE) return key;
  const number = immediateNumber(immediate);
  return `${key}:${Object.is(number, -0) ? '-0' : number}`;
}

export class Graph {
  /** In the order in which they were made. */
  readonly values: Value[] = [];
  readonly #byKey = new Map<string, Value>();

  /** The same operation on the same operands gives the same Value. */
  make(op: Op, type: ValueType, operands: readonly Value[], immediate = NO_IMMEDIATE): Value {
    const key = keyOf(op, type, operands, immediate);
    let value = this.#byKey.get(key);
    if (!value) {
      value = this.makeNew(op, type, operands, immediate);
      this.#byKey.set(key, value);
    }
    return value;
  }

  /** As `make`, for an operation that is never the same as an earlier one. */
  makeNew(op: Op, type: ValueType, operands: readonly Value[], immediate = NO_IMMEDIATE): Value {
    const value = new Value(this, this.values.length + 1, op, type, operands, immediate);
    // Past the largest f32, a sum of finite numbers may not be finite.
    const bound = boundOf(op, operands, immediate.constant);
    if (bound < 2 ** 100) value.bound = bound;
    value.isWhole = resultIsWhole(op, operands, immediate.constant);
    this.values.push(value);
    return value;
  }

  constant(type: ValueType, given: number): Value {
    const constant = type === ValueType.BITS ? given >>> 0 : type === ValueType.F32 ? Math.fround(given) : given;
    return this.make(Op.CONSTANT, type, [], { constant });
  }
}
