// The entities that one message is about.
import type { Internals } from '../core/internal.js';
import type { Layout } from '../schema/layout.js';
import { anyOf, type Filter } from '../schema/terms.js';
import type { SectionCodec } from './sections.js';

export interface View {
  /** Calls back with the address of a Selection of them, which is freed afterwards. */
  withSelection<T>(use: (selection: number) => T): T;
  has(id: number): boolean;
  /** Those that have the component, in id order. */
  idsWith(layout: Layout): Iterable<number>;
}

/** Every match of a query. */
export class QueryView implements View {
  constructor(
    private readonly world: Internals,
    private readonly filter: Filter,
  ) {}

  withSelection<T>(use: (selection: number) => T): T {
    const selection = this.world.select(this.filter);
    try {
      return use(selection);
    } finally {
      this.world.freeScratch(selection);
    }
  }

  has(id: number): boolean {
    return this.world.matches(this.filter, id);
  }

  idsWith(layout: Layout): Iterable<number> {
    return this.world.listIds({ bare: [], conditions: [...this.filter.conditions, anyOf(layout.schema)] });
  }
}

/** The matches of a query among some ids and their ancestors. Its cost follows their number, and not the world's size. */
export class ListView implements View {
  /** Made on first use, since only data fields and the refs of resources need it. */
  private inView: Set<number> | undefined;

  constructor(
    private readonly codec: SectionCodec,
    private readonly filter: Filter,
    private readonly ids: Uint32Array,
  ) {}

  withSelection<T>(use: (selection: number) => T): T {
    const { world, calls, call } = this.codec;
    // The selection is freed with the list.
    return this.codec.withIds(this.ids, ({ idsAddress, count }) => {
      const selection = calls.selectView(world.storeAddress, world.stageTerms(this.filter), idsAddress, count);
      if (selection === 0) throw world.outOfMemory(call);
      return use(selection);
    });
  }

  has(id: number): boolean {
    return this.listed().has(id);
  }

  idsWith(layout: Layout): Iterable<number> {
    return [...this.listed()].filter((id) => this.codec.world.has(id, layout));
  }

  private listed(): Set<number> {
    this.inView ??= new Set(this.withSelection((selection) => this.codec.world.listSelected(selection)));
    return this.inView;
  }
}
