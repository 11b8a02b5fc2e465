import { ExchangeWord, Geometry, PageRowsWord } from '../../../wasm/abi.js';
import type { Filter } from '../schema/terms.js';
import type { ComponentRecord } from './record.js';
import { select, stageTerms } from './select.js';
import type { Store } from './store.js';

/** Loops that have ended, for any world's next one. There are as many as loops have nested. */
const idle: Loop[] = [];

/**
 * A loop in storage order, a page at a time. It owns a copy of the selection that it began with. The copy is in
 * JavaScript, so that a loop can run in a full world and leaves nothing in a snapshot.
 */
export class Loop {
  /** The core's, when the loop began. While they are equal, every row that it listed still matches. */
  version = 0;
  /** The page that `next` reached. */
  page = 0;
  /** Its rows, in the first `rowCount` places. */
  readonly rows = new Uint16Array(Geometry.PAGE_ROWS);
  rowCount = 0;
  /** Room for the arguments of the loop's callback. */
  arguments: unknown[] = [];

  #lastId = 0;
  #selection = new Int32Array(0);
  #length = 0;
  #at = 0;
  readonly #rowsByLength: (Uint16Array | undefined)[] = new Array(Geometry.PAGE_ROWS + 1);

  static begin(store: Store, filter: Filter): Loop {
    const { core } = store;
    const loop = idle.pop() ?? new Loop();
    select(store, filter);
    const first = core.selectedPages() >>> 2;
    const length = core.exchange[ExchangeWord.EXTRA] * PageRowsWord.WORDS;
    if (length > loop.#selection.length) loop.#selection = new Int32Array(2 * length);
    const selection = loop.#selection;
    const { u32 } = core;
    for (let i = 0; i < length; i++) selection[i] = u32[first + i];
    loop.version = core.version;
    loop.#lastId = store.lastId;
    loop.#length = length;
    loop.#at = 0;
    return loop;
  }

  get isEmpty(): boolean {
    return this.#length === 0;
  }

  /** Moves to the next page that has rows. With a filter, rows that have stopped matching it are left out. */
  next(store: Store, filter?: Filter): boolean {
    const { core } = store;
    const { exchange } = core;
    const selection = this.#selection;
    while (this.#at < this.#length && this.version >= store.hooks.epoch) {
      const at = this.#at;
      this.#at += PageRowsWord.WORDS;
      for (let i = 0; i < PageRowsWord.WORDS; i++) exchange[ExchangeWord.PAGE + i] = selection[at + i];
      if (filter && this.version !== core.version) {
        stageTerms(store, filter);
        core.narrow(this.#lastId);
      }
      this.page = selection[at + PageRowsWord.PAGE];
      this.rowCount = core.listRows();
      if (this.rowCount === 0) continue;
      this.rows.set(core.rows);
      return true;
    }
    return false;
  }

  /** The id in a row of this page if it still matches, or else 0. */
  visit(store: Store, filter: Filter, row: number): number {
    if (this.version < store.hooks.epoch) return 0;
    stageTerms(store, filter);
    return store.core.visit(this.page, row, this.#lastId);
  }

  /** The address of the page's ids. Like the next two, it needs a row that still matches. */
  idsAddress({ core }: Store): number {
    return core.pageIds(this.page);
  }

  columnsAddress({ core }: Store, { number }: ComponentRecord): number {
    return core.pageColumns(this.page, number);
  }

  /** Calls back while the page takes no spawns and frees nothing. */
  callPinned({ core }: Store, callback: (...args: unknown[]) => void): void {
    core.pinPage(this.page);
    try {
      // A direct call would be inlined, and V8 compiles the callback's loop to half the speed in here.
      Reflect.apply(callback, undefined, this.arguments);
    } finally {
      core.unpinPage(this.page);
    }
  }

  /** `rows`, cut to `rowCount`. */
  exactRows(): Uint16Array {
    this.#rowsByLength[this.rowCount] ??= this.rows.subarray(0, this.rowCount);
    return this.#rowsByLength[this.rowCount] as Uint16Array;
  }

  end(): void {
    // An idle loop must not keep a world alive.
    if (this.arguments.length > 0) this.arguments = [];
    idle.push(this);
  }
}
