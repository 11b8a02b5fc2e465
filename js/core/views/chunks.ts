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
class ViewCache {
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

function idViewsOf(core: Core): ViewCache {
  core.idViews ??= new ViewCache(core, (address) => new Uint32Array(core.memory.buffer, address, Geometry.PAGE_ROWS));
  return core.idViews as ViewCache;
}

function columnViewsOf(record: ComponentRecord): ViewCache {
  record.columnViews ??= new ViewCache(record.core, columnsAt.bind(null, record));
  return record.columnViews as ViewCache;
}

function columnsAt({ core, layout }: ComponentRecord, address: number): object {
  const viewOf = ({ column, kind, offset }: Field): unknown => {
    if (!column || kind === 'ref') return OMIT;
    return new column.Array(core.memory.buffer, address + offset * Geometry.PAGE_ROWS, Geometry.PAGE_ROWS);
  };
  return layout.root.map(viewOf, Object.freeze);
}

export function chunks(store: Store, filter: Filter, callback: (...args: unknown[]) => void): void {
  const { core } = store;
  const records = filter.bare.map((layout) => store.recordOf(layout));
  const idViews = idViewsOf(core);
  const loop = Loop.begin(store, filter);
  const chunk = {} as { rows: Uint16Array; ids: object };
  loop.arguments[0] = chunk;
  core.pin();
  try {
    while (loop.next(store, filter)) {
      chunk.rows = loop.exactRows();
      chunk.ids = idViews.at(loop.page, loop.idsAddress(store));
      for (let i = 0; i < records.length; i++) {
        loop.arguments[i + 1] = columnViewsOf(records[i]).at(loop.page, loop.columnsAddress(store, records[i]));
      }
      loop.callPinned(store, callback);
    }
  } finally {
    core.unpin();
    loop.end();
  }
}
