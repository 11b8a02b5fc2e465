// A kernel's body as a graph of primitive operations, each of which becomes one instruction of src/kernel/program.h.
import { Kind, Op } from '../../../wasm/abi.js';
import type { Field } from '../../schema/fields.js';

/** Bits are an integer, an id or a condition. */
export const BITS = Kind.I32;
/** What a location counts as, though no field has one. */
export const LOCATION = Kind.REF;

export type Type = Kind.F32 | Kind.F64 | typeof BITS | typeof LOCATION;

/** A number stands for a constant of the other operand's type. */
type Operand = Value | number;

/** What an instruction has besides its operands. */
export interface Details {
  /** The instruction's kind, where that is not the type of its first operand. */
  readonly kind?: Kind;
  readonly index?: number;
  readonly number?: number;
  readonly field?: Field;
  readonly offset?: number;
  /** For a lookup, the place of the ref that `field` is. The page stands for the parent. */
  readonly refPlace?: number;
  /** For a neighbour's field, its grid's place among those that the body searches. */
  readonly search?: number;
  /** For a move, the value whose register it overwrites. */
  readonly into?: Value;
}

const NO_DETAILS: Details = {};

/** One operation, and what it gives for each entity. */
export class Value {
  /** Whether it is the same for every entity. */
  readonly uniform: boolean;
  /** It is finite and no larger than this, unless this is Infinity. */
  bound = Infinity;
  /** For what a loop carries, the move that gives it its next value. */
  update: Value | undefined;
  /** The same number as an f32, where a loop carries it in both types. */
  narrow: Value | undefined;

  constructor(
    readonly graph: Graph,
    /** Its place in the graph. Its inputs come before it. */
    readonly position: number,
    readonly op: Op,
    readonly type: Type,
    readonly inputs: readonly Value[],
    readonly details: Details,
  ) {
    const isPure = inputs.length > 0 && op !== Op.MOVE && op !== Op.NEAR && op !== Op.NEAREST;
    this.uniform = isPure ? inputs.every((input) => input.uniform) : op === Op.CONSTANT || op === Op.INPUT;
  }

  /** A constant of the same type. */
  like(other: Operand): Value {
    return typeof other === 'number' ? this.graph.constant(this.type, other) : other;
  }

  /** An operation whose result has the same type. */
  apply(op: Op, other?: Operand): Value {
    return this.graph.make(op, this.type, other === undefined ? [this] : [this, this.like(other)]);
  }

  /** An operation on this alone, whose result has another type. */
  convert(op: Op, type: Type, details?: Details): Value {
    return this.graph.make(op, type, [this], details);
  }

  add(other: Operand): Value {
    return this.apply(Op.ADD, other);
  }

  sub(other: Operand): Value {
    return this.apply(Op.SUB, other);
  }

  mul(other: Operand): Value {
    return this.apply(Op.MUL, other);
  }

  div(other: Operand): Value {
    return this.apply(Op.DIV, other);
  }

  abs(): Value {
    return this.apply(Op.ABS);
  }

  /** NaN stays NaN. */
  within(least: number, most: number): Value {
    return this.apply(Op.AT_LEAST, least).apply(Op.AT_MOST, most);
  }

  compare(op: Op, other: Operand): Value {
    return this.graph.make(op, BITS, [this, this.like(other)]);
  }

  equal(other: Operand): Value {
    return this.compare(Op.EQUAL, other);
  }

  less(other: Operand): Value {
    return this.compare(Op.LESS, other);
  }

  greater(other: Operand): Value {
    return this.like(other).less(this);
  }

  and(other: Operand): Value {
    return this.apply(Op.AND, other);
  }

  or(other: Operand): Value {
    return this.apply(Op.OR, other);
  }

  xor(other: Operand): Value {
    return this.apply(Op.XOR, other);
  }

  not(): Value {
    return this.op === Op.NOT ? this.inputs[0] : this.apply(Op.NOT);
  }

  shift(op: Op, distance: number): Value {
    return distance === 0 ? this : this.convert(op, BITS, { index: distance });
  }

  /** This, but `other` where the condition holds. */
  unless(condition: Value, other: Operand): Value {
    return this.graph.make(Op.SELECT, this.type, [this.like(other), this, condition]);
  }

  /** This number as an f32 or an f64. */
  as(type: Type): Value {
    if (type === this.type) return this;
    if (this.op === Op.CONSTANT) return this.graph.constant(type, this.details.number as number);
    if (this.op === Op.WIDEN) return this.inputs[0];
    if (this.narrow) return this.narrow;
    const [whenTrue, whenFalse, condition] = this.inputs;
    // Converting each choice costs nothing here, and the choice is then made once and not twice.
    if (this.op === Op.SELECT && [whenTrue, whenFalse].every((input) => input.uniform || input.op === Op.WIDEN)) {
      return whenFalse.as(type).unless(condition, whenTrue.as(type));
    }
    return this.convert(type === Kind.F32 ? Op.NARROW : Op.WIDEN, type);
  }
}

function boundOf({ op, inputs: [a, b], details }: Value): number {
  switch (op) {
    case Op.CONSTANT:
      return Number.isNaN(details.number) ? Infinity : Math.abs(details.number as number);
    case Op.ADD:
    case Op.SUB:
      return a.bound + b.bound;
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

export class Graph {
  readonly values: Value[] = [];
  private readonly known = new Map<string, Value>();

  /** The same operation on the same inputs gives the same Value. */
  make(op: Op, type: Type, inputs: readonly Value[], details = NO_DETAILS): Value {
    let key = `${op} ${type}`;
    for (const input of inputs) key += ` ${input.position}`;
    if (details !== NO_DETAILS) {
      key += `:${details.index} ${details.field?.index} ${details.offset ?? details.refPlace} ${Object.is(details.number, -0) || details.number}`;
    }
    const known = this.known.get(key);
    if (known) return known;
    const value = new Value(this, this.values.length, op, type, inputs, details);
    // Past the largest f32, a sum of finite numbers may not be finite.
    const bound = boundOf(value);
    if (bound < 2 ** 100) value.bound = bound;
    this.values.push(value);
    this.known.set(key, value);
    return value;
  }

  /** As `make`, for an operation that is never the same as an earlier one. */
  makeNew(op: Op, type: Type, inputs: readonly Value[], details?: Details): Value {
    return this.make(op, type, inputs, { ...details, number: this.values.length });
  }

  constant(type: Type, given: number): Value {
    const number = type === BITS ? given >>> 0 : type === Kind.F32 ? Math.fround(given) : given;
    return this.make(Op.CONSTANT, type, [], { kind: type, number });
  }
}
