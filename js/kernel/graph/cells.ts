// Between a field's cell and a number. An integer's cell is bits, which are extended to 32.
import { COLUMN_KINDS, type Kind, Op, ValueType } from '../../../wasm/abi.js';
import type { Field } from '../../schema/fields.js';
import { fromSigned, fromUnsigned } from './encoding.js';
import { knownBits, lowBits } from './integers.js';
import type { Value } from './value.js';

/** What a field or an array's element is stored as. */
export type CellKind = Pick<Field, 'kind' | 'cellShift'>;

export const codeOfKind = ({ kind }: CellKind): Kind => COLUMN_KINDS[kind as keyof typeof COLUMN_KINDS].code;

export function cellKindOf(code: Kind): CellKind {
  const kind = (Object.keys(COLUMN_KINDS) as (keyof typeof COLUMN_KINDS)[])[code];
  return { kind, cellShift: 31 - Math.clz32(COLUMN_KINDS[kind].Array.BYTES_PER_ELEMENT) };
}

const widthOf = ({ cellShift }: CellKind): number => 8 << cellShift;

export const cellType = ({ kind }: CellKind): ValueType =>
  kind === 'f32' ? ValueType.F32 : kind === 'f64' ? ValueType.F64 : ValueType.BITS;

export const isSmallInteger = (field: CellKind): boolean => widthOf(field) < 32;

/** An integer is an f32 if that holds all its values, and otherwise an f64. */
export function numberOfCell(field: CellKind, cell: Value): Value {
  if (cell.type !== ValueType.BITS) return cell;
  const width = widthOf(field);
  const number =
    field.kind === 'u32' ? fromUnsigned(cell) : fromSigned(width < 32 ? ValueType.F32 : ValueType.F64, cell);
  number.bound = Math.min(number.bound, 2 ** width);
  number.isWhole = true;
  return number;
}

/** Converts as a typed array does. Of an integer's bits, only those that fit the field mean anything. */
export function cellOfNumber(field: CellKind, given: Value): Value {
  if (cellType(field) !== ValueType.BITS) return given.as(cellType(field));
  return knownBits(given) ?? lowBits(widthOf(field) === 32 ? given.as(ValueType.F64) : (given.exactF32() ?? given));
}

/** The cell as it would be loaded after being stored. */
export function reloaded(field: CellKind, cell: Value): Value {
  if (cell.type !== ValueType.BITS) return cell;
  const unused = 32 - widthOf(field);
  return cell.shift(Op.SHIFT_LEFT, unused).shift(field.kind[0] === 'i' ? Op.SHIFT_SIGNED : Op.SHIFT_RIGHT, unused);
}
