// The grids that a program searches, and the records in which it gets its neighbours' fields.
import { Kind, Op, RecordCellWord, SearchWord } from '../../../wasm/abi.js';
import { columnKey, type Recording, type Searched } from '../body/recording.js';
import type { Value } from '../graph/value.js';

export class Searches {
  readonly grids: readonly Searched[];
  /** The Search and RecordCell tables of src/kernel/program.h. */
  readonly table: number[] = [];
  readonly cells: number[] = [];

  /** Adds to `indices` where each field of a neighbour is in its record. */
  constructor(order: readonly Value[], { grids, written }: Recording, indices: Map<Value, number>) {
    this.grids = grids;
    const { table, cells } = this;
    for (let search = 0; search < grids.length; search++) {
      const reads = order.filter(({ op, details }) => op === Op.NEIGHBOUR && details.search === search);
      const starts = new Map<string, number>();
      const firstCell = cells.length / RecordCellWord.WORDS;
      let bytes = 0;
      // The f64 go first, so that they are aligned.
      for (const value of reads.sort((a, b) => +(b.type === Kind.F64) - +(a.type === Kind.F64))) {
        const { index: place = 0, field } = value.details;
        const key = field ? columnKey({ place, field }) : 'id';
        if (!starts.has(key)) {
          const at = cells.length;
          cells[at + RecordCellWord.PLACE] = place;
          cells[at + RecordCellWord.OFFSET] = field?.offset ?? 0;
          cells[at + RecordCellWord.KIND] = field?.column?.code ?? Kind.U32;
          cells[at + RecordCellWord.AT] = bytes;
          starts.set(key, bytes);
          bytes += value.type === Kind.F64 ? 8 : 4;
        }
        indices.set(value, starts.get(key) as number);
      }
      const at = search * SearchWord.WORDS;
      table[at + SearchWord.FIRST_CELL] = firstCell;
      table[at + SearchWord.CELL_COUNT] = starts.size;
      table[at + SearchWord.RECORD_BYTES] = Math.ceil(bytes / 8) * 8;
      table[at + SearchWord.FILLED] = +[...starts.keys()].some((key) => written.has(key));
    }
  }

  /** Writes each grid's address to the table at `first`, and returns the bytes that all the records take. */
  bind(words: Uint32Array, first: number): number {
    let bytes = 0;
    for (let i = 0, at = first; i < this.grids.length; i++, at += SearchWord.WORDS) {
      words[at + SearchWord.GRID] = this.grids[i].address;
      bytes += this.grids[i].count * words[at + SearchWord.RECORD_BYTES];
    }
    return bytes;
  }
}
