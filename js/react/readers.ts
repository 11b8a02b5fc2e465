// A reader is a function that gives the very same result for as long as what it reads is unchanged.

import type { PlainObject } from '../base/data.js';
import { ECS_CODES, type EcsError } from '../base/errors.js';
import { fingerprint, sameItems } from '../base/fingerprint.js';
import { type Cursor, withCursor } from '../core/store/cursor.js';
import { listIds } from '../core/store/select.js';
import type { Store } from '../core/store/store.js';
import { valuesAt } from '../core/views/fields.js';
import type { Layout } from '../schema/layout.js';
import type { Filter } from '../schema/terms.js';

export type Selector = (values: object) => unknown;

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
  const listed = reader(
    () => listIds(store, filter),
    (ids) => Object.freeze([...(ids as Uint32Array)]),
  );
  return reader(() => [store.revision], listed);
}

/** For no id, as for an entity that lacks the component, it gives null. */
export function valuesReader(store: Store, id: number | undefined, layout: Layout): () => object | null {
  const fields = layout.root.fields();
  // All that `valuesAt` copies counts as data, even an entity's object. The first item tells a tag from null.
  const print = (cursor: Cursor): unknown[] => [
    true,
    ...fields.map((field) => fingerprint(cursor.read(field), () => field.kind !== 'data')),
  ];
  return reader(
    () => (id !== undefined && withCursor(store, id, layout, print)) || [],
    ({ length }) => (length > 0 ? withCursor(store, id as number, layout, valuesAt) : null),
  );
}

/**
 * Returns what makes a reader for a selector, which runs when the values change. A selection is compared as data, but
 * for the attachments in it. The readers share the last one, since an inline selector is new in each render.
 */
export function selectionReaders(values: () => object | null, layout: Layout): (selector?: Selector) => () => unknown {
  let keptPrint: unknown;
  let kept: unknown;
  const select = (selector: Selector): unknown => {
    const given = values() as PlainObject | null;
    const selection = given && selector(given);
    const print = fingerprint(selection, (object) =>
      layout.jsFields.some(({ kind, name }) => kind !== 'data' && given?.[name] === object),
    );
    if (!Object.is(print, keptPrint)) kept = selection;
    keptPrint = print;
    return kept;
  };
  return (selector) =>
    selector
      ? reader(
          () => [values()],
          () => select(selector),
        )
      : values;
}
