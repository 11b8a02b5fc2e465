// A recorded body as the Program of src/kernel/program.h, with its tables and its instructions.
import { CopyWord, LookupWord, Op, ProgramWord, RecordCellWord, RunLimit, SearchWord } from '../../../wasm/abi.js';
import type { Recording } from '../body/recording.js';
import { BITS, type Value } from '../graph/value.js';
import { assemble, schedule } from './assemble.js';
import { type Reads, readsOf, type Struct } from './reads.js';

/** What a program gives, besides the fields that it writes. */
export interface Results {
  /** The conditions whose entities it lists. */
  readonly lists?: readonly Value[];
  readonly totals?: readonly { readonly op: Op; readonly value: Value }[];
  /** What it writes for each entity: numbers that are all of one type, which has this size. */
  readonly tuple?: readonly Value[];
  readonly bytesEach?: number;
}

/** The tables follow the Run, and start with the inputs. */
type Program = [header: Uint32Array, tables: Uint32Array, instructions: Uint32Array, reads: Reads];

/** Where an area starts in the tables. */
export const wordOf = (header: Uint32Array, area: ProgramWord): number =>
  (header[area] - header[ProgramWord.INPUTS_AT]) >> 2;

/** The fields must have their offsets. `layOut` fills in the second half of the header. */
export function programOf(
  recording: Recording,
  { lists = [], totals = [], tuple = [], bytesEach = 0 }: Results,
  layOut: (header: Uint32Array) => void,
): Program {
  const { graph } = recording;
  const effects = [
    ...Array.from(recording.written.values(), (column) => {
      const { place, field } = column;
      const cell = recording.cellOf(column).operand.value;
      return graph.make(Op.STORE, BITS, [recording.own(place), cell], {
        kind: field.column?.code,
        index: place,
        field,
      });
    }),
    ...lists.map((value, index) => value.convert(Op.PICK, BITS, { index })),
    ...totals.map(({ op, value }, index) => value.convert(op, BITS, { index })),
    ...tuple.map((value, index) => value.convert(Op.EMIT, BITS, { offset: index * bytesEach })),
  ];
  const order = schedule(graph.values, effects);
  const reads = readsOf(order, recording);
  const { lookups, copies, searches, cells } = reads;
  const [instructions, registerCount, setupCount] = assemble(order, effects.length, reads.indices);
  const header = Object.assign(new Uint32Array(ProgramWord.WORDS), {
    [ProgramWord.INPUT_COUNT]: recording.inputCount,
    [ProgramWord.TOTAL_COUNT]: totals.length,
    [ProgramWord.PLACE_COUNT]: recording.layouts.length + 1,
    [ProgramWord.OWN_COUNT]: recording.ownCount,
    [ProgramWord.LOOKUP_COUNT]: lookups.length,
    [ProgramWord.COPY_COUNT]: copies.length,
    [ProgramWord.SEARCH_COUNT]: searches.length,
    [ProgramWord.CELL_COUNT]: cells.length,
    [ProgramWord.PARENTS_FIRST]: +reads.parentsFirst,
    [ProgramWord.LIST_COUNT]: lists.length,
    [ProgramWord.TUPLE_BYTES]: tuple.length * bytesEach,
    [ProgramWord.REGISTER_COUNT]: registerCount,
    [ProgramWord.SETUP_COUNT]: setupCount,
    [ProgramWord.INSTRUCTION_COUNT]: order.length,
  });
  layOut(header);

  const tables = new Uint32Array(wordOf(header, ProgramWord.TABLES_END));
  const fill = (area: ProgramWord, words: number, structs: readonly Struct[]): void => {
    for (const [i, struct] of structs.entries())
      Object.assign(tables.subarray(wordOf(header, area) + i * words), struct);
  };
  fill(ProgramWord.LOOKUPS_AT, LookupWord.WORDS, lookups);
  fill(ProgramWord.COPIES_AT, CopyWord.WORDS, copies);
  fill(ProgramWord.SEARCHES_AT, SearchWord.WORDS, searches);
  fill(ProgramWord.CELLS_AT, RecordCellWord.WORDS, cells);
  for (const [i, { op }] of totals.entries()) {
    const first = wordOf(header, ProgramWord.TOTALS_AT) / 2 + i * RunLimit.LANES;
    const start = op === Op.SUM ? 0 : op === Op.LOWEST ? Infinity : -Infinity;
    new Float64Array(tables.buffer).fill(start, first, first + RunLimit.LANES);
  }
  return [header, tables, instructions, reads];
}
