// The kernel module over one world's memory. Nothing else in this entry calls wasm, but for the grids' machine.
import { ExchangeWord, FieldWord, Import, KERNEL, Limit, RunLimit, type Slice, Status } from '../../../wasm/abi.js';
import { KernelCalls } from '../../../wasm/kernel.js';
import { isId } from '../../core/schema/fields.js';
import type { Layout } from '../../core/schema/layout.js';
import type { Filter } from '../../core/schema/terms.js';
import { stageTerms } from '../../core/store/select.js';
import type { Store } from '../../core/store/store.js';
import type { Core } from '../../core/wasm/core.js';
import { LEAST_MEMORY, WASM_PAGE_BYTES } from '../../core/wasm/loader.js';
import { instantiateOver, isFallback, OptionalModule } from '../../core/wasm/optional.js';

const kernelModule = new OptionalModule(KernelCalls, KERNEL);

/** Runs slices of the Run at an address until it is done or its output is full. */
export type Body = (run: number) => Slice;

/** Engines refuse a function of more than 7.6 MB. Only thousands of `pow` in one body come near that. */
const MOST_MODULE_BYTES = 7e6;

const ALIGN = 16;
export const aligned = (bytes: number): number => Math.ceil(bytes / ALIGN) * ALIGN;

export class Machine {
  readonly core: Core = this.store.core;
  /** WORKSPACE_BYTES that are free between calls of the core. */
  readonly workspace: number;
  protected readonly calls = kernelModule.callsFor(this.core);
  protected readonly storeAddress = this.core.storeAddress();
  protected readonly selectionAddress = this.core.selectionAddress();

  constructor(readonly store: Store) {
    this.workspace = this.calls.workspace();
  }

  /** Room above the heap, which is good until the world next changes. */
  scratch(call: string, bytes: number): number {
    const address = bytes <= this.core.maxBytes ? this.core.scratch(bytes, true) : 0;
    if (address === 0) throw this.core.exhausted(call, Status.OUT_OF_MEMORY);
    return address;
  }

  /**
   * As `scratch`, for the interpreter. Its steps are no reason to fail where compiled code would not, so in a full world
   * the fallback's buffer grows past `maxMemory`. The world cannot use that part.
   */
  roomForSteps(call: string, bytes: number): number {
    const { core } = this;
    const address = bytes <= core.maxBytes ? core.scratch(bytes, true) : 0;
    if (address !== 0) return address;
    const lacking = Math.ceil((core.maxBytes + bytes - core.u8.length) / WASM_PAGE_BYTES);
    if (lacking > 0 && (!isFallback(core) || core.pins > 0 || !core.grow(lacking))) return this.scratch(call, Infinity);
    return core.maxBytes;
  }

  /** Lends room to work that does not look at the world. If the world has none, that gets a memory of its own. */
  private withRoom<T>(bytes: number, work: (calls: KernelCalls, buffer: ArrayBuffer, address: number) => T): T {
    const { core } = this;
    let address = bytes <= RunLimit.WORKSPACE_BYTES ? this.workspace : core.scratch(bytes, false);
    if (address === 0 && isFallback(core)) address = this.roomForSteps('kernel', bytes);
    if (address !== 0) return work(this.calls, core.memory.buffer, address);
    // The stack comes first, and a module takes no less than the least memory of a world.
    const pages = Math.ceil((LEAST_MEMORY + bytes) / WASM_PAGE_BYTES);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    return work(kernelModule.over(memory), memory.buffer, LEAST_MEMORY);
  }

  /** Gives the fields their offsets, unless some world has defined the component. */
  layOutFields({ columns }: Layout): void {
    if (columns.every(({ offset }) => offset !== undefined)) return;
    this.withRoom(4 * FieldWord.WORDS * columns.length, (calls, buffer, address) => {
      const u32 = new Uint32Array(buffer);
      const wordsOf = (index: number): number => address / 4 + index * FieldWord.WORDS;
      for (const { index, column } of columns) u32[wordsOf(index) + FieldWord.KIND] = column?.code as number;
      calls.layOutFields(address, columns.length);
      for (const field of columns) field.offset = u32[wordsOf(field.index) + FieldWord.OFFSET];
    });
  }

