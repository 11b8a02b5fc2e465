// The kernel module over one world's memory. Nothing else in this entry calls wasm, but for the grids' machine.
import {
  ExchangeWord,
  FieldWord,
  Import,
  KeptOrderWord,
  Limit,
  ProgramWord,
  RunLimit,
  SearchWord,
  type Slice,
} from '../../../wasm/abi.js';
import { KernelCalls } from '../../../wasm/kernel.js';
import { KERNEL_BASE64 } from '../../../wasm/kernel-base64.js';
import { isId } from '../../base/ids.js';
import { stageTerms } from '../../core/store/select.js';
import type { Store } from '../../core/store/store.js';
import type { Core } from '../../core/wasm/core.js';
import { LEAST_MEMORY, WASM_PAGE_BYTES } from '../../core/wasm/loader.js';
import { instantiateOver, isFallback, OptionalModule } from '../../core/wasm/optional.js';
import type { Layout } from '../../schema/layout.js';
import type { Filter } from '../../schema/terms.js';
import type { Recording } from '../body/recording.js';
import { programOf, type Results, wordOf } from './program.js';

export const kernelModule = new OptionalModule(KernelCalls, KERNEL_BASE64);

/** Runs slices of the Run at an address until it is done, or until its output is full and has to be taken. */
type Body = (run: number) => Slice;

/** Up to a whole SIMD vector. */
const aligned = (bytes: number): number => Math.ceil(bytes / 16) * 16;

/**
 * Scratch for the interpreter's instructions. They are no reason to fail where compiled code would not, so a full world's
 * fallback grows past `maxMemory`. The world cannot use that part.
 */
function roomForInstructions(core: Core, call: string, bytes: number): number {
  const address = bytes <= core.maxBytes ? core.scratch(bytes, true) : 0;
  if (address !== 0) return address;
  const lacking = Math.ceil((core.maxBytes + bytes - core.u8.length) / WASM_PAGE_BYTES);
  core.granted(call, lacking <= 0 || (isFallback(core) && core.pins === 0 && core.grow(lacking)));
  return core.maxBytes;
}

/** Room for work that does not look at the world, and the calls over it. If the world has none, it is in a new memory. */
function roomFor(core: Core, bytes: number): [calls: KernelCalls, buffer: ArrayBuffer, address: number] {
  const calls = kernelModule.callsFor(core);
  let address = bytes <= RunLimit.WORKSPACE_BYTES ? calls.workspace() : core.scratch(bytes, false);
  if (address === 0 && isFallback(core)) address = roomForInstructions(core, 'kernel', bytes);
  if (address !== 0) return [calls, core.memory.buffer, address];
  // The stack comes first, and a module takes no less than the least memory of a world.
  const pages = Math.ceil((LEAST_MEMORY + bytes) / WASM_PAGE_BYTES);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  return [kernelModule.over(memory), memory.buffer, LEAST_MEMORY];
}

/** Gives the fields their offsets, unless some world has defined the component. */
function layOutFields(core: Core, { columns }: Layout): void {
  if (columns.every(({ offset }) => offset !== undefined)) return;
  const [calls, buffer, address] = roomFor(core, 4 * FieldWord.WORDS * columns.length);
  const words = new Uint32Array(buffer, address);
  for (const field of columns) words[field.index * FieldWord.WORDS + FieldWord.KIND] = field.column?.code as number;
  calls.layOutFields(address, columns.length);
  for (const field of columns) field.offset = words[field.index * FieldWord.WORDS + FieldWord.OFFSET];
}

