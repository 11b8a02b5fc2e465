// A baseline is a copy of some entities' columns, which C compares the world with. src/watch/baseline.h has its layout.
import { Limit, Mark } from '../../wasm/abi.js';
import { WatchCalls } from '../../wasm/watch.js';
import { WATCH_BASE64 } from '../../wasm/watch-base64.js';
import { type Internals, OptionalModule } from '../core/internal.js';

const watchModule = new OptionalModule(WatchCalls, WATCH_BASE64);

const ID_BYTES = 4;

export class Baseline {
  private readonly calls: WatchCalls;
  /** By column, the bytes that come before it in a row. */
  private readonly offsets: number[] = [];
  /** Its external buffer. There is none before the first `renew`, or from a reset until the next `renew`. */
  address = 0;
  private stopListening: (() => void) | undefined;
  /** Holds it over a reset. The array is reused, so that a game that restores in every frame makes no garbage. */
  private kept = new Uint8Array(0);
  /** How many bytes of `kept` are waiting to go back. */
  private keptLength = 0;
  /** The world's counter when the entities were last chosen. */
  private matchChanges = 0;

  constructor(
    private readonly world: Internals,
    private readonly call: string,
    /** By column, the bytes of a cell. */
    private readonly cellBytes: readonly number[],
    /** A segment with at least this many entities is dense. */
    private readonly denseFrom: number,
  ) {
    this.calls = world.link(watchModule);
    let offset = ID_BYTES;
    for (const bytes of cellBytes) {
      this.offsets.push(offset);
      offset += bytes;
    }
  }

  /** Whether it needs `renew`, because entities may have come or gone. Most other members are of use only if not. */
  get outdated(): boolean {
    return this.address === 0 || this.matchChanges !== this.world.counters.matchChanges;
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
    if (this.keptLength > 0) this.bringBack();
    const old = this.address;
    const shape = world.takeScratch(this.call, 4 * cellBytes.length);
    world.memory.u32.set(cellBytes, shape >>> 2);
    const renewed = calls.renewBaseline(world.storeAddress, old, selection, shape, cellBytes.length, this.denseFrom);
    world.freeScratch(shape);
    if (renewed === 0) throw world.outOfMemory(this.call);
    this.own(renewed);
    this.matchChanges = world.counters.matchChanges;
    try {
      return old === 0 ? new Uint32Array(0) : this.takeMarkedIn(old, Mark.UNMATCHED);
    } finally {
      world.freeExternal(old);
    }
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
    this.free();
    this.kept = new Uint8Array(0);
    this.keptLength = 0;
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

  private own(address: number): void {
    this.address = address;
    this.stopListening ??= this.world.beforeReset(() => this.keepOverReset());
  }

  private free(): void {
    this.world.freeExternal(this.address);
    this.address = 0;
    this.stopListening?.();
    this.stopListening = undefined;
  }

  private keepOverReset(): void {
    const { address } = this;
    const length = this.calls.baselineBytes(address);
    if (this.kept.length < length || this.kept.length > 4 * length)
      this.kept = new Uint8Array(Math.ceil(1.25 * length));
    this.kept.set(this.world.memory.u8.subarray(address, address + length));
    this.keptLength = length;
    this.free();
  }

  private bringBack(): void {
    this.own(this.world.takeExternal(this.call, this.keptLength));
    this.world.memory.u8.set(this.kept.subarray(0, this.keptLength), this.address);
    this.keptLength = 0;
  }
}
