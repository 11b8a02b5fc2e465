import { Mark } from '../../wasm/abi.js';
import { checkArguments } from '../base/arguments.js';
import { brandOpaque } from '../base/brand.js';
import { invalid } from '../base/errors.js';
import { type Internals, openQuery, type Query } from '../core/internal.js';
import type { Filter } from '../schema/terms.js';
import { ALL_SELECTED, BaselineSet, BaselineShape } from './baseline.js';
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
  /** Frees the watcher's copy at once. Polling it afterwards throws `INVALID_ARGUMENT`. */
  dispose(): void;
}

/** Comparing in SIMD needs every segment of the baseline to be dense. */
const DENSE_FROM = 0;

class LiveWatcher implements Watcher {
  readonly #world: Internals;
  readonly #filter: Filter;
  readonly #baseline: BaselineSet;
  /** The offset of each column of the bare components, in their order. */
  readonly #offsets: readonly number[];
  /** Undefined once disposed. */
  #jsBaseline: JsBaseline | undefined;

  constructor(world: Internals, filter: Filter) {
    const shape = new BaselineShape();
    this.#offsets = filter.bare.flatMap(({ columns }) =>
      columns.map(({ cellShift }) => shape.addColumn(1 << cellShift)),
    );
    this.#world = world;
    this.#filter = filter;
    this.#baseline = new BaselineSet(world, 'poll', [shape], DENSE_FROM);
    this.#jsBaseline = new JsBaseline(world, filter);
  }

  poll(): Changes {
    checkArguments('poll', arguments, 0, 'it takes no callback; use the lists that it returns');
    if (!this.#jsBaseline) throw invalid('poll: this watcher has been disposed; make a new one with watch()');
    const baseline = this.#baseline;
    // This throws for a definition that has been replaced, so it comes before anything is taken as seen.
    const components = this.#filter.bare.map((layout) => this.#world.numberOf(layout));
    const { outdated } = baseline;
    const removed = outdated ? this.#renew() : new Uint32Array(0);
    const anyChanged = this.#compare(components, outdated);
    const added = outdated ? baseline.takeMarked(Mark.UNMATCHED) : new Uint32Array(0);
    const changed = anyChanged ? baseline.takeMarked(Mark.CHANGED) : new Uint32Array(0);
    const changedInJs = this.#jsBaseline.update(added, removed);
    if (changedInJs.length === 0) return { added, removed, changed };
    return { added, removed, changed: Uint32Array.from(new Set([...changed, ...changedInJs])).sort() };
  }

  /** Returns the entities that no longer match. */
  #renew(): Uint32Array {
    const selection = this.#world.select(this.#filter);
    try {
      return this.#baseline.renew(selection)[ALL_SELECTED] ?? new Uint32Array(0);
    } finally {
      this.#world.freeScratch(selection);
    }
  }

  /** Marks the entities whose columns have changed, and returns whether there are any. */
  #compare(components: readonly number[], targetsMayHaveDied: boolean): boolean {
    let column = 0;
    let anyChanged = false;
    for (const [i, layout] of this.#filter.bare.entries()) {
      for (const field of layout.columns) {
        if (this.#baseline.compare(this.#offsets[column++], components[i], field.index, targetsMayHaveDied))
          anyChanged = true;
      }
    }
    return anyChanged;
  }

  dispose(): void {
    checkArguments('dispose', arguments, 0);
    this.#baseline.clear();
    this.#jsBaseline = undefined;
  }
}

brandOpaque(LiveWatcher, 'a watcher');

/**
 * Watches a query for entities that come, go or change. It keeps a copy of their bare components, and compares the
 * world with that at each poll. So writing costs nothing extra, and every kind of write is seen, a restore's too.
 *
 * The copy takes the size of the watched fields plus 5 bytes for each entity, and more if the matches are scattered
 * through storage. A poll in which entities have come or gone needs room for a second copy.
 */
export function watch(query: Query): Watcher {
  checkArguments('watch', arguments, 1, 'it takes no callback; call poll() on what it returns');
  const { world, filter } = openQuery('watch', query);
  return new LiveWatcher(world, filter);
}
