// A baseline is a copy of some entities' columns, which C compares the world with. src/watch/baseline.h has its layout,
// and baseline_set.h says how one owner has several.
import { Limit, Mark, ShapeComponent } from '../../wasm/abi.js';
import { WatchCalls } from '../../wasm/watch.js';
import { WATCH_BASE64 } from '../../wasm/watch-base64.js';
import { type ExternalBuffer, type Internals, OptionalModule } from '../core/internal.js';
import type { Layout } from '../schema/layout.js';

const watchModule = new OptionalModule(WatchCalls, WATCH_BASE64);

const ID_BYTES = 4;

/** The index of the baseline that has all the selected entities. */
export const ALL_SELECTED = 0;

/** What one baseline stores. */
export class BaselineShape {
  /** By column, the bytes of a cell. */
  readonly cellBytes: number[] = [];
  private rowBytes = ID_BYTES;

  /** Without a component, the baseline has all the selected entities. */
  constructor(readonly layout?: Layout) {}

  /** Returns the column's offset, which C knows it by. */
  addColumn(cellBytes: number): number {
    const offset = this.rowBytes;
    this.cellBytes.push(cellBytes);
    this.rowBytes += cellBytes;
    return offset;
  }
}

/** Any member may throw if the set has been evicted and finds no room to come back. */
export class BaselineSet {
  private readonly calls: WatchCalls;
  /** Empty before the first `renew`. */
  private readonly buffer: ExternalBuffer;
  /** A BaselineSetShape, and for each shape the index of its first word, which is the component's number. */
  private readonly shapeWords: Uint32Array;
  private readonly shapeStarts: number[] = [];
  /** The world's counter when the entities were last chosen. */
  private matchChanges: number | undefined;

  /** A segment with at least `denseFrom` entities is dense. */
  constructor(
    private readonly world: Internals,
    private readonly call: string,
    private readonly shapes: readonly BaselineShape[],
    denseFrom: number,
  ) {
    this.calls = world.link(watchModule);
    this.buffer = world.createBuffer('kept');
    const words = [shapes.length];
    for (const { cellBytes } of shapes) {
      this.shapeStarts.push(words.length);
      words.push(ShapeComponent.EVERY_ENTITY, denseFrom, cellBytes.length);
      for (const bytes of cellBytes) words.push(bytes);
    }
    this.shapeWords = Uint32Array.from(words);
  }

  /** Whether it needs `renew`, because entities may have come or gone. Most other members are of use only if not. */
  get outdated(): boolean {
    return this.matchChanges !== this.world.counters.matchChanges;
  }

  get entityCount(): number {
    return this.calls.entityCount(this.addressOf(ALL_SELECTED));
  }

  /** The address of one baseline. It is good until another external buffer is used. */
  addressOf(index: number): number {
    return this.calls.baselineAt(this.buffer.use(this.call), index);
  }

  /**
   * Makes the selected entities the set's, and marks the new ones of each baseline as unmatched. Returns by baseline, in
   * id order, those that are no longer selected or have lost the component, or undefined if there are none. If there is
   * no memory for the new set, it throws and has changed nothing.
   */
  renew(selection: number): (Uint32Array | undefined)[] {
    const { world, calls, call, buffer } = this;
    const old = buffer.use(call);
    const shape = this.stageShape();
    const removed: (Uint32Array | undefined)[] = [];
    try {
      buffer.replace(call, calls.baselineSetBytes(world.storeAddress, selection, shape), (renewed) => {
        calls.initBaselineSet(renewed, old, world.storeAddress, selection, shape);
        for (let i = 0; old !== 0 && i < this.shapes.length; i++) {
          removed.push(this.takeMarkedIn(calls.baselineAt(old, i), Mark.UNMATCHED));
        }
      });
    } finally {
      world.freeScratch(shape);
    }
    this.matchChanges = world.counters.matchChanges;
    return removed;
  }

  /** As compare_column in src/watch/compare.h, on the baseline of all the selected. */
  compare(offset: number, component: number, field: number, targetsMayHaveDied: boolean): boolean {
    const baseline = this.addressOf(ALL_SELECTED);
    return this.calls.compareColumn(baseline, offset, this.world.storeAddress, component, field, targetsMayHaveDied);
  }

  /** Takes a mark off the entities that have it, and returns their ids in id order. It works when memory is full. */
  takeMarked(mark: Mark): Uint32Array {
    return this.takeMarkedIn(this.addressOf(ALL_SELECTED), mark) ?? new Uint32Array(0);
  }

  clearMarks(): void {
    this.calls.clearMarks(this.buffer.use(this.call));
  }

  /** Forgets the entities, and gives back the memory. */
  clear(): void {
    this.buffer.free();
    this.matchChanges = undefined;
  }

  /** The address of the shape in scratch, for the caller to free. */
  private stageShape(): number {
    const { world, shapeWords } = this;
    for (const [i, { layout }] of this.shapes.entries()) {
      if (layout) shapeWords[this.shapeStarts[i]] = world.numberOf(layout);
    }
    const address = world.takeScratch(this.call, shapeWords.byteLength);
    world.memory.u32.set(shapeWords, address >>> 2);
    return address;
  }

  private takeMarkedIn(address: number, mark: Mark): Uint32Array | undefined {
    const { world, calls } = this;
    const marked = calls.countMarked(address, mark);
    if (marked === 0) return undefined;
    const ids = new Uint32Array(marked);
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
