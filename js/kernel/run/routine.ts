// A recorded body as a program that is ready to run.
import {
  CopyWord,
  type Kind,
  LookupWord,
  Op,
  ProgramWord,
  RecordCellWord,
  RunLimit,
  type Slice,
  StepWord,
} from '../../../wasm/abi.js';
import type { Layout } from '../../core/schema/layout.js';
import type { DefaultInput, Recording } from '../body/recording.js';
import { BITS, type Value } from '../graph/value.js';
import { assemble, schedule } from './assemble.js';
import { KeptOrder } from './kept-order.js';
import { aligned, type Body, type Machine } from './machine.js';
import { readsOf } from './reads.js';
import { Searches } from './searches.js';

/** What a program gives, besides the fields that it writes. */
export interface Results {
  /** The conditions whose entities it lists. */
  readonly lists?: readonly Value[];
  readonly totals?: readonly { readonly op: Op; readonly value: Value }[];
  /** What it writes for each entity: numbers that are all of one type, which has this size. */
  readonly tuple?: { readonly values: readonly Value[]; readonly bytesEach: number };
}

function effectsOf(recording: Recording, { lists = [], totals = [], tuple }: Results): Value[] {
  const { graph } = recording;
  const stores = Array.from(recording.written.values(), (column) => {
    const { place, field } = column;
    const cell = recording.cellOf(column).operand.value;
    return graph.make(Op.STORE, BITS, [recording.own(place), cell], { kind: field.column?.code, index: place, field });
  });
  return [
    ...stores,
    ...lists.map((condition, index) => condition.convert(Op.PICK, BITS, { index })),
    ...totals.map(({ op, value }, index) => value.convert(op, BITS, { index })),
    ...(tuple?.values.map((value, i) => value.convert(Op.EMIT, BITS, { offset: i * tuple.bytesEach })) ?? []),
  ];
}

const startOf = (total: Op): number => (total === Op.SUM ? 0 : total === Op.LOWEST ? Infinity : -Infinity);

export class Routine {
  /** The Program of src/kernel/program.h. */
  readonly header = new Uint32Array(ProgramWord.WORDS);
  /** The address of the latest run. */
  address = 0;
  /** The tables that follow the Run, which start with the inputs. The uniforms are the first of those. */
  readonly inputs: Float64Array;
  private readonly tables: Uint32Array;
  /** Only the interpreter needs the steps at each run. */
  private readonly steps: Uint32Array | undefined;
  private readonly body: Body | undefined;
  private readonly layouts: readonly Layout[];
  private readonly defaults: readonly DefaultInput[];
  private readonly copyBytes: number = 0;
  private readonly reach: number;
  private readonly searches: Searches;
  /** Only a program whose parents go first has it. */
  private readonly keptOrder: KeptOrder | undefined;

  constructor(
    readonly machine: Machine,
    recording: Recording,
    results: Results,
  ) {
    const { header } = this;
    this.layouts = recording.layouts;
    this.defaults = [...recording.defaults.values()];
    for (const layout of this.layouts) machine.layOutFields(layout);
    const effects = effectsOf(recording, results);
    const order = schedule(recording.graph.values, effects);
    const { lookups, copies, indices, parentsFirst, reach } = readsOf(order, recording);
    this.searches = new Searches(order, recording, indices);
    const { steps, setupCount, registerCount } = assemble(order, effects.length, indices);
    this.reach = reach;
    this.keptOrder = parentsFirst ? new KeptOrder(machine.store) : undefined;

    const { lists = [], totals = [], tuple } = results;
    header[ProgramWord.INPUT_COUNT] = recording.inputCount;
    header[ProgramWord.TOTAL_COUNT] = totals.length;
    header[ProgramWord.PLACE_COUNT] = this.layouts.length + 1;
    header[ProgramWord.OWN_COUNT] = recording.ownCount;
    header[ProgramWord.LOOKUP_COUNT] = lookups.length;
    header[ProgramWord.COPY_COUNT] = copies.length;
    header[ProgramWord.SEARCH_COUNT] = recording.grids.length;
    header[ProgramWord.CELL_COUNT] = this.searches.cells.length / RecordCellWord.WORDS;
    header[ProgramWord.PARENTS_FIRST] = +parentsFirst;
    header[ProgramWord.LIST_COUNT] = lists.length;
    header[ProgramWord.TUPLE_BYTES] = tuple ? tuple.values.length * tuple.bytesEach : 0;
    header[ProgramWord.REGISTER_COUNT] = registerCount;
    header[ProgramWord.SETUP_COUNT] = setupCount;
    header[ProgramWord.STEP_COUNT] = steps.length / StepWord.WORDS;
    machine.layOutProgram(header);

    this.tables = new Uint32Array(this.wordOf(ProgramWord.TABLES_END));
    this.inputs = new Float64Array(this.tables.buffer);
    for (const [i, { op }] of totals.entries()) {
      const first = this.wordOf(ProgramWord.TOTALS_AT) / 2 + i * RunLimit.WAYS;
      this.inputs.fill(startOf(op), first, first + RunLimit.WAYS);
    }
    for (const [index, { details }] of lookups.entries()) {
      const at = this.wordOf(ProgramWord.LOOKUPS_AT) + index * LookupWord.WORDS;
      this.tables[at + LookupWord.PLACE] = details.index as number;
      this.tables[at + LookupWord.REF_PLACE] = details.refPlace as number;
      this.tables[at + LookupWord.REF_OFFSET] = details.field?.offset ?? 0;
    }
    for (const [index, { place, field }] of copies.entries()) {
      const at = this.wordOf(ProgramWord.COPIES_AT) + index * CopyWord.WORDS;
      this.tables[at + CopyWord.PLACE] = place;
      this.tables[at + CopyWord.OFFSET] = field.offset;
      this.tables[at + CopyWord.KIND] = field.column?.code as Kind;
      this.copyBytes += 1 << field.cellShift;
    }
    this.tables.set(this.searches.table, this.wordOf(ProgramWord.SEARCHES_AT));
    this.tables.set(this.searches.cells, this.wordOf(ProgramWord.CELLS_AT));
    this.body = machine.compile(header, steps);
    this.steps = this.body ? undefined : steps;
  }

