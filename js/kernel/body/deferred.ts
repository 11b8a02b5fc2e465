// Assigning to what is not the running entity's own: another entity's field, or an array's element.
import { Op, ValueType, WriteBits, WriteOp } from '../../../wasm/abi.js';
import { invalid } from '../../base/errors.js';
import { type CellKind, cellType, codeOfKind } from '../graph/cells.js';
import type { Value } from '../graph/value.js';
import type { Source } from './node.js';
import { asNumber, cellOfOperand, type Operand, operandOfCell, unify } from './operand.js';
import { active } from './recording.js';

export interface DeferredTarget {
  /** What errors and traces call it. */
  readonly name: string;
  readonly cell: CellKind;
  /** The number of the array or the column, and any of WriteBits that describe it. */
  readonly number: number;
  readonly flags: number;
  /** Is equal for two targets that are known to be in the same array or column. */
  readonly storage: string;
  /** The index, or the id. */
  where(): Value;
  /** Its value when the call began. */
  read(): Operand;
  /** For before each write. It may refuse. */
  willWrite(): void;
}

const keyOf = (storage: string, where: Value): string => `${storage} ${where.id}`;

/** Throws if the body has just written what it is about to read. The read would not see that. */
export function checkNotWritten(name: string, storage: string, where: () => Value): void {
  const { deferredWrites, loop, readsInLoops } = active();
  if (loop) readsInLoops.push({ name, where: where(), key: keyOf(storage, where()) });
  if (deferredWrites.size === 0 || !deferredWrites.has(keyOf(storage, where()))) return;
  throw invalid(
    `kernel: the body reads ${name} after writing it, but that write lands only when the call ends; read it before the write, or keep the new value in a variable`,
  );
}

/**
 * For the end of a round, whose reads are those from `firstRead` on. Throws if the next round would read what this one has
 * written, through an id or an index that is the same in both.
 */
export function checkNextRoundReads(firstRead: number): void {
  const { deferredWrites, loop, readsInLoops } = active();
  if (!loop || deferredWrites.size === 0) return;
  const { start } = loop.carries;
  const steady = new Set(loop.unassigned());
  const changing = new Set([start]);
  for (const value of start.graph.values.slice(start.id)) {
    if (!steady.has(value) && value.operands.some((operand) => changing.has(operand))) changing.add(value);
  }
  const stale = readsInLoops.slice(firstRead).find(({ key, where }) => deferredWrites.has(key) && !changing.has(where));
  if (!stale) return;
  throw invalid(
    `kernel: this loop reads ${stale.name} after an earlier round has written it, but that write lands only when the call ends; work on a variable, and write it after the loop`,
  );
}

/** The bits of an operand, if an operation on integers gives what one on numbers would. */
function wholeOperand({ cell, flags }: DeferredTarget, op: WriteOp, operand: Operand): Value | undefined {
  if (cellType(cell) !== ValueType.BITS || cell.kind === 'bool' || flags & WriteBits.IS_CLAMPED) return undefined;
  if (op === WriteOp.ASSIGN || op === WriteOp.BIT_OR) return cellOfOperand(cell, operand);
  const { value } = asNumber(operand);
  // A larger sum could be rounded to an f32.
  const isExact = (op === WriteOp.ADD || op === WriteOp.SUB) && value.isWhole && value.bound < 2 ** 23;
  return isExact ? cellOfOperand(cell, operand) : undefined;
}

/** What the write carries, and the WriteBits that say how to take it. It is worked out as it would be on an own field. */
function operandToWrite(target: DeferredTarget, op: WriteOp, operand: Operand): [value: Value, flags: number] {
  const { cell } = target;
  const whole = wholeOperand(target, op, operand);
  if (whole) return [whole.graph.make(Op.FROM_BITS, ValueType.F64, [whole.like(0), whole]), WriteBits.IS_WHOLE];
  if (op === WriteOp.ASSIGN && cell.kind === 'bool') return [cellOfOperand(cell, operand), 0];
  if (op === WriteOp.ASSIGN || op === WriteOp.BIT_OR) return [asNumber(operand).value, 0];
  const [[, value]] = unify([operandOfCell(cell, operand.value.graph.constant(cellType(cell), 0)), operand]);
  return [value, value.type === ValueType.F32 ? WriteBits.IS_NARROW : 0];
}

export function deferredSource(target: DeferredTarget): Source {
  const recording = active();
  const { name, cell, number, flags, storage } = target;
  return {
    name,
    scope: recording.scope,
    read: target.read,
    checkRead: () => checkNotWritten(name, storage, target.where),
    defer(op, operand) {
      recording.checkEffect(`write ${name}`);
      target.willWrite();
      const [value, valueFlags] = operandToWrite(target, op, operand);
      const what = (codeOfKind(cell) << WriteBits.KIND_SHIFT) + number * 2 ** WriteBits.NUMBER_SHIFT;
      const where = target.where();
      recording.records.write(what + (op | flags | valueFlags), where, value, recording.reached());
      recording.deferredWrites.add(keyOf(storage, where));
    },
  };
}
