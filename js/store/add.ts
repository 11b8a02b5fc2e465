import { Geometry, Kind, Reserved } from '../../wasm/abi.js';
import { ECS_CODES, EcsError, missing, notAlive } from '../errors.js';
import type { PartValues } from '../schema/component.js';
import { isId } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import type { Filter } from '../schema/terms.js';
import { Round } from './hooks.js';
import {
  announce,
  columnValue,
  fillColumns,
  hasHeld,
  keepHeld,
  makeHeld,
  type Parts,
  refuse,
  stageParts,
  watchedOf,
  writeColumns,
  writePart,
} from './parts.js';
import { listIds, select } from './select.js';
import type { Store } from './store.js';

function checkAddable(store: Store, call: string, id: number): void {
  if (store.slotOf(id) === 0) throw notAlive(call, id);
  if (store.hooks.depth === 0 || !store.hooks.dying.has(id)) return;
  throw new EcsError(ECS_CODES.ENTITY_NOT_ALIVE, `${call}: entity ${id} is being destroyed; spawn another`);
}

function lackedBy(store: Store, id: number, layouts: readonly Layout[]): Layout[] {
  return layouts.filter((layout) => !store.has(id, layout));
}

/** The usual add: one known component, with nothing to run. Returns false, having done nothing, for any other. */
export function addPlain(store: Store, id: number, part: PartValues): boolean {
  const { core, hooks } = store;
  const { layout } = part;
  const component = store.componentId(layout);
  if (!isId(id) || component === Reserved.COMPONENT_UNKNOWN || layout.held.length > 0) return false;
  if (hooks.subscriptions > 0 && (hooks.depth > 0 || hooks.onAdd.has(layout))) return false;
  core.parts[0] = component;
  core.parts[1] = layout.rowBytes;
  const slot = core.check(core.wasm.add(id, 1));
  if (slot < 0) return false;
  store.version++;
  if (layout.rowBytes > 0) writePart(store, part, core.parts[2], slot);
  return true;
}

export function add(store: Store, call: string, id: number, parts: Parts): void {
  const { core, hooks } = store;
  const { epoch } = hooks;
  checkAddable(store, call, id);
  const held = makeHeld(parts);
  // A factory may have destroyed the entity, or reset the world so that the id is another's.
  if (held && (epoch !== hooks.epoch || store.slotOf(id) === 0)) throw notAlive(call, id);
  const watched = watchedOf(store, parts);
  const gained = watched && lackedBy(store, id, watched);

  const registered = stageParts(store, parts);
  const slot = core.check(core.wasm.add(id, parts.length));
  if (slot < 0) throw refuse(store, call, slot, registered);
  store.version++;
  writeColumns(store, parts, slot);
  keepHeld(store, slot, held);
  if (!gained) return;
  const round = new Round(hooks);
  announce(store, round, id, gained, hooks.clock);
  round.finish();
}

function addToSelection(store: Store, parts: Parts): void {
  const { core } = store;
  const registered = stageParts(store, parts);
  const status = core.check(core.wasm.addSelected(parts.length));
  if (status < 0) throw refuse(store, 'addAll', status, registered);
  store.version++;
  fillColumns(store, parts);
}

export function addAll(store: Store, filter: Filter, parts: Parts): void {
  const { hooks, core } = store;
  if (hooks.depth === 0 && !hasHeld(parts) && !watchedOf(store, parts)) {
    select(store, filter);
    addToSelection(store, parts);
    return;
  }
  const round = new Round(hooks);
  const matched = listIds(store, filter).filter((id) => !hooks.dying.has(id));
  const made = Array.from(matched, (id) => ({ id, held: makeHeld(parts) }));
  if (!round.live) return;
  const targets = made.filter(({ id }) => store.slotOf(id) !== 0);
  const watched = watchedOf(store, parts);
  const gained = watched && targets.map(({ id }) => lackedBy(store, id, watched));

  core.wasm.selectNone();
  for (const { id } of targets) core.wasm.selectSlot(store.slotOf(id));
  addToSelection(store, parts);
  for (const { id, held } of targets) keepHeld(store, store.slotOf(id), held);
  const { clock } = hooks;
  for (let i = 0; gained && i < targets.length && round.live; i++) {
    announce(store, round, targets[i].id, gained[i], clock);
  }
  round.finish();
}

export function set(store: Store, id: number, layout: Layout, input: unknown): void {
  const values = layout.read(input, new Array(layout.fields.length));
  const slot = store.slotOf(id);
  if (slot === 0) throw notAlive('set', id);
  const columns = store.columnsAt(slot, layout);
  if (columns === 0) throw missing('set', id, layout.name);
  for (const field of layout.fields) {
    const value = values[field.index];
    if (value === undefined) continue;
    if (field.kind >= Kind.DATA) {
      store.handles.valuesOf(slot, layout)[field.offset] = value;
    } else {
      const column = columns + (field.offset << Geometry.PAGE_SHIFT);
      store.core.write(field.kind, column, slot & Geometry.ROW_MASK, columnValue(store, field, value));
    }
  }
}