  /** Where an area starts in `tables`. */
  private wordOf(area: ProgramWord): number {
    return (this.header[area] - this.header[ProgramWord.INPUTS_AT]) >> 2;
  }

  /** The address of one of the latest run's areas. */
  addressOf(area: ProgramWord): number {
    return this.address + this.header[area];
  }

  /** A kernel can be older than a component's number, and than its defaults. */
  private bind(): void {
    const { layouts, defaults, tables, inputs } = this;
    const { store } = this.machine;
    const first = this.wordOf(ProgramWord.COMPONENTS_AT) + 1;
    for (let i = 0; i < layouts.length; i++) tables[first + i] = store.numberOf(layouts[i]);
    for (let i = 0; i < defaults.length; i++) {
      const { input, place, field } = defaults[i];
      inputs[input] = store.recordOf(layouts[place - 1]).layout.initials[field.index];
    }
  }

  /** Starts a run over the selection, which has `count` entities. If it throws, nothing has been written. */
  begin(call: string, count: number): void {
    const { machine, header, steps, copyBytes } = this;
    const { core } = machine;
    this.bind();
    const keptOrder = count > 0 ? this.keptOrder : undefined;
    const looks = keptOrder !== undefined || (count > 0 && copyBytes > 0);
    const searches = count > 0 && this.searches.grids.length > 0;
    const recordBytes = searches ? this.searches.bind(this.tables, this.wordOf(ProgramWord.SEARCHES_AT)) : 0;
    const readBytes = looks ? aligned(machine.scratchBytes(count, copyBytes, keptOrder !== undefined)) : 0;
    const scratchBytes = readBytes + (searches ? aligned(recordBytes + machine.nearBytes(count)) : 0);
    const runBytes = header[steps ? ProgramWord.END : ProgramWord.STEPS_AT];
    const fits = runBytes <= RunLimit.WORKSPACE_BYTES;
    const needed = Math.max(scratchBytes + (fits ? 0 : runBytes), this.reach > core.u8.length ? this.reach : 0);
    const isForSteps = steps !== undefined && scratchBytes === 0;
    const scratch = needed === 0 ? 0 : isForSteps ? machine.roomForSteps(call, needed) : machine.scratch(call, needed);
    this.address = fits ? machine.workspace : scratch + scratchBytes;
    core.u32.set(header, this.address >>> 2);
    core.u32.set(this.tables, this.addressOf(ProgramWord.INPUTS_AT) >>> 2);
    if (steps) core.u32.set(steps, this.addressOf(ProgramWord.STEPS_AT) >>> 2);
    keptOrder?.offer(scratch, readBytes, count);
    machine.begin(this.address, count, scratch);
    keptOrder?.keep(scratch, count);
    if (searches) machine.beginNear(this.address, count, scratch + readBytes);
  }

  /** Runs until the run is done, or until its output is full and has to be taken. */
  resume(): Slice {
    return this.body ? this.body(this.address) : this.machine.interpret(this.address);
  }
}
