// The steps of a kernel's body, with their types worked out.
import { Op, ProgramLimit } from '../../wasm/abi.js';
import { invalid } from '../core/errors.js';
import type { Field, KindName } from '../core/schema/fields.js';
import type { Layout } from '../core/schema/layout.js';

export interface Column {
  readonly layout: Layout;
  readonly field: Field;
}

/** What a step reads or makes: a number or a condition for each row. */
export interface Value {
  /** f64, or a condition of that width. */
  readonly wide: boolean;
  readonly condition: boolean;
  /** It comes from constants and uniforms alone, so it takes the type of whatever it meets. */
  readonly adapts: boolean;
  /** It is the same for every row, so it is computed once a call. */
  readonly uniform: boolean;
  /** Set if the value is a column itself, which is read only when a step uses it. */
  readonly column?: Column;
}

export interface Step {
  readonly op: number;
  readonly out: Value;
  readonly inputs: readonly Value[];
  /** The float column that takes the result. */
  readonly store?: Column;
}

export function tooLarge(what: string, most: number): Error {
  return invalid(`kernel: the body needs more than ${most} ${what}; split it into several kernels`);
}

const isFloat = (kind: KindName): boolean => kind === 'f32' || kind === 'f64';

const NUMBER = { wide: true, condition: false, adapts: false, uniform: false };

export class Recording {
  readonly steps: Step[] = [];
  /** The uniforms, then the constants, each with its value. */
  readonly inputs = new Map<Value, number>();
  readonly #constants = new Map<number | string, Value>();
  readonly #columns = new Map<Field, Value>();
  readonly #converted = new Map<Value, Value>();

  input(initial: number): Value {
    const value = { ...NUMBER, adapts: true, uniform: true };
    this.inputs.set(value, initial);
    return value;
  }

  constant(number: number): Value {
    // A Map cannot tell the two zeros apart.
    const key = Object.is(number, -0) ? '-0' : number;
    const value = this.#constants.get(key) ?? this.input(number);
    this.#constants.set(key, value);
    return value;
  }

  #push(step: Step): void {
    // Fusing leaves at least one step in three, so this much can never fit. Stopping now ends a runaway loop.
    if (this.steps.push(step) > 3 * ProgramLimit.MAX_STEPS) throw tooLarge('steps', ProgramLimit.MAX_STEPS);
  }

  #emit(op: Op, inputs: Value[], wide: boolean, condition: boolean, adapts: boolean): Value {
    const out = { wide, condition, adapts, uniform: inputs.every((input) => input.uniform) };
    this.#push({ op: op + (wide ? Op.WIDE : 0), out, inputs });
    return out;
  }

  #as(value: Value, wide: boolean): Value {
    if (value.wide === wide) return value;
    const op = value.condition ? Op.CONVERT_MASK : Op.CONVERT;
    const converted = this.#converted.get(value) ?? this.#emit(op, [value], wide, value.condition, false);
    if (value.uniform) this.#converted.set(value, converted);
    return converted;
  }

  /** The operands, all in the type of the widest. */
  unify(operands: Value[]): Value[] {
    const typed = operands.filter((operand) => !operand.adapts);
    const wide = (typed.length > 0 ? typed : operands).some((operand) => operand.wide);
    return operands.map((operand) => this.#as(operand, wide));
  }

  /** An operation in the type of its widest operand. `test` is a select's condition, which has no say. */
  apply(op: Op, operands: Value[], condition: boolean, test?: Value): Value {
    const inputs = this.unify(operands);
    const { wide } = inputs[0];
    if (test) inputs.unshift(this.#as(test, wide));
    return this.#emit(
      op,
      inputs,
      wide,
      condition,
      operands.every((operand) => operand.adapts),
    );
  }

  /** A condition counts as 1 or 0. */
  numeric(value: Value): Value {
    return value.condition ? this.apply(Op.SELECT, [this.constant(1), this.constant(0)], false, value) : value;
  }

  truth(number: Value): Value {
    return this.apply(Op.NOT, [this.apply(Op.EQUAL, [number, this.constant(0)], true)], true);
  }

  #columnValue(column: Column): Value {
    const { field } = column;
    const value = this.#columns.get(field) ?? { ...NUMBER, wide: field.kind !== 'f32', column };
    this.#columns.set(field, value);
    return value;
  }

  load(column: Column): Value {
    const { kind } = column.field;
    const source = this.#columnValue(column);
    if (isFloat(kind)) return source;
    const loaded = this.#emit(Op.LOAD_INTEGER, [source], true, false, false);
    if (kind === 'bool') return this.apply(Op.LESS, [this.constant(0), loaded], true);
    return this.#as(loaded, kind === 'i32' || kind === 'u32');
  }

  store(column: Column, value: Value): void {
    const { kind } = column.field;
    const target = this.#columnValue(column);
    const number = this.numeric(kind === 'bool' && !value.condition ? this.truth(value) : value);
    const inputs = [this.#as(number, target.wide)];
    if (!isFloat(kind)) {
      this.#push({ op: Op.STORE_INTEGER + Op.WIDE, out: target, inputs });
    } else {
      const op = Op.COPY + (target.wide ? Op.WIDE : 0);
      this.#push({ op, out: { ...NUMBER, wide: target.wide }, inputs, store: target.column });
    }
  }

  /** The value as it is now, whatever is later assigned to the field that it came from. */
  settle(value: Value): Value {
    return value.column ? this.apply(Op.COPY, [value], false) : value;
  }

  pick(condition: Value): void {
    this.#push({ op: Op.PICK, out: { ...NUMBER }, inputs: [this.#as(condition, false)] });
  }
}
