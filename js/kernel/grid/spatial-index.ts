// One grid's index in C: keeping it up to date, knowing when it is stale, and searching it.
import { PairLimit, PairListWord, ValueType, WithinBatchWord } from '../../../wasm/abi.js';
import type { KernelCalls } from '../../../wasm/kernel.js';
import { failure, invalid } from '../../base/errors.js';
import type { ExternalBuffer, Internals } from '../../core/internal.js';
import type { Filter } from '../../schema/terms.js';
import type { Recording, SearchedGrid } from '../body/recording.js';
import type { Value } from '../graph/value.js';
import { IdList } from '../run/id-list.js';
import { Runner } from '../run/runner.js';
import { tupleEffects } from '../run/tuple-writer.js';
import type { UniformList } from '../uniforms/uniforms.js';
import type { Question } from './question.js';

/** What a grid's body gives. */
export interface Sphere {
  /** x and y, and perhaps z and the radius, as GridInput in src/kernel/grid/build.h asks for them. */
  readonly tuple: readonly Value[];
  readonly dimensions: number;
}

/** With room to spare, so that a crowd which changes a little keeps its buffer. */
const capacityFor = (count: number): number => count + (count >>> 2) + 64;

export class SpatialIndex implements SearchedGrid {
  readonly world: Internals;
  readonly filter: Filter;
  readonly dimensions: number;
  readonly label: string;
  readonly buffer: ExternalBuffer;
  readonly calls: KernelCalls;
  /** How many times it has been updated. */
  updates = 0;
  readonly #cell: number;
  readonly #runner: Runner;
  /** It has only what a plain body captures. */
  readonly #uniforms: UniformList;
  /** Where the buffer was at its last use, or 0 before the first update, and how many members it has room for. */
  #address = 0;
  #capacity = 0;
  /** The reset count at the last update. A reset frees the buffer. */
  #resets = 0;
  /** The count of structural changes when the index last knew which of its members match. */
  #structureChanges = 0;
  /** How many pairs the last search for them found. */
  #pairCount = 0;
  #isDisposed = false;

  constructor(recording: Recording, uniforms: UniformList, { tuple, dimensions }: Sphere, cell: number, label: string) {
    this.world = recording.world;
    this.filter = recording.filter;
    this.dimensions = dimensions;
    this.label = label;
    this.buffer = this.world.createBuffer('freed');
    this.#cell = cell;
    this.#uniforms = uniforms;
    this.#runner = new Runner(recording, tupleEffects(tuple, ValueType.F32), 'update');
    this.calls = this.#runner.calls;
  }

  /** Good after `open`, until another buffer is used. */
  get address(): number {
    return this.#address;
  }

  /** Whether members may have stopped matching, and not been marked. */
  get mayHaveStale(): boolean {
    return this.#structureChanges !== this.world.counters.structureChanges;
  }

