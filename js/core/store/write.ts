// Handing parts to C, which then adds them and writes their values in one call. Most parts need only that.
// A Write does JavaScript's share for those that need more: registering, held values and `onAdd`.
import { ExchangeWord, Limit, PartBits, RecipeWord, type Status } from '../../../wasm/abi.js';
import { invalid } from '../errors.js';
import { type PartValues, partOf } from '../schema/component.js';
import { copyData } from '../schema/data.js';
import type { Core } from '../wasm/core.js';
import type { Held } from './handles.js';
import { Round, removalKey } from './hooks.js';
import type { ComponentRecord } from './record.js';
import type { Store } from './store.js';

export type Parts = readonly PartValues[];

const PARTS = ExchangeWord.RECIPE + RecipeWord.PARTS;
const PART_COUNT = ExchangeWord.RECIPE + RecipeWord.PART_COUNT;

/** Returns where the next part's values go. */
function stagePart(core: Core, position: number, record: ComponentRecord, { numbers }: PartValues, at: number): number {
  core.exchange[PARTS + position] = (record.number << PartBits.SHIFT) | (numbers === null ? 0 : PartBits.HAS_VALUES);
  if (numbers === null) return at;
  const { f64 } = core;
  for (let i = 0; i < numbers.length; i++) f64[(at + i) | 0] = numbers[i];
  return (at + numbers.length) | 0;
}

/** Whether the argument at a position is for the same component as one before it. */
function isRepeated(core: Core, position: number, { number }: ComponentRecord): boolean {
  for (let i = 0; i < position; i++) if (core.exchange[PARTS + i] >> PartBits.SHIFT === number) return true;
  return false;
}

/** Stages a call's arguments, unless they are still there from the last call. Returns false if they need a Write. */
export function stagePlain(store: Store, call: string, args: readonly unknown[]): boolean {
  let same = store.stagedCount === args.length;
  for (let i = 0; same && i < args.length; i++) same = partOf(call, args[i]).serial === store.stagedSerials[i];
  return same || restagePlain(store, call, args);
}

function restagePlain(store: Store, call: string, args: readonly unknown[]): boolean {
  const { core } = store;
  store.stagedCount = -1;
  // `seen` has a bit for each component so far, which nearly always saves looking for a repeat.
  for (let i = 0, at = store.valuesAt, seen = 0; i < args.length; i++) {
    const part = partOf(call, args[i]);
    const record = store.records[part.layout.index];
    if (record === undefined || record.plainIn !== store.stamp || i === Limit.MAX_PARTS) return false;
    if (seen & (1 << record.number) && isRepeated(core, i, record)) return false;
    seen |= 1 << record.number;
    store.stagedSerials[i] = part.serial;
    at = stagePart(core, i, record, part, at);
  }
  core.exchange[PART_COUNT] = args.length;
  store.stagedCount = args.length;
  return true;
}

/** Registers, defines and stages parts. */
export function stageParts(store: Store, call: string, parts: Parts): void {
  const { core } = store;
  store.stagedCount = -1;
  // A definition can move the staged values, so all come first.
  for (const { layout } of parts) store.define(call, layout);
  core.exchange[PART_COUNT] = parts.length;
  for (let i = 0, at = store.valuesAt; i < parts.length; i++) {
    at = stagePart(core, i, store.recordOf(parts[i].layout), parts[i], at);
  }
}

/** One entity's own copy of the parts' data and attachments. This runs the caller's factories. */
export function makeHeld(parts: Parts): Held | undefined {
  let next: Held | undefined;
  for (const { layout, held } of parts) {
    if (layout.held.length === 0) continue;
    const values = layout.held.map(({ kind, initial }, i) => {
      if (kind === 'data') return copyData(held[i] === undefined ? initial : held[i]);
      return held[i] === undefined ? (initial as () => unknown)() : held[i];
    });
    next = { layout, values, next };
  }
  return next;
}

/** The components among the parts that have an `onAdd` hook. */
export function watchedOf(store: Store, parts: Parts): ComponentRecord[] {
  const watched: ComponentRecord[] = [];
  for (const { layout } of parts) {
    const record = store.records[layout.index];
    if (record?.onAdd.size) watched.push(record);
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

/** Its steps, in order, are `make`, `stage`, the call to C, and then `undo` or else `keep` and `announce`. */
export class Write {
  readonly parts: Parts;
  /** Whether the parts have data fields or attachments. */
  readonly holds: boolean;
  /** By entity, what `make` made. */
  held: (Held | undefined)[] = [];
  readonly #store: Store;
  readonly #call: string;
  #registered = 0;

  /** Of two parts for one component, the last is kept. */
  constructor(store: Store, call: string, args: readonly unknown[]) {
    const parts: PartValues[] = [];
    for (let i = 0; i < args.length; i++) {
      const part = partOf(call, args[i]);
      const earlier = parts.findIndex(({ layout }) => layout === part.layout);
      if (earlier >= 0) parts.splice(earlier, 1);
      if (parts.push(part) <= Limit.MAX_PARTS) continue;
      throw invalid(`${call}: more than ${Limit.MAX_PARTS} components; add the rest in another call`);
    }
    this.parts = parts;
    this.holds = parts.some(({ layout }) => layout.held.length > 0);
    this.#store = store;
    this.#call = call;
  }

  /** Runs the factories for `count` entities. They may change the world. */
  make(count: number): this {
    for (let i = 0; this.holds && i < count; i++) this.held.push(makeHeld(this.parts));
    return this;
  }

  stage(): this {
    this.#registered = this.#store.registry.count;
    try {
      stageParts(this.#store, this.#call, this.parts);
    } catch (error) {
      this.undo();
      throw error;
    }
    return this;
  }

  /** Takes back what `stage` registered. */
  undo(): void {
    this.#store.unregisterFrom(this.#registered);
  }

  keep(ids: ArrayLike<number>): void {
    for (let i = 0; i < this.held.length; i++) this.#store.handles.hold(ids[i], this.held[i]);
  }

  /** `gained` is by entity. Without it, each has gained all the parts. */
  announce(ids: ArrayLike<number>, gained?: readonly ComponentRecord[][]): void {
    const watched = watchedOf(this.#store, this.parts);
    if (watched.length === 0) return;
    const round = new Round(this.#store.hooks);
    announce(this.#store, round, ids, (i) => gained?.[i] ?? watched);
    round.finish();
  }
}

/** The error for a staged call that C turned down. */
export function refusal(store: Store, call: string, status: Status, write: Write | undefined): Error {
  write?.undo();
  return store.core.exhausted(call, status);
}
