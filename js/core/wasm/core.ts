import { COLUMN_KINDS, CountersWord, ExchangeWord, Geometry, Status } from '../../../wasm/abi.js';
import { CoreCalls } from '../../../wasm/core.js';
import { failure } from '../../base/errors.js';
import { copyOfWords } from '../../base/words.js';
import { ResidentBuffers } from './external.js';
import { type BackEnd, instantiate, type Memory } from './loader.js';
import type { Crew } from './sharing.js';

/** The least that a `chunks` callback can allocate. */
const PINNED_ROOM = 8 * 2 ** 20;

/** One instance of the C core: its calls, and the views on its memory. Growth replaces every view. */
export class Core extends CoreCalls {
  readonly memory: Memory;
  /** Set if the memory is shared. */
  readonly crew: Crew | undefined;
  readonly maxBytes: number;
  readonly external: ResidentBuffers = new ResidentBuffers(this);
  /** How many `chunks` loops are running. */
  pins = 0;
  /** Set when a callback may go on using its views after its loop. The last `unpin` then cuts them off, if it can. */
  viewsEscaped = false;
  /** Set while a `chunks` loop runs. */
  afterChange: (() => void) | undefined;
  /** What `chunks` keeps for reuse. */
  readonly idViews: object[] = [];

  /**
   * A copy of the `structure` counter, which unlike that never wraps. Every use of a Fields needs it, and reading it from
   * memory each time costs a quarter in the benchmark's row "move by each".
   */
  structureChanges = 0;
  /** What that was at the latest reset. */
  #resetAt = 0;

  f64!: Float64Array;
  f32!: Float32Array;
  u32!: Uint32Array;
  u8!: Uint8Array;
  /** By Kind, the whole memory as that kind's array. */
  cells!: Record<number, number>[];
  /** The Counters of src/core/counters.h. */
  counters!: Int32Array;
  /** The Exchange of src/core/exports.c: as words, as doubles, and its `rows`. */
  exchange!: Int32Array;
  exchangeF64!: Float64Array;
  rows!: Uint16Array;
  readonly #exchangeAddress: number;
  /** Each buffer that has had views made of it. Those of a shared memory all stay attached to the same bytes. */
  readonly #buffers = new WeakSet<object>();
  #growthRefused = false;

  constructor(initialBytes: number, maxBytes: number, only?: BackEnd) {
    const { exports, memory, crew } = instantiate(initialBytes, maxBytes, () => this.makeViews(), only);
    super(exports);
    this.memory = memory;
    this.crew = crew;
    this.maxBytes = maxBytes;
    this.#exchangeAddress = this.init(initialBytes, maxBytes);
    this.makeViews();
    this.changed();
  }

  /** For after the memory has grown. */
  makeViews(): void {
    const { buffer } = this.memory;
    const address = this.#exchangeAddress;
    this.#buffers.add(buffer);
    this.f64 = new Float64Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.u8 = new Uint8Array(buffer);
    this.cells = Object.values(COLUMN_KINDS).map((kind) => new kind.Array(buffer));
    this.counters = new Int32Array(buffer, this.countersAddress(), CountersWord.WORDS);
    this.exchange = new Int32Array(buffer, address, ExchangeWord.WORDS);
    this.exchangeF64 = new Float64Array(buffer, address, ExchangeWord.WORDS / 2);
    this.rows = new Uint16Array(buffer, address + 4 * ExchangeWord.ROWS, Geometry.PAGE_ROWS);
  }

  /** For after other threads have run, which may have grown the memory. */
  refreshViews(): void {
    if (this.memory.buffer.byteLength !== this.u8.length) this.makeViews();
  }

  override changed(): void {
    this.structureChanges += (this.counters[CountersWord.STRUCTURE] - this.structureChanges) | 0;
    this.afterChange?.();
  }

  override clear(): void {
    this.external.evictKept();
    super.clear();
  }

  override countReset(): void {
    super.countReset();
    this.external.forgetFreed();
    this.#resetAt = this.structureChanges;
  }

  /** Whether the world has been reset since `structureChanges` had this value. */
  wasResetSince(structureChanges: number): boolean {
    return structureChanges < this.#resetAt;
  }

  get resets(): number {
    return this.counters[CountersWord.RESETS];
  }

  get redefinitions(): number {
    return this.counters[CountersWord.REDEFINITIONS];
  }

  /** Differs whenever a query may match other entities than it did. */
  get matchChanges(): number {
    return (this.counters[CountersWord.STRUCTURE] + this.counters[CountersWord.SPAWNS]) | 0;
  }

  isViewedBy(array: ArrayBufferView): boolean {
    return this.#buffers.has(array.buffer);
  }

  viewWords(address: number, count: number): Uint32Array {
    return this.u32.subarray(address >>> 2, (address >>> 2) + count);
  }

  copyWords(address: number, count: number): Uint32Array {
    return copyOfWords(this.u32, address >>> 2, count);
  }

  /** The error for a call that ran out of ids or memory. */
  exhausted(call: string, status: Status): Error {
    if (status === Status.IDS_EXHAUSTED) {
      return failure(
        'IDS_EXHAUSTED',
        `${call}: the world has run out of ids, which end at 2^32 - 1; clear() it to start them from 1 again`,
      );
    }
    if (this.#growthRefused) {
      return failure(
        'MEMORY_PINNED',
        `${call}: the memory would have to grow, which it cannot while a chunks() callback is using its columns; ` +
          'make this call after the loop, or give the world more initialMemory',
      );
    }
    const { bytes } = this.external;
    const external = bytes > 0 ? `, of which grids, tables, watchers and senders hold ${bytes}` : '';
    const remedy = bytes > 0 ? 'dispose() of those or destroy entities' : 'destroy entities';
    return failure(
      'OUT_OF_MEMORY',
      `${call}: the world is out of memory (its maxMemory is ${this.maxBytes} bytes${external}); ` +
        `${remedy} that you no longer need, or make the world with a higher maxMemory`,
    );
  }

  /** Passes on an address from C, or throws for the 0 or false that says that memory ran out. */
  orOutOfMemory<T extends number | boolean>(call: string, result: T): T {
    if (!result) throw this.exhausted(call, Status.OUT_OF_MEMORY);
    return result;
  }

  /** Room that is not zeroed. Pass it to `freeScratch` before any code of the user's runs. */
  takeScratch(call: string, bytes: number): number {
    return this.orOutOfMemory(call, bytes <= this.maxBytes ? this.allocScratch(bytes) : 0);
  }

  /** Until `unpin`, views stay valid. */
  pin(): void {
    if (this.pins++ === 0) this.#growthRefused = this.pinMemory(Math.max(PINNED_ROOM, this.usedBytes() >>> 1));
  }

  unpin(): void {
    if (--this.pins > 0) return;
    this.unpinMemory();
    this.#growthRefused = false;
    if (!this.viewsEscaped) return;
    // Growing by nothing adds no memory, but it detaches every view, unless the memory is shared.
    this.memory.grow(0);
    this.makeViews();
    this.viewsEscaped = false;
  }
}