/** Undefined where the program has to be interpreted. */
function compile(core: Core, header: Uint32Array, instructions: Uint32Array): Body | undefined {
  // Engines refuse a function of more than 7.6 MB. Only thousands of `pow` in one body come near that.
  const MOST_MODULE_BYTES = 7e6;
  if (isFallback(core)) return undefined;
  const instructionsAt = aligned(header.byteLength);
  const codeAt = instructionsAt + instructions.byteLength;
  const write = (capacity: number): [length: number, bytes: ArrayBuffer] => {
    const [calls, buffer, address] = roomFor(core, codeAt + capacity);
    new Uint32Array(buffer, address).set(header);
    new Uint32Array(buffer, address + instructionsAt).set(instructions);
    const length = calls.compile(address, address + instructionsAt, address + codeAt, capacity);
    return [length, buffer.slice(address + codeAt, address + codeAt + capacity)];
  };
  const [length] = write(0);
  if (length > MOST_MODULE_BYTES) return undefined;
  const [, bytes] = write(length);
  const calls = kernelModule.callsFor(core);
  const imports = {
    [Import.NEXT]: calls.nextSlice,
    [Import.LOCATE]: calls.locateIds,
    [Import.NEAR]: calls.findNear,
    [Import.NEAREST]: calls.findNearest,
    [Import.MEMORY]: core.memory,
  };
  return instantiateOver(() => new WebAssembly.Module(bytes), { 0: imports })[0] as Body;
}

/** Copies as many ids as fit, from `start` on, to the core's batch. Returns how many. */
function stageIds({ batch }: Core, ids: ArrayLike<unknown>, start: number): number {
  const count = Math.min(ids.length - start, Limit.BATCH_IDS);
  for (let i = 0; i < count; i++) {
    const id = ids[start + i];
    batch[i] = isId(id) ? id : 0;
  }
  return count;
}

/** Stages a query, and returns its address. */
export const termsOf = (store: Store, filter: Filter): number =>
  stageTerms(store, filter).exchange.byteOffset + 4 * ExchangeWord.TERMS;

/** A program that is ready to run. */
export interface Routine {
  readonly header: Uint32Array;
  /** The uniforms are the first of these. */
  readonly inputs: Float64Array;
  /** Makes those of the ids that match the selection, and returns how many they are. */
  selectIds(filter: Filter, ids: ArrayLike<unknown>): number;
  /** Starts a run over the `count` selected entities, and returns its address. If it throws, nothing has been written. */
  begin(call: string, count: number): number;
  /** Makes the run go through the next of the ids that `selectIds` was given, in their order. */
  list(run: number, ids: ArrayLike<unknown>, start: number): void;
  readonly resume: Body;
  /** A sorted copy of the first `count` ids. It may overwrite the last run. */
  sorted(ids: Uint32Array, count: number): Uint32Array;
}

