// What a node stands for at one moment, the rules that give an operation its type, and what a cell holds for one.

import { ValueType } from '../../../wasm/abi.js';
import { invalid } from '../../base/errors.js';
import { type CellKind, cellOfNumber, isSmallInteger, numberOfCell } from '../graph/cells.js';
import type { Value } from '../graph/value.js';

export interface Operand {
  /** An id may be a dead one. Only what can tell the difference looks it up. */
  readonly sort: 'number' | 'condition' | 'id';
  readonly value: Value;
  /** It comes from constants and uniforms alone, so it is an f64 that takes the type of whatever it meets. */
  readonly adapts: boolean;
  /** It is an 8- or 16-bit field. Its value is an f32, but it counts as one only beside an f32. */
  readonly isSmallInteger?: boolean;
  /** In a plain body a number may stand for another primitive, and is then what JavaScript converts that to. An id may stand for undefined. */
  readonly standsFor?: OtherPrimitives;
}

/** Conditions, of which at most one holds. */
export type OtherPrimitives = readonly [isBoolean: Value, isNull: Value, isUndefined: Value];

export const numberOf = (value: Value, adapts = false): Operand => ({ sort: 'number', value, adapts });
export const conditionOf = (value: Value): Operand => ({ sort: 'condition', value, adapts: false });
export const idOf = (value: Value): Operand => ({ sort: 'id', value, adapts: false });

/** A small integer as an f64, which is how a variable holds it. Any other operand stays as it is. */
export const widened = (operand: Operand): Operand =>
  operand.isSmallInteger ? numberOf(operand.value.as(ValueType.F64)) : operand;

/** A condition counts as 1 or 0. */
export function asNumber(operand: Operand): Operand {
  const { sort, value } = operand;
  if (sort === 'id')
    throw invalid('kernel: an id cannot stand for a number; use its toNumber(), exists(), has(), get() or equal()');
  return sort === 'number' ? operand : numberOf(value.graph.constant(ValueType.F64, 0).unless(value, 1), true);
}

/** `user` names what needs it, for the error. */
export function asCondition(user: string, { sort, value }: Operand): Value {
  if (sort === 'condition') return value;
  if (sort === 'id') throw invalid(`kernel: ${user} needs a condition, not an id; use its exists()`);
  throw invalid(`kernel: ${user} needs a condition, not a number; compare it, as in notEqual(0)`);
}

export function asId({ sort, value }: Operand): Value {
  if (sort === 'id') return value;
  throw invalid(`kernel: a ${sort} cannot stand for an id; use a ref field, entityId, parentId or noEntity`);
}

/** The operands as numbers, all in the type of the widest. */
export function unify(given: readonly Operand[]): [values: Value[], adapts: boolean] {
  const operands = given.map(asNumber);
  const typed = operands.filter(({ adapts }) => !adapts);
  const narrow =
    typed.some(({ isSmallInteger }) => !isSmallInteger) && typed.every(({ value }) => value.type === ValueType.F32);
  return [operands.map(({ value }) => value.as(narrow ? ValueType.F32 : ValueType.F64)), typed.length === 0];
}

/** The condition has no say in the type. */
export function choose(condition: Value, whenTrue: Operand, whenFalse: Operand): Operand {
  if (whenTrue.sort === 'id' || whenFalse.sort === 'id') return idOf(asId(whenFalse).unless(condition, asId(whenTrue)));
  if (whenTrue.sort === 'condition' && whenFalse.sort === 'condition') {
    return conditionOf(whenFalse.value.unless(condition, whenTrue.value));
  }
  const [[a, b], adapts] = unify([whenTrue, whenFalse]);
  return numberOf(b.unless(condition, a), adapts);
}

export function operandOfCell(field: CellKind, cell: Value): Operand {
  if (field.kind === 'ref') return idOf(cell);
  if (field.kind === 'bool') return conditionOf(cell.equal(0).not());
  return { ...numberOf(numberOfCell(field, cell)), isSmallInteger: isSmallInteger(field) };
}

export function cellOfOperand(field: CellKind, operand: Operand): Value {
  if (field.kind === 'ref') return asId(operand);
  if (field.kind !== 'bool') return cellOfNumber(field, asNumber(operand).value);
  return (operand.sort === 'condition' ? operand.value : asNumber(operand).value.equal(0).not()).and(1);
}
