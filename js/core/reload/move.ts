// Moving a component's values, on every entity and in its resource, to a definition with other fields.
import { Reserved } from '../../../wasm/abi.js';
import { copyData, type PlainObject } from '../../base/data.js';
import { having } from '../../schema/terms.js';
import { withCursor } from '../store/cursor.js';
import type { ComponentRecord } from '../store/record.js';
import { addUnregistered, removeEverywhere } from '../store/replace.js';
import { listIds } from '../store/selection.js';
import type { Store } from '../store/store.js';
import { carry, fits, isAttachment } from './carry.js';

/** The entities that have the component, and then WORLD_ID if it is a resource. */
function idsWith(store: Store, { layout }: ComponentRecord): number[] {
  const ids = Array.from(listIds(store, having(layout)));
  return withCursor(store, Reserved.WORLD_ID, layout, () => [...ids, Reserved.WORLD_ID]) ?? ids;
}

/** For a record whose fields stay the same: a data field that has lost its default of null takes fewer values. */
export function resetInvalidValues(store: Store, record: ComponentRecord): void {
  const { layout } = record;
  const narrow = layout.jsFields.filter(({ kind, initial }) => kind === 'data' && initial !== null);
  for (const id of narrow.length > 0 ? idsWith(store, record) : []) {
    const values = store.handles.valuesOf(id, layout);
    for (const field of narrow) if (!fits(field, values[field.index])) values[field.index] = copyData(field.initial);
  }
}

/** Its steps, in order, are `make` until that makes nothing, `copy`, and then `finish`. Removing the new component undoes it. */
export interface Move {
  /** Runs the factories that are owed, and returns whether there were any. They may spawn more holders. */
  make(): boolean;
  /** Gives each holder the new columns, beside the old ones. */
  copy(): void;
  /** Gives each holder its new held values, and takes the old component off it. */
  finish(): void;
}

export function moveOf(store: Store, from: ComponentRecord, to: ComponentRecord): Move {
  const { layout: old } = from;
  const { layout } = to;
  /** The attachments that are new, in the order of declaration. */
  const fields = layout.jsFieldsAsDeclared.filter(
    (field) => isAttachment(field) && !isAttachment(old.root.byName.get(field.name)),
  );
  /** By holder, what the factories of the new attachments have made, and all its new held values. */
  const made = new Map<number, unknown[]>();
  const kept = new Map<number, unknown[]>();
  return {
    make() {
      const owed = fields.length > 0 ? idsWith(store, from).filter((id) => !made.has(id)) : [];
      for (const id of owed) {
        const values: unknown[] = [];
        for (const { index, initial } of fields) values[index] = (initial as () => unknown)();
        made.set(id, values);
      }
      return owed.length > 0;
    },
    copy() {
      for (const id of idsWith(store, from)) {
        const values = withCursor(store, id, old, (cursor) => old.root.map((field) => cursor.read(field)));
        const [numbers, jsValues] = carry(old, values as PlainObject, layout);
        addUnregistered(store, to, id, numbers);
        kept.set(
          id,
          layout.jsFields.map(({ kind, initial }, i) =>
            i in jsValues ? jsValues[i] : kind === 'data' ? copyData(initial) : made.get(id)?.[i],
          ),
        );
      }
    },
    finish() {
      for (const [id, values] of kept) {
        if (values.length > 0) store.handles.hold(id, { layout, values, next: undefined });
        else if (old.jsFields.length > 0) store.handles.drop(id, old);
      }
      removeEverywhere(store, from);
    },
  };
}
