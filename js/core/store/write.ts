// JavaScript's share of a spawn or an add, for the parts that need more than staging: registering, held values
// and `onAdd`.
import { Limit, type Status } from '../../../wasm/abi.js';
import { type Copier, copyData } from '../../base/data.js';
import { invalid } from '../../base/errors.js';
import { PartValues, partOf } from '../../schema/component.js';
import type { Held } from './handles.js';
import { Round, removalKey } from './hooks.js';
import type { ComponentRecord } from './record.js';
import type { Parts, Stage } from './stage.js';
import type { Store } from './store.js';

/** One entity's own copy of the parts' data and attachments. This runs the caller's factories. */
export function makeHeld(parts: Parts, copier?: Copier): Held | undefined {
  let next: Held | undefined;
  for (let i = 0; i < parts.length; i++) {
    const { layout, held } = parts[i];
    if (layout.held.length === 0) continue;
    const values = new Array(layout.held.length);
    for (const { kind, initial, index } of layout.heldAsDeclared) {
      const given = held[index];
      if (kind === 'data') values[index] = copyData(given === undefined ? initial : given, undefined, copier);
      else values[index] = given === undefined ? (initial as () => unknown)() : given;
    }
    next = { layout, values, next };
  }
  return next;
}

/** The components among the parts that have an `onAdd` hook. */
export function watchedOf(store: Store, parts: Parts): ComponentRecord[] {
  const watched: ComponentRecord[] = [];
  for (let i = 0; i < parts.length; i++) {
    const record = store.records[parts[i].layout.index];
    if (record !== undefined && record.onAdd.size > 0) watched.push(record);
  }
  return watched;
}

/** Runs the `onAdd` hooks for the components that each entity has just gained. */
export function announce(
  store: Store,
  round: Round,
  ids: ArrayLike<number>,
  gainedBy: (position: number) => readonly ComponentRecord[],
  since = store.hooks.clock,
): void {
  const { hooks } = store;
  for (let i = 0; i < ids.length && round.live; i++) {
    for (const { layout, onAdd } of gainedBy(i)) {
      for (const listener of onAdd.list()) {
        if (hooks.clock !== since && (hooks.removedAt.get(removalKey(ids[i], layout)) ?? 0) > since) break;
        if (store.has(ids[i], layout)) round.call(listener, ids[i]);
      }
    }
  }
}

const NOTHING_HELD: undefined[] = [];

/** Its steps, in order, are `make`, `stage`, the call to C, and then `undo` or else `keep` and `announce`. */
export class Write {
  readonly parts: Parts;
  /** Whether the parts have data fields or attachments. */
  readonly holds: boolean = false;
  /** By entity, what `make` made. */
  held: (Held | undefined)[] = NOTHING_HELD;
  private registered = 0;

  /** Of two parts for one component, the last is kept. */
  constructor(
    private readonly store: Store,
    private readonly call: string,
    args: readonly unknown[],
  ) {
    const parts = new Array<PartValues>(args.length);
    let count = 0;
    for (let i = 0; i < args.length; i++) {
      let part = partOf(call, args[i]);
      const { layout } = store.meet(part.layout);
      if (layout !== part.layout) part = new PartValues(layout, part.numbers, part.held);
      for (let k = 0; k < count; k++) if (parts[k].layout === part.layout) parts.copyWithin(k, k + 1, count--);
      parts[count++] = part;
      this.holds ||= part.layout.held.length > 0;
      if (count > Limit.MAX_PARTS) throw invalid(`${call}: more than ${count - 1} components; use add() for the rest`);
    }
    this.parts = count === args.length ? parts : parts.slice(0, count);
  }

  /** Runs the factories for `count` entities. They may change the world. */
  make(count: number): this {
    if (this.holds) this.held = new Array(count);
    for (let i = 0; i < this.held.length; i++) this.held[i] = makeHeld(this.parts);
    return this;
  }

  stage(stage: Stage): this {
    this.registered = this.store.registry.count;
    try {
      stage.takeParts(this.call, this.parts);
    } catch (error) {
      this.undo();
      throw error;
    }
    return this;
  }

  /** Takes back what `stage` registered. */
  undo(): void {
    this.store.unregisterFrom(this.registered);
  }

  keep(ids: ArrayLike<number>): this {
    for (let i = 0; i < this.held.length; i++) this.store.handles.hold(ids[i], this.held[i]);
    return this;
  }

  /** `gained` is by entity. Without it, each has gained all the parts. */
  announce(ids: ArrayLike<number>, gained?: readonly ComponentRecord[][]): void {
    const watched = watchedOf(this.store, this.parts);
    if (watched.length === 0) return;
    const round = new Round(this.store.hooks);
    announce(this.store, round, ids, (i) => gained?.[i] ?? watched);
    round.finish();
  }
}

/** The error for a staged call that C turned down. */
export function refusal(store: Store, call: string, status: Status, write: Write | undefined): Error {
  write?.undo();
  return store.core.exhausted(call, status);
}
