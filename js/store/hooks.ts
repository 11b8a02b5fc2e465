import { checkFunction } from '../errors.js';
import type { Layout } from '../schema/layout.js';

export interface Listener {
  /** Null once unsubscribed, so that a round under way skips it. */
  callback: ((id: number) => void) | null;
}

/** How far a removal's `onRemove` hooks have got. */
export interface Removal {
  readonly listeners: readonly Listener[];
  next: number;
}

/** Lists are replaced, never changed, so a round can walk one while hooks subscribe and unsubscribe. */
export type Listeners<Key> = Map<Key, readonly Listener[]>;

/** A world's listeners, and the changes whose hooks are running. */
export class Hooks {
  readonly onAdd: Listeners<Layout> = new Map();
  readonly onRemove: Listeners<Layout> = new Map();
  readonly onDestroy: Listeners<null> = new Map();
  readonly onReset: Listeners<null> = new Map();

  /** How many have ever subscribed. While it is 0, this is all that a change has to check. */
  subscriptions = 0;
  /** Changes with each reset. Whatever began in an older epoch must stop. */
  epoch = 0;
  /** How many hooks are on the call stack. */
  depth = 0;
  readonly dying = new Set<number>();
  /** By entity: the components whose `onRemove` has begun. */
  readonly removals = new Map<number, Map<Layout, Removal>>();
  /** By `removalKey`: when a hook last removed that component, which cancels any `onAdd` owed from before. */
  readonly removedAt = new Map<string, number>();
  clock = 0;

  /** Returns the function that unsubscribes. */
  subscribe<Key>(call: string, lists: Listeners<Key>, key: Key, callback: (id: number) => void): () => void {
    checkFunction(call, callback);
    this.subscriptions++;
    const listener: Listener = { callback };
    lists.set(key, [...(lists.get(key) ?? []), listener]);
    return (): void => {
      listener.callback = null;
      const rest = lists.get(key)?.filter((other) => other !== listener);
      if (rest?.length) lists.set(key, rest);
      else lists.delete(key);
    };
  }

  /** Whether destroying has to go an entity at a time. */
  get watchDestroy(): boolean {
    return this.subscriptions > 0 && (this.depth > 0 || this.onDestroy.size > 0 || this.onRemove.size > 0);
  }

  watchRemove(layout: Layout): boolean {
    return this.subscriptions > 0 && (this.depth > 0 || this.onRemove.has(layout));
  }

  beginEpoch(): void {
    this.epoch++;
    if (this.depth === 0) return;
    this.dying.clear();
    this.removals.clear();
  }
}

export function removalKey(id: number, layout: Layout): string {
  return `${id} ${layout.index}`;
}

const DEEP_NESTING = 16;
const SPARE_FRAMES = 500;

function descend(frames: number): number {
  return frames && 1 + descend(frames - 1);
}

/** The hook calls of one operation. Errors wait for `finish`, so that the operation can complete. */
export class Round {
  readonly #hooks: Hooks;
  readonly #epoch: number;
  #errors: [unknown] | undefined;

  constructor(hooks: Hooks) {
    this.#hooks = hooks;
    this.#epoch = hooks.epoch;
  }

  /** False once a hook has reset the world. */
  get live(): boolean {
    return this.#hooks.epoch === this.#epoch;
  }

  call({ callback }: Listener, id?: number): void {
    if (callback === null || !this.live) return;
    const hooks = this.#hooks;
    hooks.depth++;
    try {
      // Runaway hooks must overflow the stack here, and not halfway through a change in C.
      if (hooks.depth > DEEP_NESTING) descend(SPARE_FRAMES);
      if (id === undefined) (callback as () => void)();
      else callback(id);
    } catch (error) {
      this.fail(error);
    } finally {
      hooks.depth--;
    }
  }

  callAll(lists: Listeners<null>, id?: number): void {
    const listeners = lists.get(null);
    if (listeners) for (const listener of listeners) this.call(listener, id);
  }

  fail(error: unknown): void {
    this.#errors ??= [error];
  }

  finish(): void {
    const hooks = this.#hooks;
    if (hooks.depth === 0 && hooks.removedAt.size > 0) hooks.removedAt.clear();
    if (this.#errors) throw this.#errors[0];
  }
}
