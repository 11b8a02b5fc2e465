// The calls to C that grids need. Each takes a grid by its address.
import { PairLimit, PairWord, QuestionWord, Status } from '../../../wasm/abi.js';
import { failure } from '../../core/errors.js';
import type { Filter } from '../../core/schema/terms.js';
import { Machine } from '../run/machine.js';

/** A box by its corners' numbers, or one point twice. */
export type Box = readonly [low: readonly number[], high: readonly number[]];

/** The room for a pair, and for sorting it. */
const PAIR_BYTES = 2 * 4 * PairWord.WORDS;

export class GridMachine extends Machine {
  /** An empty grid, which lasts until it is freed or the world is reset. */
  allocate(capacity: number, cell: number): number {
    const { core, calls } = this;
    const bytes = calls.gridBytes(capacity);
    const grid = bytes <= core.maxBytes ? core.lend(bytes) : 0;
    if (grid === 0) throw core.exhausted('update', Status.OUT_OF_MEMORY);
    calls.initGrid(grid, capacity, cell);
    return grid;
  }

  /** Accepts 0. */
  free(grid: number): void {
    this.core.giveBack(grid);
  }

  /** Makes a run that has begun write its tuples to the grid. */
  enrol(grid: number, run: number, count: number): void {
    this.calls.enrol(grid, run, this.selectionAddress, count);
  }

  build(grid: number, count: number): void {
    this.calls.buildGrid(grid, this.storeAddress, count);
  }

  sift(grid: number, filter: Filter): void {
    this.calls.siftGrid(grid, this.storeAddress, this.termsOf(filter));
  }

  /** Writes a Question to the workspace. Returns the terms for it, given a filter that members have to be checked by. */
  private ask([low, high]: Box, reach: number, filter: Filter | undefined): number {
    const { f32 } = this.core;
    const at = this.workspace >>> 2;
    f32.set(low, at + QuestionWord.LOW);
    f32.set(high, at + QuestionWord.HIGH);
    f32[at + QuestionWord.REACH] = reach;
    return filter ? this.termsOf(filter) : 0;
  }

  within(grid: number, box: Box, reach: number, filter: Filter | undefined): Uint32Array {
    const { u32 } = this.core;
    const first = this.calls.within(grid, this.storeAddress, this.ask(box, reach, filter), this.workspace) >>> 2;
    return u32.slice(first, first + u32[(this.workspace >>> 2) + QuestionWord.COUNT]);
  }

  /** 0 for none. */
  nearest(grid: number, box: Box, reach: number, filter: Filter | undefined): number {
    return this.calls.nearest(grid, this.storeAddress, this.ask(box, reach, filter), this.workspace);
  }

  /** `second` may be 0. */
  pairs(call: string, first: number, second: number, reach: number): Uint32Array {
    const { core, calls } = this;
    // The memory that is already there nearly always has room. If not, the first search has at least counted them.
    let room = this.scratch(call, PairLimit.SPARE_PAIRS * PAIR_BYTES);
    const capacity = Math.floor((Math.min(core.u8.length, core.maxBytes) - room) / PAIR_BYTES) - PairLimit.SPARE_PAIRS;
    const count = calls.findPairs(first, second, reach, room, capacity);
    if (count > PairLimit.MOST_PAIRS) {
      throw failure(
        'OUT_OF_MEMORY',
        `${call}: there are more than 2^24 pairs; use a shorter reach, or near() in a kernel`,
      );
    }
    if (count > capacity) {
      room = this.scratch(call, (count + PairLimit.SPARE_PAIRS) * PAIR_BYTES);
      calls.findPairs(first, second, reach, room, count);
    }
    const sorted = calls.sortPairs(room, count) >>> 2;
    return core.u32.slice(sorted, sorted + count * PairWord.WORDS);
  }
}
