import { Status } from '../../../wasm/abi.js';
import { ECS_CODES, EcsError, notAlive } from '../errors.js';
import { isId } from '../schema/fields.js';
import type { Filter } from '../schema/terms.js';
import type { ComponentRecord } from './record.js';
import { listIds, select } from './select.js';
import { stagePlain } from './stage.js';
import type { Store } from './store.js';
import { refusal, Write, watchedOf } from './write.js';

/** By entity, the components with an `onAdd` hook that a write will give it. */
function gainedBy(store: Store, ids: readonly number[], { parts }: Write): ComponentRecord[][] {
  const watched = watchedOf(store, parts);
  return watched.length === 0 ? [] : ids.map((id) => watched.filter(({ layout }) => !store.has(id, layout)));
}

function addStaged(store: Store, call: string, id: number, write?: Write): void {
  const status = isId(id) ? store.core.add(id) : Status.NOT_ALIVE;
  if (status < 0) throw status === Status.NOT_ALIVE ? notAlive(call, id) : refusal(store, call, status, write);
}

function addWritten(store: Store, call: string, id: number, write: Write): void {
  const { epoch, dying } = store.hooks;
  if (!store.isAlive(id)) throw notAlive(call, id);
  if (dying.has(id)) {
    throw new EcsError(ECS_CODES.ENTITY_NOT_ALIVE, `${call}: entity ${id} is being destroyed; spawn another`);
  }
  write.make(1);
  // A factory may have destroyed the entity, or reset the world so that the id is another's.
  if (epoch !== store.hooks.epoch || !store.isAlive(id)) throw notAlive(call, id);
  const ids = [id];
  const gained = gainedBy(store, ids, write);
  addStaged(store, call, id, write.stage());
  write.keep(ids);
  write.announce(ids, gained);
}

export function add(store: Store, call: string, id: number, args: readonly unknown[]): void {
  // Only in a hook can the entity be dying.
  if (store.hooks.depth === 0 && stagePlain(store, call, args)) addStaged(store, call, id);
  else addWritten(store, call, id, new Write(store, call, args));
}

function addToSelection(store: Store, write: Write | undefined): void {
  write?.stage();
  const status = store.core.addSelected();
  if (status < 0) throw refusal(store, 'addAll', status, write);
}

export function addAll(store: Store, filter: Filter, args: readonly unknown[]): void {
  const { hooks, core } = store;
  const { epoch } = hooks;
  const write = hooks.depth === 0 && stagePlain(store, 'addAll', args) ? undefined : new Write(store, 'addAll', args);
  if (!write || (hooks.depth === 0 && !write.holds && watchedOf(store, write.parts).length === 0)) {
    select(store, filter);
    addToSelection(store, write);
    return;
  }
  const matched = Array.from(listIds(store, filter)).filter((id) => !hooks.dying.has(id));
  write.make(matched.length);
  if (epoch !== hooks.epoch) return;
  // A factory may have destroyed some of them.
  write.held = write.held.filter((_, i) => store.isAlive(matched[i]));
  const ids = matched.filter((id) => store.isAlive(id));
  const gained = gainedBy(store, ids, write);
  core.selectNone();
  for (const id of ids) core.selectId(id);
  addToSelection(store, write);
  write.keep(ids);
  write.announce(ids, gained);
}
