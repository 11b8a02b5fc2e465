// The steps that every write of parts shares. In order: resolve, make the held values (which runs the
// caller's factories), stage, call C, write, and announce. Nothing changes until the call to C succeeds.
import { Geometry, Kind, Limit, type Status } from '../../wasm/abi.js';
import { invalid } from '../errors.js';
import { type PartValues, partOf } from '../schema/component.js';
import { copyData } from '../schema/data.js';
import type { Field } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import type { Held } from './handles.js';
import { type Round, removalKey } from './hooks.js';
import type { Store } from './store.js';

export type Parts = readonly PartValues[];

/** Turns a call's arguments into parts, in place. Of two parts for one component, the last is kept. */
export function resolveParts(call: string, args: unknown[]): Parts {
  const parts = args as PartValues[];
  let repeats = false;
  for (let i = 0; i < args.length; i++) {
    const part = partOf(call, args[i]);
    const { mark } = part.layout;
    repeats ||= mark < i && parts[mark].layout === part.layout;
    part.layout.mark = i;
    parts[i] = part;
  }
  return repeats || parts.length > Limit.MAX_PARTS ? lastOfEach(call, parts) : parts;
}

function lastOfEach(call: string, parts: Parts): Parts {
  const kept = parts.filter((part, i) => part.layout.mark === i);
  if (kept.length <= Limit.MAX_PARTS) return kept;
  throw invalid(`${call}: more than ${Limit.MAX_PARTS} components; add the rest in another call`);
}

/** One entity's own copy of the parts' data and attachments. */
export function makeHeld(parts: Parts): Held | undefined {
  let next: Held | undefined;
  for (let i = 0; i < parts.length; i++) {
    const { layout } = parts[i];
    if (layout.held.length > 0) next = { layout, values: heldValues(parts[i]), next };
  }
  return next;
}

function heldValues({ layout, values }: PartValues): unknown[] {
  return layout.held.map(({ index, factory }) => {
    if (!factory) return copyData(values[index]);
    return values[index] === undefined ? factory() : values[index];
  });
}

export function hasHeld(parts: Parts): boolean {
  return parts.some((part) => part.layout.held.length > 0);
}

export function keepHeld({ handles }: Store, slot: number, first: Held | undefined): void {
  for (let record = first; record; record = record.next) handles.hold(slot, record.layout, record.values);
}

/** Registers the parts and tells C of them. Returns the count of components from before, for `refuse`. */
export function stageParts(store: Store, parts: Parts): number {
  const staged = store.core.parts;
  const registered = store.registry.count;
  try {
    for (let i = 0; i < parts.length; i++) {
      const { layout } = parts[i];
      staged[i * Limit.PART_WORDS] = store.register(layout);
      staged[i * Limit.PART_WORDS + 1] = layout.rowBytes;
    }
  } catch (error) {
    store.unregisterFrom(registered);
    throw error;
  }
  return registered;
}

/** The error for a staged call that C turned down. */
export function refuse(store: Store, call: string, status: Status, registered: number): Error {
  store.unregisterFrom(registered);
  return store.core.exhausted(call, status);
}

/** What goes in a column: a reference to an entity that is not alive becomes none. */
export function columnValue(store: Store, field: Field, value: unknown): number {
  return field.kind === Kind.REF && store.slotOf(value) === 0 ? 0 : (value as number);
}

/** Writes a part into one row of the columns that start at an address. */
export function writePart(store: Store, { layout, values }: PartValues, columns: number, slot: number): void {
  const { core } = store;
  const { f32 } = core;
  const fields = layout.columns;
  const row = slot & Geometry.ROW_MASK;
  if (layout.allF32) {
    const first = (columns >> 2) + row;
    for (let k = 0; k < values.length; k++) f32[first + (k << Geometry.PAGE_SHIFT)] = values[k] as number;
    return;
  }
  for (let k = 0; k < fields.length; k++) {
    const field = fields[k];
    const column = columns + (field.offset << Geometry.PAGE_SHIFT);
    core.write(field.kind, column, row, columnValue(store, field, values[field.index]));
  }
}

/** For after a spawn or an add, which left each part's columns in the staged parts. */
export function writeColumns(store: Store, parts: Parts, slot: number): void {
  const staged = store.core.parts;
  for (let i = 0; i < parts.length; i++) writePart(store, parts[i], staged[i * Limit.PART_WORDS + 2], slot);
}

/** As `writeColumns`, for the whole selection. */
export function fillColumns(store: Store, parts: Parts): void {
  const { wasm, batch, f64 } = store.core;
  let at = 0;
  for (const { layout, values } of parts) {
    for (const field of layout.columns) {
      if (at + Limit.FILL_WORDS > Limit.BATCH_WORDS) {
        wasm.fillSelected(at / Limit.FILL_WORDS);
        at = 0;
      }
      f64[batch.byteOffset / 8 + at / 2] = columnValue(store, field, values[field.index]);
      batch[at + 2] = store.componentId(layout);
      batch[at + 3] = field.offset;
      batch[at + 4] = field.kind;
      at += Limit.FILL_WORDS;
    }
  }
  if (at > 0) wasm.fillSelected(at / Limit.FILL_WORDS);
}

/** The components among the parts that have an `onAdd` hook, or undefined if none has. */
export function watchedOf({ hooks }: Store, parts: Parts): Layout[] | undefined {
  if (hooks.onAdd.size === 0) return undefined;
  let watched: Layout[] | undefined;
  for (const { layout } of parts) {
    if (!hooks.onAdd.has(layout)) continue;
    watched ??= [];
    watched.push(layout);
  }
  return watched;
}

/** Runs the `onAdd` hooks for components that were added when the hooks' clock read `since`. */
export function announce(store: Store, round: Round, id: number, layouts: readonly Layout[], since: number): void {
  const { hooks } = store;
  for (const layout of layouts) {
    for (const listener of hooks.onAdd.get(layout) ?? []) {
      if (hooks.clock !== since && (hooks.removedAt.get(removalKey(id, layout)) ?? 0) > since) break;
      if (store.has(id, layout)) round.call(listener, id);
    }
  }
}
