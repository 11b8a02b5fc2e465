// A baseline is a copy of some entities' columns, which C compares the world with. src/watch/baseline.h has its layout.
import { Limit, Mark } from '../../wasm/abi.js';
import { WatchCalls } from '../../wasm/watch.js';
import { WATCH_BASE64 } from '../../wasm/watch-base64.js';
import { type ExternalBuffer, type Internals, OptionalModule } from '../core/internal.js';

const watchModule = new OptionalModule(WatchCalls, WATCH_BASE64);

const ID_BYTES = 4;

export class Baseline {
  private readonly calls: WatchCalls;
  /** By column, the bytes that come before it in a row. */
  private readonly offsets: number[] = [];
  /** Empty before the first `renew`. */
  private readonly buffer: ExternalBuffer;
  /** The world's counter when the entities were last chosen. */
  private matchChanges: number | undefined;

  constructor(
    private readonly world: Internals,
    private readonly call: string,
    /** By column, the bytes of a cell. */
    private readonly cellBytes: readonly number[],
    /** A segment with at least this many entities is dense. */
    private readonly denseFrom: number,
  ) {
    this.calls = world.link(watchModule);
    this.buffer = world.createBuffer('kept');
    let offset = ID_BYTES;
    for (const bytes of cellBytes) {
      this.offsets.push(offset);
      offset += bytes;
    }
  }

  /** Whether it needs `renew`, because entities may have come or gone. Most other members are of use only if not. */
  get outdated(): boolean {
    return this.matchChanges !== this.world.counters.matchChanges;
  }

  /** Good until another external buffer is used. It throws if the baseline was evicted and finds no room. */
  get address(): number {
    return this.buffer.use(this.call);
  }

  get entityCount(): number {
    return this.calls.entityCount(this.address);
  }

  /** What C knows a column by. */
  offsetOf(column: number): number {
    return this.offsets[column];
  }

  /**
   * Makes the selected entities the baseline's, and marks the new ones as unmatched. Returns the ids of those that it no
   * longer has, in id order. If there is no memory for the new baseline, it throws and has changed nothing.
   */
  renew(selection: number): Uint32Array {
    const { world, calls, cellBytes } = this;
    const old = this.address;
    const shape = world.takeScratch(this.call, 4 * cellBytes.length);
    let removed: Uint32Array = new Uint32Array(0);
    try {
      world.memory.u32.set(cellBytes, shape >>> 2);
      const bytes = calls.baselineBytes(selection, shape, cellBytes.length, this.denseFrom);
      this.buffer.replace(this.call, bytes, (renewed) => {
        calls.renewBaseline(renewed, world.storeAddress, old, selection, shape, cellBytes.length, this.denseFrom);
        if (old !== 0) removed = this.takeMarkedIn(old, Mark.UNMATCHED);
      });
    } finally {
      world.freeScratch(shape);
    }
    this.matchChanges = world.counters.matchChanges;
    return removed;
  }

  /** As compare_column in src/watch/compare.h. */
  compare(column: number, component: number, field: number, targetsMayHaveDied: boolean): boolean {
    const { address, offsets, world } = this;
    return this.calls.compareColumn(address, offsets[column], world.storeAddress, component, field, targetsMayHaveDied);
  }

  /** Takes a mark off the entities that have it, and returns their ids in id order. It works when memory is full. */
  takeMarked(mark: Mark): Uint32Array {
    return this.takeMarkedIn(this.address, mark);
  }

  /** Forgets the entities, and gives back the memory. */
  clear(): void {
    this.buffer.free();
    this.matchChanges = undefined;
  }

  private takeMarkedIn(address: number, mark: Mark): Uint32Array {
    const { world, calls } = this;
    const ids = new Uint32Array(calls.countMarked(address, mark));
    if (ids.length === 0) return ids;
    const sorted = calls.takeMarkedSorted(world.storeAddress, address, mark, ids.length);
    if (sorted !== 0) {
      ids.set(world.memory.viewWords(sorted, ids.length));
      world.freeScratch(sorted);
      return ids;
    }
    // The engine's own sort is slower, but a batch at a time fits in the reserve of scratch.
    const batch = world.takeScratch(this.call, ID_BYTES * Limit.BATCH_IDS);
    for (let at = 0; at < ids.length; at += Limit.BATCH_IDS) {
      const count = calls.takeMarked(address, mark, batch, Limit.BATCH_IDS);
      ids.set(world.memory.viewWords(batch, count), at);
    }
    world.freeScratch(batch);
    return ids.sort();
  }
}
