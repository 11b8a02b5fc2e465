// JavaScript's share of a spawn or an add, for the parts that need more than staging: registering, JavaScript
// values and `onAdd`.
import { Limit, type Status } from '../../../wasm/abi.js';
import { type CopyRules, copyData, DataCopier } from '../../base/data-copy.js';
import { invalid } from '../../base/errors.js';
import { PartValues, partOf } from '../../schema/component.js';
import type { JsValues } from './handles.js';
import { HookDispatch, removalKey } from './hooks.js';
import type { ComponentRecord } from './record.js';
import type { Parts, StagedParts } from './staged-parts.js';
import type { Store } from './store.js';

/** One entity's own copy of the parts' data and attachments. This runs the caller's factories. */
export function makeJsValues(parts: Parts, rules?: CopyRules): JsValues | undefined {
  // Given values keep what they share. Each default is copied by itself.
  const givenCopier = new DataCopier(rules);
  let next: JsValues | undefined;
  for (let i = 0; i < parts.length; i++) {
    const { layout, jsValues } = parts[i];
    if (layout.jsFields.length === 0) continue;
    const values = new Array(layout.jsFields.length);
    for (const { kind, initial, index } of layout.jsFieldsAsDeclared) {
      const given = jsValues[index];
      if (kind === 'data') values[index] = given === undefined ? copyData(initial) : givenCopier.copy(given);
      else values[index] = given === undefined ? (initial as () => unknown)() : given;
    }
    next = { layout, values, next };
  }
  return next;
}

/** The components among the parts that have an `onAdd` hook. */
export function recordsWithOnAdd(store: Store, parts: Parts): ComponentRecord[] {
  const hooked: ComponentRecord[] = [];
  for (let i = 0; i < parts.length; i++) {
    const record = store.records[parts[i].layout.index];
    if (record !== undefined && record.onAdd.size > 0) hooked.push(record);
  }
  return hooked;
}

/** Runs the `onAdd` hooks for the components that each entity has just gained. */
export function fireOnAdd(
  store: Store,
  dispatch: HookDispatch,
  ids: ArrayLike<number>,
  gainedBy: (position: number) => readonly ComponentRecord[],
  since = store.hooks.clock,
): void {
  const { hooks } = store;
  for (let i = 0; i < ids.length && dispatch.live; i++) {
    for (const { layout, onAdd } of gainedBy(i)) {
      for (const listener of onAdd.list()) {
        if (hooks.clock !== since && (hooks.removedAt.get(removalKey(ids[i], layout)) ?? 0) > since) break;
        if (store.has(ids[i], layout)) dispatch.call(listener, ids[i]);
      }
    }
  }
}

const NO_JS_VALUES: undefined[] = [];

/**
 * Its steps, in order, are `runFactories`, `stage`, the call to C, and then `undo` or else `storeJsValues` and
 * `fireOnAdd`.
 */
export class PendingWrite {
  readonly parts: Parts;
  /** Whether the parts have data fields or attachments. */
  readonly hasJsValues: boolean = false;
  /** By entity, what `runFactories` made. */
  jsValues: (JsValues | undefined)[] = NO_JS_VALUES;
  private registered = 0;

  /** Two parts for one component become one, in the place of the later. */
  constructor(
    private readonly store: Store,
    private readonly call: string,
    args: readonly unknown[],
  ) {
    const parts = new Array<PartValues>(args.length);
    let count = 0;
    for (let i = 0; i < args.length; i++) {
      let part = partOf(call, args[i]);
      const { layout } = store.getOrCreateRecord(part.layout);
      if (layout !== part.layout) part = new PartValues(layout, part.numbers, part.jsValues);
      for (let k = 0; k < count; k++) {
        if (parts[k].layout !== layout) continue;
        part = parts[k].mergedWith(part);
        parts.copyWithin(k, k + 1, count--);
      }
      parts[count++] = part;
      this.hasJsValues ||= part.layout.jsFields.length > 0;
      if (count > Limit.MAX_PARTS)
        throw invalid(`${call}: one call takes at most ${Limit.MAX_PARTS} components; give the rest with add()`);
    }
    this.parts = count === args.length ? parts : parts.slice(0, count);
  }

  /** Runs the factories for `count` entities. They may change the world. */
  runFactories(count: number): this {
    if (this.hasJsValues) this.jsValues = new Array(count);
    for (let i = 0; i < this.jsValues.length; i++) this.jsValues[i] = makeJsValues(this.parts);
    return this;
  }

  stage(target: StagedParts): this {
    this.registered = this.store.registry.count;
    try {
      this.store.stage(this.call, target, this.parts);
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

  storeJsValues(ids: ArrayLike<number>): this {
    for (let i = 0; i < this.jsValues.length; i++) this.store.handles.setJsValues(ids[i], this.jsValues[i]);
    return this;
  }

  /** `gained` is by entity. Without it, each has gained all the parts. */
  fireOnAdd(ids: ArrayLike<number>, gained?: readonly ComponentRecord[][]): void {
    const hooked = recordsWithOnAdd(this.store, this.parts);
    if (hooked.length === 0) return;
    const dispatch = new HookDispatch(this.store.hooks);
    fireOnAdd(this.store, dispatch, ids, (i) => gained?.[i] ?? hooked);
    dispatch.finish();
  }
}

/** The error for a staged call that C turned down. */
export function refusal(store: Store, call: string, status: Status, write: PendingWrite | undefined): Error {
  write?.undo();
  return store.core.exhausted(call, status);
}
