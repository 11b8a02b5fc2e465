import { COLUMN_KINDS, ExchangeWord, Geometry, Status } from '../../../wasm/abi.js';
import { CoreCalls } from '../../../wasm/core.js';
import { failure } from '../../base/errors.js';
import { instantiate, type Memory } from './loader.js';

/** The least that a `chunks` callback can allocate. */
const PINNED_ROOM = 8 * 2 ** 20;

/** One instance of the C core: its calls, and the views on its memory. Growth replaces every view. */
export class Core extends CoreCalls {
  readonly memory: Memory;
  readonly maxBytes: number;
  /** How many `chunks` loops are running. */
  pins = 0;
  /** Set when a callback may go on using its views after its loop. The last `unpin` then cuts them off. */
  viewsEscaped = false;
  /** What `chunks` keeps for reuse. */
  readonly idViews: object[] = [];

  f64!: Float64Array;
  f32!: Float32Array;
  u32!: Uint32Array;
  u8!: Uint8Array;
  /** By Kind, the whole memory as that kind's array. */
  cells!: Record<number, number>[];
  /** The Exchange of src/core/exports.c, and some of its members. */
  exchange!: Int32Array;
  batch!: Uint32Array;
  batchF64!: Float64Array;
  rows!: Uint16Array;
  readonly #exchangeAddress: number;
  #growthRefused = false;

  constructor(initialBytes: number, maxBytes: number) {
    const { exports, memory } = instantiate(initialBytes, maxBytes, () => this.#makeViews());
    super(exports);
    this.memory = memory;
    this.maxBytes = maxBytes;
    this.#exchangeAddress = this.init(initialBytes, maxBytes);
    this.#makeViews();
  }

  #makeViews(): void {
    const { buffer } = this.memory;
    const address = this.#exchangeAddress;
    this.f64 = new Float64Array(buffer);
    this.f32 = new Float32Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.u8 = new Uint8Array(buffer);
    this.cells = Object.values(COLUMN_KINDS).map((kind) => new kind.Array(buffer));
    this.exchange = new Int32Array(buffer, address, ExchangeWord.WORDS);
    this.batch = new Uint32Array(buffer, address + 4 * ExchangeWord.BATCH, ExchangeWord.WORDS - ExchangeWord.BATCH);
    this.batchF64 = new Float64Array(buffer, this.batch.byteOffset, this.batch.length / 2);
    this.rows = new Uint16Array(buffer, address + 4 * ExchangeWord.ROWS, Geometry.PAGE_ROWS);
  }

  /** The error for a call that ran out of ids or memory. */
  exhausted(call: string, status: Status): Error {
    if (status === Status.IDS_EXHAUSTED)
      return failure('IDS_EXHAUSTED', `${call}: ids end at 2^32 - 1; clear() restarts them`);
    const pinned = `${call}: memory cannot grow under a chunks() callback; call this after it, or raise initialMemory`;
    const full = `${call}: out of memory (maxMemory is ${this.maxBytes}); destroy entities or raise maxMemory`;
    return this.#growthRefused ? failure('MEMORY_PINNED', pinned) : failure('OUT_OF_MEMORY', full);
  }

  /** Room that is good until it is given back or the world is reset. */
  borrow(call: string, bytes: number): number {
    return this.granted(call, bytes <= this.maxBytes && this.lend(bytes));
  }

  /** Room above the heap, which is good until the world next changes. */
  borrowScratch(call: string, bytes: number): number {
    return this.granted(call, bytes <= this.maxBytes && this.scratch(bytes, true));
  }

  /** Throws for the result of a call that ran out of memory. */
  granted(call: string, result: number | boolean): number {
    if (!result) throw this.exhausted(call, Status.OUT_OF_MEMORY);
    return result as number;
  }

  /** Until `unpin`, views stay valid. */
  pin(): void {
    if (this.pins++ === 0) this.#growthRefused = this.pinMemory(Math.max(PINNED_ROOM, this.usedBytes() >>> 1));
  }

  unpin(): void {
    if (--this.pins > 0) return;
    this.unpinMemory();
    this.#growthRefused = false;
    if (this.viewsEscaped) this.grow(0);
    this.viewsEscaped = false;
  }

  /** Adds pages that the heap does not get, and cuts off every view, even for none. False if the fallback cannot. */
  grow(pages: number): boolean {
    const grown = this.memory.grow(pages) >= 0;
    this.#makeViews();
    return grown;
  }
}
