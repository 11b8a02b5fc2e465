// The loop that hands out a page of typed arrays at a time.
import { Geometry, Kind } from '../../wasm/abi.js';
import type { Layout } from '../schema/layout.js';
import type { Filter } from '../schema/terms.js';
import type { Store } from '../store/store.js';
import type { Column, Core } from '../wasm/core.js';
import { Loop } from './loop.js';

/** The entities of one page. Valid, like the columns beside it, only during the callback. */
export interface Chunk {
  /** The matching rows, ascending. Index the columns and `ids` with these. Fixed for the callback. */
  readonly rows: Uint16Array;
  /** The id at each row, or 0 if its entity has since been destroyed. Read it; never write it. */
  readonly ids: Uint32Array;
}

/** By page, views that are remade only when their memory has moved or grown. */
class ViewCache<View> {
  readonly #core: Core;
  readonly #make: (address: number) => View;
  #entries: ({ address: number; view: View } | undefined)[] = [];
  #generation = 0;

  constructor(core: Core, make: (address: number) => View) {
    this.#core = core;
    this.#make = make;
  }

  at(page: number, address: number): View {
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

type Columns = Record<string, Column>;

function columnsAt(core: Core, layout: Layout, address: number): Columns {
  const columns: Columns = {};
  for (const { name, kind, offset } of layout.fields) {
    if (kind < Kind.REF) columns[name] = core.column(kind, address + (offset << Geometry.PAGE_SHIFT));
  }
  return Object.freeze(columns);
}

/** The views that all the queries of one world share. */
export class PageViews {
  readonly ids: ViewCache<Column>;
  readonly #core: Core;
  readonly #columns = new WeakMap<Layout, ViewCache<Columns>>();

  constructor(core: Core) {
    this.#core = core;
    this.ids = new ViewCache(core, (address) => core.column(Kind.U32, address));
  }

  of(layout: Layout): ViewCache<Columns> {
    const core = this.#core;
    const cache = this.#columns.get(layout) ?? new ViewCache(core, (address) => columnsAt(core, layout, address));
    this.#columns.set(layout, cache);
    return cache;
  }
}

/** The arguments that one run of `query.chunks` refills for each page. */
export class ChunksRun {
  readonly #store: Store;
  readonly #filter: Filter;
  readonly #ids: ViewCache<Column>;
  readonly #caches: ViewCache<Columns>[];
  /** The chunk, then the columns of each component. */
  readonly #arguments: unknown[];
  readonly #chunk = { rows: new Uint16Array(0) as Uint16Array, ids: new Uint32Array(0) as Column };

  constructor(store: Store, filter: Filter, views: PageViews) {
    this.#store = store;
    this.#filter = filter;
    this.#ids = views.ids;
    this.#caches = filter.bare.map((layout) => views.of(layout));
    this.#arguments = [this.#chunk];
  }

  run(callback: (...args: unknown[]) => void): void {
    const store = this.#store;
    const { core } = store;
    const loop = Loop.begin(store, this.#filter);
    core.pin();
    try {
      while (loop.next(store, this.#filter)) {
        this.#point(loop);
        core.wasm.pinPage(loop.page);
        try {
          // A direct call would be inlined, and V8 compiles the callback's loop to half the speed in here.
          Reflect.apply(callback, undefined, this.#arguments);
        } finally {
          core.wasm.unpinPage(loop.page);
        }
      }
    } finally {
      core.unpin();
      loop.end();
    }
  }

  #point(loop: Loop): void {
    const store = this.#store;
    const { page } = loop;
    const { bare } = this.#filter;
    const slot = (page << Geometry.PAGE_SHIFT) + loop.rows[0];
    this.#chunk.rows = loop.exactRows();
    this.#chunk.ids = this.#ids.at(page, store.core.wasm.pageIds(page));
    for (let i = 0; i < bare.length; i++)
      this.#arguments[i + 1] = this.#caches[i].at(page, store.columnsAt(slot, bare[i]));
  }
}