  get #hasContents(): boolean {
    return this.#address !== 0 && this.#resets === this.world.counters.resets;
  }

  /** The world may have evicted the buffer since its last use, and it then comes back at another address. */
  #findBuffer(call: string, alongside?: readonly ExternalBuffer[]): void {
    const address = this.buffer.use(call, alongside);
    if (address !== this.#address) this.calls.relocateGrid(address, this.#capacity);
    this.#address = address;
  }

  checkOpen(call: string): void {
    if (this.#isDisposed) throw invalid(`${call}: ${this.label} has been disposed; make a new one with grid()`);
  }

  /** It must not have been disposed. If it throws, the index is as it was. */
  update(): void {
    try {
      this.#uniforms.read(undefined, this.#runner.inputs);
      // A getter that the body captures may have disposed of the grid.
      this.checkOpen('update');
      this.#build();
    } finally {
      this.#uniforms.release();
    }
  }

  #build(): void {
    const { world } = this;
    const runner = this.#runner;
    const run = runner.start();
    try {
      const count = runner.entityCount(run);
      const spheres = this.calls.collectSpheres(world.storeAddress, run);
      if (spheres === 0) throw world.outOfMemory('update');
      runner.runAllJobs(run);
      this.#reserve(count);
      this.calls.buildGrid(this.#address, world.storeAddress, spheres, world.crew?.helperCount ?? 0);
      this.updates++;
      this.#structureChanges = world.counters.structureChanges;
    } finally {
      runner.end();
    }
  }

  /** Replaces the buffer with an empty one, unless it is about the right size for this many members. */
  #reserve(count: number): void {
    const capacity = capacityFor(count);
    if (this.#hasContents && count <= this.#capacity && this.#capacity <= 4 * capacity) {
      this.#findBuffer('update');
      return;
    }
    this.#address = this.buffer.replace('update', this.calls.gridBytes(capacity));
    this.#capacity = capacity;
    this.#resets = this.world.counters.resets;
    this.calls.initGrid(this.#address, capacity, this.#cell);
  }

  #checkReady(call: string): void {
    this.checkOpen(call);
    if (!this.#hasContents) {
      const since = this.#address === 0 ? 'yet' : 'since the world was last reset, by a restore, a load or a clear';
      throw failure('GRID_STALE', `${call}: ${this.label} has not been updated ${since}; call its update() first`);
    }
  }

  /** Throws unless it can be searched. If members may be stale, returns the address of its query's terms, or else 0. */
  open(call: string, alongside?: readonly ExternalBuffer[]): number {
    this.#checkReady(call);
    this.#findBuffer(call, alongside);
    return this.mayHaveStale ? this.world.stageTerms(this.filter) : 0;
  }

  /**
   * For a member that was found when the count of structural changes was `changes`, before some code of the caller's ran.
   * Throws if the grid cannot be searched now.
   */
  stillHas(call: string, id: number, changes: number): boolean {
    this.#checkReady(call);
    return changes === this.world.counters.structureChanges || this.world.matches(this.filter, id);
  }

  prepare(call: string, alongside?: readonly ExternalBuffer[]): number {
    const { world } = this;
    const terms = this.open(call, alongside);
    if (terms !== 0 && !this.calls.removeStaleMembers(this.#address, world.storeAddress, terms)) {
      throw world.outOfMemory(call);
    }
    this.#structureChanges = world.counters.structureChanges;
    return this.#address;
  }

  /** The members within reach of the box between the question's points. */
  within(question: Question): Uint32Array {
    const { world } = this;
    const terms = this.open(question.call);
    let gathered: IdList | undefined;
    let next = 0;
    do {
      const staged = question.stage(world);
      try {
        const batch = this.calls.findWithin(world.storeAddress, this.#address, terms, staged, next);
        if (batch === 0) throw world.outOfMemory(question.call);
        const { u32 } = world.memory;
        const ids = u32[(batch >>> 2) + WithinBatchWord.IDS];
        const count = u32[(batch >>> 2) + WithinBatchWord.COUNT];
        next = u32[(batch >>> 2) + WithinBatchWord.NEXT_MEMBER];
        if (next === 0 && !gathered) return world.memory.copyWords(ids, count);
        gathered ??= new IdList();
        gathered.append(u32, ids, count);
      } finally {
        world.freeScratch(staged);
      }
    } while (next !== 0);
    return gathered.sorted(world, this.calls);
  }

  /** Only for when no member may be stale. */
  nearest(question: Question): number | null {
    const { world } = this;
    this.open(question.call);
    const staged = question.stage(world);
    const id = this.calls.findNearest(world.storeAddress, this.#address, staged);
    world.freeScratch(staged);
    return id || null;
  }

  pairs(call: string, reach: number, other?: SpatialIndex): Uint32Array {
    const { world } = this;
    const first = this.prepare(call);
    const second = other?.prepare(call, [this.buffer]) ?? 0;
    const list = this.calls.findPairs(
      world.storeAddress,
      first,
      second,
      reach,
      this.#pairCount,
      world.crew?.helperCount ?? 0,
    );
    if (list === 0) throw world.outOfMemory(call);
    try {
      const { u32 } = world.memory;
      const count = u32[(list >>> 2) + PairListWord.COUNT];
      if (count > PairLimit.MOST_PAIRS) {
        throw failure(
          'OUT_OF_MEMORY',
          `${call}: there are more than 2^24 pairs; use a shorter reach, or near() in a kernel`,
        );
      }
      this.#pairCount = count;
      return world.memory.copyWords(u32[(list >>> 2) + PairListWord.PAIRS], 2 * count);
    } finally {
      world.freeScratch(list);
    }
  }

  dispose(): void {
    this.buffer.free();
    this.#isDisposed = true;
  }
}
