import { Mark } from '../../wasm/abi.js';
import { brandOpaque } from '../base/brand.js';
import { invalid, warnDropped } from '../base/errors.js';
import { select } from '../core/store/select.js';
import type { Store } from '../core/store/store.js';
import { LiveQuery, type Query } from '../core/world/query.js';
import type { Filter } from '../schema/terms.js';
import { Baseline } from './baseline.js';
import { JsBaseline } from './js-baseline.js';

/** What has happened between two polls. Each list is in id order, and no id is in two of them. */
export interface Changes {
  /** Those that match now, and did not then. */
  readonly added: Uint32Array;
  /** Those that matched then, and do not now. They may be dead. */
  readonly removed: Uint32Array;
  /** Those that matched both times, and have another value in a bare component of the query, or another object. */
  readonly changed: Uint32Array;
}

/** What {@link watch} returns. */
export interface Watcher {
  /**
   * What differs from the last poll. The first has every match as added.
   * @throws `OUT_OF_MEMORY` or `MEMORY_PINNED`, after which the next poll has all that this one would have.
   */
  poll(): Changes;
  /** Frees the watcher's copy. Polling it afterwards throws `INVALID_ARGUMENT`. */
  dispose(): void;
}

class LiveWatcher implements Watcher {
  readonly #filter: Filter;
  readonly #baseline: Baseline;
  #jsBaseline: JsBaseline | undefined;

  constructor(store: Store, filter: Filter) {
    const widths = filter.bare.flatMap(({ columns }) => columns.map(({ cellShift }) => 1 << cellShift));
    this.#filter = filter;
    this.#baseline = new Baseline(store, 'poll', widths);
    this.#jsBaseline = new JsBaseline(store, filter);
  }

  poll(): Changes {
    if (!this.#jsBaseline) throw invalid('poll: the watcher has been disposed; make a new one');
    const baseline = this.#baseline;
    const { store, outdated } = baseline;
    // This throws for a definition that has been replaced, so it comes before anything is taken as seen.
    const numbers = this.#filter.bare.map((layout) => store.numberOf(layout));
    if (outdated) select(store, this.#filter);
    const removed = outdated ? baseline.renew() : new Uint32Array(0);
    let column = 0;
    let differs = false;
    for (const [i, { columns }] of this.#filter.bare.entries()) {
      for (const { index } of columns) if (baseline.compare(column++, numbers[i], index, outdated)) differs = true;
    }
    const added = baseline.list(Mark.UNMATCHED, outdated);
    const changed = baseline.list(Mark.CHANGED, differs);
    const more = this.#jsBaseline.update(added, removed);
    return {
      added,
      removed,
      changed: more.length > 0 ? Uint32Array.from(new Set([...changed, ...more])).sort() : changed,
    };
  }

  dispose(): void {
    this.#baseline.clear();
    this.#jsBaseline = undefined;
  }
}

brandOpaque(LiveWatcher, 'a watcher');

/**
 * Watches a query for entities that come, go or change. It keeps a copy of their bare components, and compares the
 * world with that at each poll. So writing costs nothing extra, and every kind of write is seen, a restore's too.
 */
export function watch(query: Query): Watcher;
export function watch(query: Query, extra?: unknown): Watcher {
  warnDropped('watch', extra, 'it takes no callback; call poll() on what it returns');
  const { store, filter } = LiveQuery.insideOf('watch', query);
  return new LiveWatcher(store, filter);
}
