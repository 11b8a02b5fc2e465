// The part of a watcher's baseline that C cannot hold: objects, data fields and attachments.
import { fingerprint, sameItems } from '../base/fingerprint.js';
import { objectIdFinder } from '../core/store/object-ids.js';
import { listIds } from '../core/store/select.js';
import type { Store } from '../core/store/store.js';
import type { Layout } from '../schema/layout.js';
import type { Filter } from '../schema/terms.js';

const NOTHING = [null];

export class JsBaseline {
  /** By member, its object and then a fingerprint of each held value. One that holds nothing is left out. */
  readonly prints = new Map<number, unknown[]>();
  private readonly layouts: Layout[] = this.filter.bare.filter(({ jsFields }) => jsFields.length > 0);
  private epoch = 0;

  constructor(
    private readonly store: Store,
    private readonly filter: Filter,
  ) {}

  /** Returns the members, other than the added, that hold something else than they did. */
  update(added: Uint32Array, removed: Uint32Array): number[] {
    const { store, prints, layouts } = this;
    const { handles, hooks } = store;
    // Only a reset can give an id another object.
    const suspect = layouts.length > 0 || this.epoch !== hooks.epoch;
    this.epoch = hooks.epoch;
    if (layouts.length + prints.size + store.objectCount === 0) return [];
    const idOfObject = objectIdFinder(store);
    const hasChanged = (id: number): boolean => {
      const print: unknown[] = [handles.objectOf(id)];
      for (const layout of layouts) {
        const values = handles.valuesOf(id, layout);
        for (const { kind, index } of layout.jsFields)
          print.push(kind === 'data' ? fingerprint(values[index], idOfObject) : values[index]);
      }
      if (sameItems(print, prints.get(id) ?? NOTHING)) return false;
      prints.set(id, print);
      return true;
    };
    for (const id of removed) prints.delete(id);
    for (const id of added) hasChanged(id);
    return suspect ? Array.from(listIds(store, this.filter)).filter(hasChanged) : [];
  }
}