  /** Fills in the second half of a Program. */
  layOutProgram(header: Uint32Array): void {
    const at = this.workspace / 4;
    this.core.u32.set(header, at);
    this.calls.layOutProgram(this.workspace);
    header.set(this.core.u32.subarray(at, at + header.length));
  }

  /** Undefined where the program has to be interpreted. */
  compile(header: Uint32Array, steps: Uint32Array): Body | undefined {
    const { core, calls } = this;
    if (isFallback(core)) return undefined;
    const stepsAt = aligned(header.byteLength);
    const codeAt = stepsAt + steps.byteLength;
    const write = (capacity: number): { length: number; bytes: ArrayBuffer } =>
      this.withRoom(codeAt + capacity, (calls, buffer, address) => {
        new Uint32Array(buffer, address).set(header);
        new Uint32Array(buffer, address + stepsAt).set(steps);
        const length = calls.compile(address, address + stepsAt, address + codeAt, capacity);
        return { length, bytes: buffer.slice(address + codeAt, address + codeAt + capacity) };
      });
    const { length } = write(0);
    if (length > MOST_MODULE_BYTES) return undefined;
    const { bytes } = write(length);
    const imports = {
      [Import.NEXT]: calls.nextSlice,
      [Import.LOCATE]: calls.locateIds,
      [Import.NEAR]: calls.findNear,
      [Import.NEAREST]: calls.findNearest,
      [Import.MEMORY]: core.memory,
    };
    return instantiateOver(() => new WebAssembly.Module(bytes), { 0: imports })[0] as Body;
  }

  interpret(run: number): Slice {
    return this.calls.interpret(run);
  }

  /** Copies as many ids as fit, from `start` on, to the core's batch. Returns how many. */
  private stageIds(ids: ArrayLike<unknown>, start: number): number {
    const { batch } = this.core;
    const count = Math.min(ids.length - start, Limit.BATCH_WORDS);
    for (let i = 0; i < count; i++) {
      const id = ids[start + i];
      batch[i] = isId(id) ? id : 0;
    }
    return count;
  }

  /** Makes those of the ids that match the selection, and returns how many they are. */
  selectIds(filter: Filter, ids: ArrayLike<unknown>): number {
    const { core, calls, storeAddress, selectionAddress } = this;
    core.selectNone();
    for (let start = 0; start < ids.length; start += Limit.BATCH_WORDS) {
      calls.includeIds(storeAddress, selectionAddress, core.batch.byteOffset, this.stageIds(ids, start));
    }
    return calls.narrowIds(storeAddress, selectionAddress, this.termsOf(filter));
  }

  /** Stages a query, and returns its address. */
  protected termsOf(filter: Filter): number {
    return stageTerms(this.store, filter).exchange.byteOffset + 4 * ExchangeWord.TERMS;
  }

  scratchBytes(count: number, copyBytes: number, parentsFirst: boolean): number {
    return this.calls.scratchBytes(this.storeAddress, count, copyBytes, parentsFirst);
  }

  begin(run: number, count: number, scratch: number): void {
    this.calls.begin(run, this.storeAddress, this.selectionAddress, count, scratch);
  }

  nearBytes(count: number): number {
    return this.calls.nearBytes(this.storeAddress, count);
  }

  beginNear(run: number, count: number, room: number): void {
    this.calls.beginNear(run, this.selectionAddress, count, room);
  }

  /** Makes the run go through the next of the ids that `selectIds` was given, in their order. */
  list(run: number, ids: ArrayLike<unknown>, start: number): void {
    this.calls.list(run, this.selectionAddress, this.core.batch.byteOffset, this.stageIds(ids, start));
  }

  /** A sorted copy of the first `count` ids. It may overwrite the last run. */
  sorted(ids: Uint32Array, count: number): Uint32Array {
    const address = 8 * count <= RunLimit.WORKSPACE_BYTES ? this.workspace : this.core.scratch(8 * count, false);
    if (address === 0) return ids.slice(0, count).sort();
    const { u32 } = this.core;
    for (let i = 0; i < count; i++) u32[(address >>> 2) + i] = ids[i];
    const first = this.core.sortIds(address, count) >>> 2;
    return u32.slice(first, first + count);
  }
}
