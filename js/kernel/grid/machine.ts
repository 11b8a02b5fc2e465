// One grid's index in C: keeping it up to date, knowing when it is stale, and searching it.
import { PairLimit, PairWord, QuestionWord } from '../../../wasm/abi.js';
import { expected, failure, invalid } from '../../base/errors.js';
import type { Recording, Searched } from '../body/recording.js';
import type { Value } from '../graph/value.js';
import { kernelModule, routineOf, termsOf } from '../run/machine.js';
import type { Prepare } from '../system.js';

/** The four numbers that grid_insert asks for, and how many of them the position was given. */
export type Sphere = [tuple: Value[], dimensions: number];

export interface SpatialIndex extends Searched {
  address: number;
  count: number;
  checkOpen(call: string): void;
  /** It must not have been disposed. If it throws, the index is as it was. */
  update(): void;
  /** These two take a box by its corners' numbers, or one point twice. */
  within(call: string, low: number[], high: number[], reach: unknown): Uint32Array;
  /** 0 for none. */
  nearest(call: string, low: number[], high: number[], reach: unknown): number;
  pairs(call: string, reach: unknown, other?: SpatialIndex): Uint32Array;
  dispose(): void;
}

/** The room for a pair, and for sorting it. */
const PAIR_BYTES = 2 * 4 * PairWord.WORDS;

function readReach(call: string, reach: unknown): number {
  if (typeof reach !== 'number') throw expected(call, 'a number for the reach', reach);
  // The least negative numbers would round to -0, which is a reach.
  return reach >= 0 ? reach : -1;
}

export function spatialIndex(
  cell: number,
  recording: Recording,
  [tuple, dimensions]: Sphere,
  prepare: Prepare,
): SpatialIndex {
  const { store, filter } = recording;
  const { core, hooks } = store;
  const calls = kernelModule.callsFor(core);
  const workspace = calls.workspace();
  const storeAddress = core.storeAddress();
  const selection = core.selectionAddress();
  const routine = routineOf(recording, { tuple, bytesEach: 4 });
  let capacity = 0;
  /** The store's at the last update. In any other, the allocation is gone. */
  let epoch = -1;
  /** The core's, when the index last knew which of its members match. */
  let version = 0;
  let disposed = false;

  /** The address of its allocation, or 0. */
  const held = (): number => (epoch === hooks.epoch ? index.address : 0);

  /** Throws unless it can be searched. If members may have stopped matching its query, stages that and returns it. */
  const open = (call: string): number => {
    index.checkOpen(call);
    if (held() !== 0) return version === core.version ? 0 : termsOf(store, filter);
    const since = index.address === 0 ? '' : ' since a reset';
    throw failure('GRID_STALE', `${call}: the grid has not been updated${since}; call update() first`);
  };

  /** Writes a Question to the workspace, and returns the terms for it. */
  const ask = (call: string, low: number[], high: number[], reach: unknown): number => {
    const terms = open(call);
    const { f32 } = core;
    const at = workspace >>> 2;
    f32.set(low, at + QuestionWord.LOW);
    f32.set(high, at + QuestionWord.HIGH);
    f32[at + QuestionWord.REACH] = readReach(call, reach);
    return terms;
  };

  const index: SpatialIndex = {
    store,
    filter,
    dimensions,
    address: 0,
    count: 0,
    checkOpen(call) {
      if (disposed) throw invalid(`${call}: the grid has been disposed; make a new one`);
    },
    update() {
      const old = held();
      const count = prepare(routine);
      const roomy = count + (count >>> 2) + 64;
      const fits = old !== 0 && count <= capacity && capacity <= 4 * roomy;
      let address = old;
      if (!fits) {
        address = core.borrow('update', calls.gridBytes(roomy));
        calls.initGrid(address, roomy, cell);
      }
      try {
        const run = routine.begin('update', count);
        calls.insertIntoGrid(address, run, selection, count);
        routine.resume(run);
      } catch (error) {
        if (!fits) core.giveBack(address);
        throw error;
      }
      calls.buildGrid(address, storeAddress, count);
      if (!fits) {
        core.giveBack(old);
        capacity = roomy;
      }
      index.address = address;
      index.count = count;
      epoch = hooks.epoch;
      version = core.version;
    },
    prepare(call) {
      const terms = open(call);
      if (terms) calls.removeStaleMembers(index.address, storeAddress, terms);
      version = core.version;
    },
    within(call, low, high, reach) {
      const { u32 } = core;
      const first = calls.within(index.address, storeAddress, ask(call, low, high, reach), workspace) >>> 2;
      return u32.slice(first, first + u32[(workspace >>> 2) + QuestionWord.COUNT]);
    },
    nearest: (call, low, high, reach) =>
      calls.nearest(index.address, storeAddress, ask(call, low, high, reach), workspace),
    pairs(call, given, other) {
      index.prepare(call);
      other?.prepare(call);
      const reach = readReach(call, given);
      const second = other?.address ?? 0;
      // The memory that is already there nearly always has room. If not, the first search has at least counted them.
      let room = core.borrowScratch(call, PairLimit.SPARE_PAIRS * PAIR_BYTES);
      const most = Math.floor((Math.min(core.u8.length, core.maxBytes) - room) / PAIR_BYTES) - PairLimit.SPARE_PAIRS;
      const count = calls.findPairs(index.address, second, reach, room, most);
      if (count > PairLimit.MOST_PAIRS) {
        throw failure('OUT_OF_MEMORY', `${call}: more than 2^24 pairs; use a shorter reach, or near()`);
      }
      if (count > most) {
        room = core.borrowScratch(call, (count + PairLimit.SPARE_PAIRS) * PAIR_BYTES);
        calls.findPairs(index.address, second, reach, room, count);
      }
      const first = calls.sortPairs(room, count) >>> 2;
      return core.u32.slice(first, first + count * PairWord.WORDS);
    },
    dispose() {
      if (!disposed) core.giveBack(held());
      disposed = true;
    },
  };
  return index;
}
