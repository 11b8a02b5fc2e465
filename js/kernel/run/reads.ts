// How a program reads other entities: through ids, and as neighbours.
import { CopyWord, Geometry, Kind, LookupWord, Op, RecordCellWord, SearchWord } from '../../../wasm/abi.js';
import { columnKey, type Recording } from '../body/recording.js';
import type { Value } from '../graph/value.js';

/** One struct of src/kernel/program.h, by word. */
export type Struct = Record<number, number>;

export interface Reads {
  readonly lookups: Struct[];
  readonly copies: Struct[];
  readonly searches: Struct[];
  /** The cells of the records in which it gets its neighbours' fields. */
  readonly cells: Struct[];
  /** Each lookup's place in `lookups`, a fetch's place in `copies`, and where a neighbour's field is in its record. */
  readonly indices: Map<Value, number>;
  /** The bytes that the copies take for one entity. */
  readonly copyBytes: number;
  readonly parentsFirst: boolean;
  /** Where there is no component to read, compiled code reads as if one were at address 0. It may reach this far. */
  readonly reach: number;
}

/** A read of what the body also writes must see the old value or, from the parent, wait for the new one. */
export function readsOf(order: readonly Value[], { written, grids }: Recording): Reads {
  // The widest column, and a block's header.
  const ROW_BYTES_PAST_OFFSET = 16;
  const lookups: Struct[] = [];
  const copies: Struct[] = [];
  const cells: Struct[] = [];
  const indices = new Map<Value, number>();
  const copied = new Map<string, number>();
  let copyBytes = 0;
  let parentsFirst = false;
  let reach = 0;
  for (const value of order) {
    const { op, inputs, details } = value;
    const { index: place = 0, field, refPlace } = details;
    if (op === Op.LOOKUP) {
      indices.set(value, lookups.length);
      lookups.push({
        [LookupWord.PLACE]: place,
        [LookupWord.REF_PLACE]: refPlace as number,
        [LookupWord.REF_OFFSET]: field?.offset ?? 0,
      });
    }
    if (op !== Op.FETCH || !field) continue;
    const key = columnKey({ place, field });
    reach = Math.max(reach, (field.offset + ROW_BYTES_PAST_OFFSET) * Geometry.PAGE_ROWS);
    if (!written.has(key)) continue;
    if (inputs[0].op === Op.LOOKUP && !inputs[0].details.field) {
      parentsFirst = true;
      continue;
    }
    if (!copied.has(key)) {
      copied.set(key, copies.length);
      copies.push({
        [CopyWord.PLACE]: place,
        [CopyWord.OFFSET]: field.offset,
        [CopyWord.KIND]: field.column?.code as Kind,
      });
      copyBytes += 1 << field.cellShift;
    }
    indices.set(value, copied.get(key) as number);
  }

  const searches = grids.map((_, search): Struct => {
    const reads = order.filter(({ op, details }) => op === Op.NEIGHBOUR && details.search === search);
    const starts = new Map<string, number>();
    let bytes = 0;
    // The f64 go first, so that they are aligned.
    for (const value of reads.sort((a, b) => +(b.type === Kind.F64) - +(a.type === Kind.F64))) {
      const { index: place = 0, field } = value.details;
      const key = field ? columnKey({ place, field }) : 'id';
      if (!starts.has(key)) {
        starts.set(key, bytes);
        cells.push({
          [RecordCellWord.PLACE]: place,
          [RecordCellWord.OFFSET]: field?.offset ?? 0,
          [RecordCellWord.KIND]: field?.column?.code ?? Kind.U32,
          [RecordCellWord.AT]: bytes,
        });
        bytes += value.type === Kind.F64 ? 8 : 4;
      }
      indices.set(value, starts.get(key) as number);
    }
    return {
      [SearchWord.FIRST_CELL]: cells.length - starts.size,
      [SearchWord.CELL_COUNT]: starts.size,
      [SearchWord.RECORD_BYTES]: Math.ceil(bytes / 8) * 8,
      [SearchWord.FILLED]: +[...starts.keys()].some((key) => written.has(key)),
    };
  });
  return { lookups, copies, searches, cells, indices, copyBytes, parentsFirst, reach };
}
