import { Geometry, Limit } from '../../wasm/abi.js';
import type { Filter } from '../schema/terms.js';
import { select, stageTerms } from '../store/select.js';
import type { Store } from '../store/store.js';

/** Loops that have ended, for any world's next one. There are as many as loops have nested. */
const idle: Loop[] = [];

/**
 * What a loop in storage order remembers from its start: the pages and rows that matched. The copy is in
 * JS, so that a loop can run in a full world and leaves nothing in a snapshot.
 */
export class Loop {
  /** The store's, when the loop began. */
  version = 0;
  epoch = 0;
  lastId = 0;
  /** The page that `next` reached. */
  page = 0;
  /** Its rows, in the first `rowCount` places. */
  readonly rows = new Uint16Array(Geometry.PAGE_ROWS);
  rowCount = 0;

  #records = new Int32Array(Limit.BATCH_WORDS);
  #length = 0;
  #at = 0;
  readonly #rowsByLength: (Uint16Array | undefined)[] = new Array(Geometry.PAGE_ROWS + 1);

  static begin(store: Store, filter: Filter): Loop {
    const loop = idle.pop() ?? new Loop();
    loop.version = store.version;
    loop.epoch = store.hooks.epoch;
    loop.lastId = store.lastId;
    loop.#length = 0;
    loop.#at = 0;
    if (select(store, filter) > 0) loop.#copySelection(store);
    return loop;
  }

  #copySelection({ core }: Store): void {
    const { wasm, batch } = core;
    for (let taken = wasm.takePages(); taken > 0; taken = wasm.takePages()) {
      const length = this.#length;
      if (length + taken > this.#records.length) {
        const grown = new Int32Array(2 * this.#records.length);
        grown.set(this.#records);
        this.#records = grown;
      }
      const records = this.#records;
      for (let i = 0; i < taken; i++) records[length + i] = batch[i];
      this.#length += taken;
    }
  }

  /** Moves to the next page that has rows. With a filter, rows that have stopped matching it are left out. */
  next(store: Store, filter?: Filter): boolean {
    const { wasm, batch, rows } = store.core;
    const records = this.#records;
    while (this.#at < this.#length && this.epoch === store.hooks.epoch) {
      const at = this.#at;
      this.#at += Geometry.PAGE_RECORD_WORDS;
      this.page = records[at];
      for (let i = 0; i < Geometry.MASK_WORDS; i++) batch[i] = records[at + 1 + i];
      if (filter && this.version !== store.version) {
        stageTerms(store, filter);
        wasm.narrow(this.page, this.lastId);
      }
      this.rowCount = wasm.listRows();
      if (this.rowCount === 0) continue;
      this.rows.set(rows);
      return true;
    }
    return false;
  }

  /** `rows`, cut to `rowCount`. */
  exactRows(): Uint16Array {
    this.#rowsByLength[this.rowCount] ??= this.rows.subarray(0, this.rowCount);
    return this.#rowsByLength[this.rowCount] as Uint16Array;
  }

  end(): void {
    idle.push(this);
  }
}