export function routineOf(recording: Recording, results: Results): Routine {
  const { store, layouts, grids } = recording;
  const { core, hooks } = store;
  const defaults = [...recording.defaults.values()];
  const calls = kernelModule.callsFor(core);
  /** WORKSPACE_BYTES that are free between calls of the core. */
  const workspace = calls.workspace();
  const storeAddress = core.storeAddress();
  const selection = core.selectionAddress();
  for (const layout of layouts) layOutFields(core, layout);
  const [header, tables, allInstructions, { copyBytes, parentsFirst, reach }] = programOf(
    recording,
    results,
    (words) => {
      core.u32.set(words, workspace >>> 2);
      calls.layOutProgram(workspace);
      words.set(core.u32.subarray(workspace >>> 2, (workspace >>> 2) + words.length));
    },
  );
  const inputs = new Float64Array(tables.buffer);
  const body = compile(core, header, allInstructions);
  /** Only the interpreter needs the instructions at each run. */
  const instructions = body ? undefined : allInstructions;
  const runBytes = header[instructions ? ProgramWord.END : ProgramWord.INSTRUCTIONS_AT];
  const fits = runBytes <= RunLimit.WORKSPACE_BYTES;
  // The parents-first order of the last call. C decides whether it still holds (src/kernel/order.h).
  let order = new Uint32Array(KeptOrderWord.WORDS);
  let orderCount = 0;
  let orderEpoch = 0;

  /** A kernel can be older than a component's number, its defaults and a grid's address. Returns the records' bytes. */
  const bind = (): number => {
    const first = wordOf(header, ProgramWord.COMPONENTS_AT) + 1;
    for (let i = 0; i < layouts.length; i++) tables[first + i] = store.numberOf(layouts[i]);
    for (let i = 0; i < defaults.length; i++) {
      const { input, place, field } = defaults[i];
      inputs[input] = store.recordOf(layouts[place - 1]).layout.initials[field.index];
    }
    let bytes = 0;
    for (let i = 0; i < grids.length; i++) {
      const at = wordOf(header, ProgramWord.SEARCHES_AT) + i * SearchWord.WORDS;
      tables[at + SearchWord.GRID] = grids[i].address;
      bytes += grids[i].count * tables[at + SearchWord.RECORD_BYTES];
    }
    return bytes;
  };

  /** Offers C the last order, at the start of the run's room, and keeps the one that it makes. */
  const beginInOrder = (run: number, count: number, room: number, bytes: number): void => {
    const { u32 } = core;
    const first = room >>> 2;
    if (count === orderCount && hooks.epoch === orderEpoch && order.byteLength <= bytes) u32.set(order, first);
    else u32[first + KeptOrderWord.LENGTH] = 0;
    calls.begin(run, storeAddress, selection, count, room);
    if (u32[first + KeptOrderWord.REUSED]) return;
    const length = u32[first + KeptOrderWord.LENGTH];
    if (length > order.length || length < order.length / 2) order = new Uint32Array(length + (length >>> 2));
    for (let i = 0, words = order; i < length; i++) words[i] = u32[first + i];
    orderCount = count;
    orderEpoch = hooks.epoch;
  };

  return {
    header,
    inputs,
    selectIds(filter, ids) {
      core.keepSelection(core.selectNone());
      for (let start = 0; start < ids.length; start += Limit.BATCH_IDS) {
        calls.includeIds(storeAddress, selection, core.batch.byteOffset, stageIds(core, ids, start));
      }
      return calls.narrowIds(storeAddress, selection, termsOf(store, filter));
    },
    begin(call, count) {
      const recordBytes = bind();
      const looks = count > 0 && (parentsFirst || copyBytes > 0);
      const searches = count > 0 && grids.length > 0;
      const readBytes = looks ? aligned(calls.scratchBytes(storeAddress, count, copyBytes, parentsFirst)) : 0;
      const scratchBytes = readBytes + (searches ? aligned(recordBytes + calls.nearBytes(storeAddress, count)) : 0);
      const needed = Math.max(scratchBytes + (fits ? 0 : runBytes), reach > core.u8.length ? reach : 0);
      const room =
        needed &&
        (body || scratchBytes > 0 ? core.borrowScratch(call, needed) : roomForInstructions(core, call, needed));
      const run = fits ? workspace : room + scratchBytes;
      core.u32.set(header, run >>> 2);
      core.u32.set(tables, (run + header[ProgramWord.INPUTS_AT]) >>> 2);
      if (instructions) core.u32.set(instructions, (run + header[ProgramWord.INSTRUCTIONS_AT]) >>> 2);
      if (looks && parentsFirst) beginInOrder(run, count, room, readBytes);
      else calls.begin(run, storeAddress, selection, count, room);
      if (searches) calls.beginNear(run, selection, count, room + readBytes);
      return run;
    },
    list: (run, ids, start) => calls.list(run, selection, core.batch.byteOffset, stageIds(core, ids, start)),
    resume: body ?? ((run): Slice => calls.interpret(run)),
    sorted(ids, count) {
      const address = 8 * count <= RunLimit.WORKSPACE_BYTES ? workspace : core.scratch(8 * count, false);
      if (address === 0) return ids.slice(0, count).sort();
      const { u32 } = core;
      for (let i = 0; i < count; i++) u32[(address >>> 2) + i] = ids[i];
      const first = core.sortIds(address, count) >>> 2;
      return u32.slice(first, first + count);
    },
  };
}
