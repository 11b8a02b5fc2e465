import { Area, Geometry, Kind, Limit, Signal, Status } from '../../wasm/abi.js';
import { ECS_CODES, EcsError } from '../errors.js';
import type { Exports } from './exports.js';
import { instantiate, type Memory } from './loader.js';

/** By Kind. */
const ARRAYS = [
  Float64Array,
  Float32Array,
  Int32Array,
  Uint32Array,
  Int16Array,
  Uint16Array,
  Int8Array,
  Uint8Array,
  Uint8Array,
  Uint32Array,
] as const;

const SHIFTS = ARRAYS.map((View) => Math.log2(View.BYTES_PER_ELEMENT) | 0);

export type Column = InstanceType<(typeof ARRAYS)[number]>;

/** The least that a `chunks` callback can allocate. */
const PINNED_ROOM = 8 * 2 ** 20;

/**
 * One instance of the C core, and the only maker of views on its memory. Growth replaces every view, so
 * read them from here after any call that allocates, and pass that call's result through `check`.
 */
export class Core {
  readonly wasm: Exports;
  readonly memory: Memory;
  readonly maxBytes: number;
  /** Changes when memory grows. A view from an older generation is dead. */
  generation = 0;
  /** How many `chunks` loops are running. */
  pins = 0;

  f64!: Float64Array;
  f32!: Float32Array;
  u32!: Uint32Array;
  u8!: Uint8Array;
  signals!: Uint32Array;
  parts!: Int32Array;
  terms!: Int32Array;
  batch!: Int32Array;
  rows!: Uint16Array;
  #arrays: Column[] = [];
  #growthRefused = false;

  constructor(initialBytes: number, maxBytes: number) {
    const { wasm, memory } = instantiate(initialBytes, maxBytes);
    this.wasm = wasm;
    this.maxBytes = maxBytes;
    this.memory = memory;
    wasm.init(initialBytes, maxBytes);
    this.#refresh();
  }

  #refresh(): void {
    const { buffer } = this.memory;
    const { area } = this.wasm;
    this.#arrays = ARRAYS.map((View) => new View(buffer));
    this.f64 = this.#arrays[Kind.F64] as Float64Array;
    this.f32 = this.#arrays[Kind.F32] as Float32Array;
    this.u32 = this.#arrays[Kind.U32] as Uint32Array;
    this.u8 = this.#arrays[Kind.U8] as Uint8Array;
    this.signals = new Uint32Array(buffer, area(Area.SIGNALS), Signal.COUNT);
    this.parts = new Int32Array(buffer, area(Area.PARTS), Limit.MAX_PARTS * Limit.PART_WORDS);
    this.terms = new Int32Array(buffer, area(Area.TERMS), Limit.MAX_TERM_WORDS);
    this.batch = new Int32Array(buffer, area(Area.BATCH), Limit.BATCH_WORDS);
    this.rows = new Uint16Array(buffer, area(Area.ROWS), Geometry.PAGE_ROWS);
    this.signals[Signal.GROWN] = 0;
    this.generation++;
  }

  /** Renews the views if memory has grown, and passes the result on. */
  check(result: number): number {
    // A detached view reads undefined; the fallback's old memory reads 1.
    if (this.signals[Signal.GROWN] !== 0) this.#refresh();
    return result;
  }

  /** The error for a call that ran out of ids or memory. */
  exhausted(call: string, status: Status): EcsError {
    if (status === Status.IDS_EXHAUSTED) {
      return new EcsError(ECS_CODES.IDS_EXHAUSTED, `${call}: ids end at 2^32 - 1; clear() starts them again`);
    }
    if (this.#growthRefused) {
      return new EcsError(
        ECS_CODES.MEMORY_PINNED,
        `${call}: memory cannot grow under a chunks() callback; call this after it, or raise initialMemory`,
      );
    }
    return new EcsError(
      ECS_CODES.OUT_OF_MEMORY,
      `${call}: out of memory (maxMemory is ${this.maxBytes}); destroy entities or raise maxMemory`,
    );
  }

  /** Until `unpin`, views stay valid. */
  pin(): void {
    if (this.pins++ > 0) return;
    const room = Math.max(PINNED_ROOM, this.wasm.usedBytes() >>> 1);
    this.#growthRefused = this.check(this.wasm.pinMemory(room)) !== 0;
  }

  unpin(): void {
    if (--this.pins > 0) return;
    this.wasm.unpinMemory();
    this.#growthRefused = false;
  }

  /** A page's worth of one field. */
  column(kind: Kind, address: number): Column {
    return new ARRAYS[kind as number](this.memory.buffer, address, Geometry.PAGE_ROWS);
  }

  /** `column` is the address of a field's array. */
  read(kind: Kind, column: number, row: number): number {
    return this.#arrays[kind][(column >> SHIFTS[kind]) + row];
  }

  write(kind: Kind, column: number, row: number, value: number): void {
    if (kind === Kind.F32) this.f32[(column >> 2) + row] = value;
    else if (kind === Kind.F64) this.f64[(column >> 3) + row] = value;
    else this.#arrays[kind][(column >> SHIFTS[kind]) + row] = value;
  }
}
