import type { Layout } from '../schema/layout.js';

export type Hook = (id: number) => void;

export interface Listener {
  /** Null once unsubscribed, so that a round under way skips it. */
  callback: Hook | null;
}

/** How far a removal's `onRemove` hooks have got. */
export interface Removal {
  readonly listeners: readonly Listener[];
  next: number;
}

/** The listeners to one event. Subscribing and unsubscribing take constant time. */
export class Listeners {
  size = 0;
  readonly #all = new Set<Listener>();
  #list: readonly Listener[] | undefined;

  /** Returns the function that unsubscribes. `changed` is called after each of the two. */
  subscribe(callback: Hook, changed?: () => void): () => void {
    const listener: Listener = { callback };
    const update = (): void => {
      this.size = this.#all.size;
      this.#list = undefined;
      changed?.();
    };
    this.#all.add(listener);
    update();
    return (): void => {
      listener.callback = null;
      if (this.#all.delete(listener)) update();
    };
  }

  /** It never changes, so a round can walk it while hooks subscribe and unsubscribe. */
  list(): readonly Listener[] {
    this.#list ??= [...this.#all];
    return this.#list;
  }
}

/** The listeners that belong to no component, and the changes whose hooks are running. */
export class Hooks {
  readonly onDestroy = new Listeners();
  readonly onReset = new Listeners();
  /** 0 if there is no `onDestroy` hook and no `onRemove` hook. */
  destroyListeners = 0;
  /** The core's version at the latest reset. Whatever began in an older epoch must stop. */
  epoch = 0;
  /** How many hooks are on the call stack. */
  depth = 0;
  readonly dying = new Set<number>();
  /** By entity: the components whose `onRemove` has begun. */
  readonly removals = new Map<number, Map<Layout, Removal>>();
  /** By `removalKey`: when a hook last removed that component, which cancels any `onAdd` owed from before. */
  readonly removedAt = new Map<string, number>();
  clock = 0;

  beginEpoch(version: number): void {
    this.epoch = version;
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

  callAll(listeners: Listeners, id?: number): void {
    for (const listener of listeners.list()) this.call(listener, id);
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
