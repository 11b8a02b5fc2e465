// A baseline is a copy of some entities' columns, which C compares the world with. src/watch/baseline.h has its layout.
import { Mark } from '../../wasm/abi.js';
import { WatchCalls } from '../../wasm/watch.js';
import { WATCH_BASE64 } from '../../wasm/watch-base64.js';
import type { Store } from '../core/store/store.js';
import { OptionalModule } from '../core/wasm/optional.js';

const watchModule = new OptionalModule(WatchCalls, WATCH_BASE64);

const ID_BYTES = 4;

export class Baseline {
  /** Where it is in wasm memory. It is 0 before its first members, and while it is keptOverReset. */
  address = 0;
  /** By column, the bytes before it in a row. The last is the bytes of a whole row. */
  readonly offsets = [ID_BYTES];
  readonly core = this.store.core;
  private readonly calls = watchModule.callsFor(this.core);
  /** Its size. After that in its loan comes room to sort a list of all its ids. */
  private bytes = 0;
  /** It is kept, so that a game that restores in every frame makes no garbage. */
  private keptOverReset = new Uint8Array(0);
  /** The store's, when the members were last chosen. */
  private revision = '';

  constructor(
    readonly store: Store,
    private readonly call: string,
    /** By column, the bytes of a cell. */
    private readonly widths: readonly number[],
    /** The fewest members of a wide segment. `compare` needs them all wide. */
    private readonly leastDense = 0,
  ) {
    for (const [i, width] of widths.entries()) this.offsets.push(this.offsets[i] + width);
  }

  /** Whether the members may have changed since `renew`. */
  get outdated(): boolean {
    return this.revision !== this.store.revision;
  }

  private readonly keepOverReset = (): void => {
    const { address, bytes } = this;
    if (this.keptOverReset.length < bytes || this.keptOverReset.length > 4 * bytes)
      this.keptOverReset = new Uint8Array(bytes + (bytes >>> 2));
    this.keptOverReset.set(this.core.u8.subarray(address, address + bytes));
    this.moveTo(0);
  };

  private moveTo(address: number): void {
    this.core.giveBack(this.address);
    this.address = address;
    this.revision = '';
    this.store.parkers[address === 0 ? 'delete' : 'add'](this.keepOverReset);
  }

  private borrow(bytes: number): number {
    return this.core.borrow(this.call, bytes + 2 * ID_BYTES * Math.ceil(bytes / (this.offsets.at(-1) as number)));
  }

  /**
   * Makes the core's selection the members, marks the new ones, and returns the ids of those who have left.
   * If it throws, nothing has changed.
   */
  renew(): Uint32Array {
    const { core, calls, offsets } = this;
    if (this.address === 0 && this.bytes > 0) {
      this.moveTo(this.borrow(this.bytes));
      core.u8.set(this.keptOverReset.subarray(0, this.bytes), this.address);
    }
    const old = this.address;
    const layOut = (address: number): number =>
      calls.layOutBaseline(address, core.selectionAddress(), this.leastDense, offsets.at(-1) as number);
    const bytes = layOut(0);
    const baseline = this.borrow(bytes);
    layOut(baseline);
    calls.matchBaselines(baseline, old, core.storeAddress());
    for (const [i, width] of old === 0 ? [] : this.widths.entries())
      calls.carryColumn(baseline, old, offsets[i], width);
    const removed = this.list(Mark.UNMATCHED, old !== 0);
    this.moveTo(baseline);
    this.bytes = bytes;
    this.revision = this.store.revision;
    return removed;
  }

  /** As compare_column in src/watch/compare.h. */
  compare(column: number, component: number, field: number, deaths: boolean): boolean {
    return this.calls.compareColumn(
      this.address,
      this.offsets[column],
      this.core.storeAddress(),
      component,
      field,
      deaths,
    );
  }

  /** The ids that have a mark, in id order. It takes the mark off them. There are none unless `any`. */
  list(mark: Mark, any: boolean): Uint32Array {
    const { core } = this;
    const room = this.address + this.bytes;
    const count = any ? this.calls.listMarked(this.address, mark, room) : 0;
    const first = core.sortIds(room, count) >>> 2;
    return core.u32.slice(first, first + count);
  }

  /** Forgets the members, and gives back the memory. */
  clear(): void {
    this.moveTo(0);
    this.keptOverReset = new Uint8Array(0);
    this.bytes = 0;
  }
}
