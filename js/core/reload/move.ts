// Moving a component's values, on every entity and in its resource, to a definition with other fields.
import { Reserved } from '../../../wasm/abi.js';
import { copyData } from '../../base/data-copy.js';
import type { Field } from '../../schema/fields.js';
import type { Layout } from '../../schema/layout.js';
import { having } from '../../schema/terms.js';
import { cursorOn } from '../store/cursor.js';
import type { ComponentRecord } from '../store/record.js';
import { replaceJsValues } from '../store/redefinition.js';
import { addUnregistered, removeEverywhere } from '../store/replace.js';
import { listIds } from '../store/selection.js';
import type { Store } from '../store/store.js';
import { carry, fits, newAttachments } from './carry.js';

/** The entities that have the component, and then WORLD_ID if it is a resource. */
function idsWith(store: Store, layout: Layout): number[] {
  const ids = Array.from(listIds(store, having(layout)));
  if (cursorOn(store, Reserved.WORLD_ID, layout).found) ids.push(Reserved.WORLD_ID);
  return ids;
}

/**
 * Gives a data field its default wherever it holds a value that it no longer accepts. That can happen even when the
 * fields stay the same, since only a data field whose default is null accepts numbers and booleans.
 */
export function resetInvalidValues(store: Store, layout: Layout): void {
  const fields = layout.jsFields.filter(({ kind, initial }) => kind === 'data' && initial !== null);
  if (fields.length === 0) return;
  for (const id of idsWith(store, layout)) {
    const values = store.handles.valuesOf(id, layout);
    for (const field of fields) {
      if (!fits(field, values[field.index])) values[field.index] = copyData(field.initial);
    }
  }
}

/** Its steps, in order, are `runFactories` until that returns false, `copy`, and then `undo` or `finish`. */
export class Move {
  private readonly newAttachments: Field[] = newAttachments(this.from.layout, this.to.layout);
  /** By id, what the new attachments' factories have made, at each field's index. */
  private readonly attachments = new Map<number, unknown[]>();
  /** By id, all the data and attachments for the new definition. */
  private readonly jsValues = new Map<number, unknown[]>();

  constructor(
    private readonly store: Store,
    private readonly from: ComponentRecord,
    private readonly to: ComponentRecord,
  ) {}

  /** Makes the new attachments for whoever lacks them, and returns whether anyone did. A factory may spawn more. */
  runFactories(): boolean {
    if (this.newAttachments.length === 0) return false;
    const ids = idsWith(this.store, this.from.layout).filter((id) => !this.attachments.has(id));
    for (const id of ids) {
      const values: unknown[] = [];
      for (const { index, initial } of this.newAttachments) values[index] = (initial as () => unknown)();
      this.attachments.set(id, values);
    }
    return ids.length > 0;
  }

  /** Adds the new component beside the old one. It may run out of memory. */
  copy(): void {
    const { store, from, to } = this;
    for (const id of idsWith(store, from.layout)) {
      const cursor = cursorOn(store, id, from.layout);
      const oldValues = from.layout.root.map((field) => cursor.read(field));
      const { numbers, jsValues } = carry(from.layout, oldValues, to.layout);
      addUnregistered(store, to, id, numbers);
      for (const { index, kind, initial } of to.layout.jsFields) {
        if (index in jsValues) continue;
        jsValues[index] = kind === 'data' ? copyData(initial) : this.attachments.get(id)?.[index];
      }
      this.jsValues.set(id, jsValues);
    }
  }

  undo(): void {
    removeEverywhere(this.store, this.to);
  }

  /** Puts the new JavaScript values in place, and removes the old component. It cannot fail. */
  finish(): void {
    const { store, from, to } = this;
    for (const [id, values] of this.jsValues) replaceJsValues(store, id, from.layout, to.layout, values);
    removeEverywhere(store, from);
  }
}
