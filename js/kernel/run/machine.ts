// The kernel module over one world's memory. Nothing else in this entry calls wasm.
import { type Batch, ExchangeWord, FieldWord, Import, Limit, RunLimit, Status } from '../../../wasm/abi.js';
import { KERNEL, KernelCalls } from '../../../wasm/kernel.js';
import { isId } from '../../core/schema/fields.js';
import type { Layout } from '../../core/schema/layout.js';
import type { Filter } from '../../core/schema/terms.js';
import { stageTerms } from '../../core/store/select.js';
import type { Store } from '../../core/store/store.js';
import type { Core } from '../../core/wasm/core.js';
import { instantiateOver, isFallback, optionalModule } from '../../core/wasm/optional.js';

const kernelCallsFor = optionalModule(KernelCalls, KERNEL);

/** Runs batches of the Run at an address until it is done or its output is full. */
export type Body = (run: number) => Batch;

/** Engines refuse a function of more than 7.6 MB. Only thousands of `pow` in one body come near that. */
const MOST_MODULE_BYTES = 7e6;

const ALIGN = 16;
export const aligned = (bytes: number): number => Math.ceil(bytes / ALIGN) * ALIGN;

export class Machine {
  readonly core: Core = this.store.core;
  /** WORKSPACE_BYTES that are free between calls of the core. */
  readonly workspace: number;
  private readonly calls = kernelCallsFor(this.core);
  private readonly storeAddress = this.core.storeAddress();
  private readonly selectionAddress = this.core.selectionAddress();

  constructor(readonly store: Store) {
    this.workspace = this.calls.workspace();
  }

  /** Room above the heap, which is good until the world next changes. */
  scratch(call: string, bytes: number): number {
    const address = bytes <= this.core.maxBytes ? this.core.scratch(bytes, true) : 0;
    if (address === 0) throw this.core.exhausted(call, Status.OUT_OF_MEMORY);
    return address;
  }

  /** Lends room to work that does not look at the world. In a full world, the end of its memory is set aside meanwhile. */
  private withRoom<T>(bytes: number, work: (address: number) => T): T {
    const { core } = this;
    const free = bytes <= RunLimit.WORKSPACE_BYTES ? this.workspace : core.scratch(bytes, false);
    if (free !== 0) return work(free);
    const address = core.u8.length - aligned(bytes);
    if (address < this.storeAddress) return work(this.scratch('kernel', bytes));
    const saved = core.u8.slice(address);
    try {
      return work(address);
    } finally {
      core.u8.set(saved, address);
    }
  }

  /** Gives the fields their offsets, unless some world has defined the component. */
  layOutFields({ columns }: Layout): void {
    if (columns.every(({ offset }) => offset !== undefined)) return;
    this.withRoom(4 * FieldWord.WORDS * columns.length, (address) => {
      const { u32 } = this.core;
      const wordsOf = (index: number): number => address / 4 + index * FieldWord.WORDS;
      for (const { index, column } of columns) u32[wordsOf(index) + FieldWord.KIND] = column?.code as number;
      this.calls.layOutFields(address, columns.length);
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
    const write = (address: number, capacity: number): number => {
      core.u32.set(header, address / 4);
      core.u32.set(steps, (address + stepsAt) / 4);
      return calls.compile(address, address + stepsAt, address + codeAt, capacity);
    };
    const length = this.withRoom(codeAt, (address) => write(address, 0));
    if (length > MOST_MODULE_BYTES) return undefined;
    const bytes = this.withRoom(codeAt + length, (address) =>
      core.u8.slice(address + codeAt, address + codeAt + write(address, length)),
    );
    const imports = {
      [Import.NEXT]: calls.nextBatch,
      [Import.LOCATE]: calls.locateIds,
      [Import.LOCATE_PARENTS]: calls.locateParents,
      [Import.MEMORY]: core.memory,
    };
    return instantiateOver(() => new WebAssembly.Module(bytes), { 0: imports })[0] as Body;
  }

  interpret(run: number): Batch {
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
    const terms = stageTerms(this.store, filter).exchange.byteOffset + 4 * ExchangeWord.TERMS;
    return calls.narrowIds(storeAddress, selectionAddress, terms);
  }

  scratchBytes(count: number, copyBytes: number, parentsFirst: boolean): number {
    return this.calls.scratchBytes(this.storeAddress, count, copyBytes, parentsFirst);
  }

  begin(run: number, count: number, scratch: number): void {
    this.calls.begin(run, this.storeAddress, this.selectionAddress, count, scratch);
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
    const first = this.calls.sortIds(address, count) >>> 2;
    return u32.slice(first, first + count);
  }
}
