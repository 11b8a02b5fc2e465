// How a program reads other entities.
import { Geometry, Op } from '../../../wasm/abi.js';
import { type Column, columnKey, type Recording } from '../body/recording.js';
import type { Value } from '../graph/value.js';

export interface Reads {
  readonly lookups: Value[];
  readonly copies: Column[];
  /** Each lookup's place in `lookups`, and for each fetch that must read a copy, its place in `copies`. */
  readonly indices: Map<Value, number>;
  parentsFirst: boolean;
  /** Where there is no component to read, compiled code reads as if one were at address 0. It may reach this far. */
  reach: number;
}

/** The widest column, and a block's header. */
const ROW_BYTES_PAST_OFFSET = 16;

const isParent = ({ op, details }: Value): boolean => op === Op.LOOKUP && details.field === undefined;

/** A read of what the body also writes must see the old value or, from the parent, wait for the new one. */
export function readsOf(order: readonly Value[], { written }: Recording): Reads {
  const reads: Reads = { lookups: [], copies: [], indices: new Map(), parentsFirst: false, reach: 0 };
  const copied = new Map<string, number>();
  for (const value of order) {
    const { op, inputs, details } = value;
    if (op === Op.LOOKUP) reads.indices.set(value, reads.lookups.push(value) - 1);
    if (op !== Op.FETCH || !details.field) continue;
    const column: Column = { place: details.index as number, field: details.field };
    const key = columnKey(column);
    reads.reach = Math.max(reads.reach, (column.field.offset + ROW_BYTES_PAST_OFFSET) * Geometry.PAGE_ROWS);
    if (!written.has(key)) continue;
    if (isParent(inputs[0])) {
      reads.parentsFirst = true;
    } else {
      if (!copied.has(key)) copied.set(key, reads.copies.push(column) - 1);
      reads.indices.set(value, copied.get(key) as number);
    }
  }
  return reads;
}
