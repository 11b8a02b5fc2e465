// The loop that hands out a page of typed arrays at a time.
import { Geometry } from '../../../wasm/abi.js';
import type { Field } from '../schema/fields.js';
import { OMIT } from '../schema/group.js';
import type { Filter } from '../schema/terms.js';
import { Loop } from '../store/loop.js';
import type { ComponentRecord } from '../store/record.js';
import type { Store } from '../store/store.js';
import type { Core } from '../wasm/core.js';

/** The entities of one page. Valid, like the columns beside it, only during the callback. */
export interface Chunk {
  /** The matching rows, ascending. Index the columns and `ids` with these. Fixed for the callback. */
  readonly rows: Uint16Array;
  /** The id at each row, or 0 if its entity has since been destroyed. Read it; never write it. */
  readonly ids: Uint32Array;
}

/** By page, views that are remade only when their memory has moved or grown. */
export class ViewCache {
  readonly #core: Core;
  readonly #make: (address: number) => object;
  #entries: ({ address: number; view: object } | undefined)[] = [];
  #generation = 0;

  constructor(core: Core, make: (address: number) => object) {
    this.#core = core;
    this.#make = make;
  }

  at(page: number, address: number): object {
    if (this.#generation !== this.#core.generation) {
      this.#generation = this.#core.generation;
      this.#entries = [];
    }
    let entry = this.#entries[page];
    if (entry === undefined || entry.address !== address) {
      entry = { address, view: this.#make(address) };
      this.#entries[page] = entry;
    }
    return entry.view;
  }
}

export function idViewsOf(core: Core): ViewCache {
  return new ViewCache(core, (address) => new Uint32Array(core.memory.buffer, address, Geometry.PAGE_ROWS));
}

function columnViewsOf(core: Core, record: ComponentRecord): ViewCache {
  record.columnViews ??= new ViewCache(core, (address) => {
    const viewOf = ({ column, kind, offset }: Field): unknown => {
      if (!column || kind === 'ref') return OMIT;
      return new column.Array(core.memory.buffer, address + offset * Geometry.PAGE_ROWS, Geometry.PAGE_ROWS);
    };
    return record.layout.root.map(viewOf, Object.freeze);
  });
  return record.columnViews as ViewCache;
}

/** The arguments that one run of `query.chunks` refills for each page. */
export class ChunksRun {
  readonly #store: Store;
  readonly #filter: Filter;
  readonly #ids: ViewCache;
  readonly #records: ComponentRecord[];
  readonly #caches: ViewCache[];
  readonly #chunk: { rows: Uint16Array; ids: object } = { rows: new Uint16Array(0), ids: new Uint32Array(0) };
  /** The chunk, then the columns of each component. */
  readonly #arguments: unknown[] = [this.#chunk];

  constructor(store: Store, filter: Filter, ids: ViewCache) {
    this.#store = store;
    this.#filter = filter;
    this.#ids = ids;
    this.#records = filter.bare.map((layout) => store.recordOf(layout));
    this.#caches = this.#records.map((record) => columnViewsOf(store.core, record));
  }

  run(callback: (...args: unknown[]) => void): void {
    const store = this.#store;
    const records = this.#records;
    const loop = Loop.begin(store, this.#filter);
    store.core.pin();
    try {
      while (loop.next(store, this.#filter)) {
        this.#chunk.rows = loop.exactRows();
        this.#chunk.ids = this.#ids.at(loop.page, loop.idsAddress(store));
        for (let i = 0; i < records.length; i++) {
          this.#arguments[i + 1] = this.#caches[i].at(loop.page, loop.columnsAddress(store, records[i]));
        }
        loop.callPinned(store, callback, this.#arguments);
      }
    } finally {
      store.core.unpin();
      loop.end();
    }
  }
}
