// A reader is a function that gives the very same result for as long as what it reads is unchanged.
import { ECS_CODES, type EcsError } from '../core/errors.js';
import type { PlainObject } from '../core/schema/data.js';
import { fingerprint, sameItems } from '../core/schema/fingerprint.js';
import type { Layout } from '../core/schema/layout.js';
import type { Filter } from '../core/schema/terms.js';
import { withCursor } from '../core/store/cursor.js';
import { holderFinder } from '../core/store/registered.js';
import { listIds } from '../core/store/select.js';
import type { Store } from '../core/store/store.js';
import { valuesAt } from '../core/views/fields.js';

/** Runs `make` when `print` gives other items than the last time. Once a definition is replaced, the result stays. */
function reader<T>(print: () => ArrayLike<unknown>, make: (printed: ArrayLike<unknown>) => T): () => T {
  let last: { printed: ArrayLike<unknown>; result: T } | undefined;
  return (): T => {
    try {
      const printed = print();
      if (!last || !sameItems(printed, last.printed)) last = { printed, result: make(printed) };
    } catch (error) {
      if (!last || (error as EcsError | undefined)?.code !== ECS_CODES.COMPONENT_NAME_CONFLICT) throw error;
    }
    return last.result;
  };
}

export function idsReader(store: Store, filter: Filter): () => readonly number[] {
  // Listing is put off until an entity may have begun or stopped matching.
  const listed = reader(
    () => [store.core.version, store.lastId],
    () => listIds(store, filter),
  );
  const kept = reader(listed, (ids) => Object.freeze(Array.from(ids as Uint32Array)));
  return reader(() => [listed()], kept);
}

/** For no id, as for an entity that lacks the component, it gives null. */
export function valuesReader(store: Store, id: number | undefined, layout: Layout): () => object | null {
  const fields = layout.root.fields();
  const print = (): unknown[] | null =>
    withCursor(store, id as number, layout, (cursor) => {
      const holderOf = holderFinder(store);
      const values = fields.map((field) =>
        field.kind === 'data' ? fingerprint(cursor.read(field), holderOf) : cursor.read(field),
      );
      // A tag has no values, but is not null.
      return [true, ...values];
    });
  return reader(
    () => (id !== undefined && print()) || [],
    ({ length }) => (length > 0 ? withCursor(store, id as number, layout, valuesAt) : null),
  );
}

/** Runs the selector when the values change. Its result is compared as data, but for the attachments in it. */
export function selectionReader(
  values: () => object | null,
  layout: Layout,
  selector: (values: object) => unknown,
): () => unknown {
  const selected = reader(
    () => [values()],
    (printed) => {
      const given = printed[0] as PlainObject | null;
      const result = given && selector(given);
      const isAttached = (object: object): boolean =>
        layout.held.some(({ kind, name }) => kind === 'attachment' && given?.[name] === object);
      return [fingerprint(result, isAttached), result];
    },
  );
  return reader(
    () => [selected()[0]],
    () => selected()[1],
  );
}
