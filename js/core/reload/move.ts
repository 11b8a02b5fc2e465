// Moving a component's values, on every entity and in its resource, to a definition with other fields.
import { Reserved } from '../../../wasm/abi.js';
import { copyData } from '../schema/data.js';
import { filterOf, withDisabled } from '../schema/terms.js';
import { withCursor } from '../store/cursor.js';
import type { Held } from '../store/handles.js';
import type { ComponentRecord } from '../store/record.js';
import { addUnregistered, removeEverywhere } from '../store/replace.js';
import { listIds } from '../store/select.js';
import { carry, fits, newAttachments } from './carry.js';

/** The entities that have the component, and then WORLD_ID if it is a resource. */
function holdersOf({ store, layout }: ComponentRecord): number[] {
  const ids = Array.from(listIds(store, withDisabled(filterOf([layout.schema]))));
  return withCursor(store, Reserved.WORLD_ID, layout, () => [...ids, Reserved.WORLD_ID]) ?? ids;
}

/** For a record whose fields stay the same: a data field that has lost its default of null takes fewer values. */
export function resetMisfits(record: ComponentRecord): void {
  const { store, layout } = record;
  const narrow = layout.held.filter(({ kind, initial }) => kind === 'data' && initial !== null);
  for (const id of narrow.length > 0 ? holdersOf(record) : []) {
    const values = store.handles.valuesOf(id, layout);
    for (const field of narrow) if (!fits(field, values[field.index])) values[field.index] = copyData(field.initial);
  }
}

/** Its steps, in order, are `make` until that makes nothing, `copy`, and then `undo` or `finish`. */
export class Move {
  /** By holder, what the factories of the new attachments have made, at each field's index. */
  private readonly made = new Map<number, unknown[]>();
  private readonly held = new Map<number, Held>();

  constructor(
    private readonly from: ComponentRecord,
    private readonly to: ComponentRecord,
  ) {}

  /** Runs the factories that are owed, and returns whether there were any. They may spawn more holders. */
  make(): boolean {
    const fields = newAttachments(this.from.layout, this.to.layout);
    const owed = fields.length > 0 ? holdersOf(this.from).filter((id) => !this.made.has(id)) : [];
    for (const id of owed) {
      const made: unknown[] = [];
      for (const { index, initial } of fields) made[index] = (initial as () => unknown)();
      this.made.set(id, made);
    }
    return owed.length > 0;
  }

  /** Gives each holder the new columns, beside the old ones. */
  copy(): void {
    const { store, layout: old } = this.from;
    const { layout } = this.to;
    for (const id of holdersOf(this.from)) {
      const values = withCursor(store, id, old, (cursor) => old.root.map((field) => cursor.read(field)));
      const { numbers, held } = carry(old, values ?? {}, layout);
      addUnregistered(this.to, id, numbers as number[]);
      const kept = layout.held.map(({ kind, initial }, i) => {
        if (i in held) return held[i];
        return kind === 'data' ? copyData(initial) : this.made.get(id)?.[i];
      });
      this.held.set(id, { layout, values: kept, next: undefined });
    }
  }

  undo(): void {
    removeEverywhere(this.to);
  }

  finish(): void {
    const { store, layout } = this.from;
    for (const [id, held] of this.held) {
      if (held.values.length > 0) store.handles.hold(id, held);
      else if (layout.held.length > 0) store.handles.drop(id, layout);
    }
    removeEverywhere(this.from);
  }
}
