import { checkFunction } from '../../base/errors.js';
import type { Layout } from '../../schema/layout.js';
import type { Core } from '../wasm/core.js';

type Hook = (id: number) => void;

/**
 * Called at the end of a public call that may have written to the world. It may read the world, and must not throw. An
 * id says that the call changed the values of no other entity.
 */
export type WriteListener = (id?: number) => void;

/** The callback is null once unsubscribed, so that a dispatch under way skips it. */
type Listener = { callback: Hook | null; owner: Listeners };

/** How far a removal's `onRemove` hooks have got. */
export type Removal = {
  readonly id: number;
  readonly layout: Layout;
  readonly listeners: readonly Listener[];
  next: number;
};

/** A component and its `onRemove` hooks. */
export type OnRemoveHooks = { readonly layout: Layout; readonly onRemove: Listeners };

/** The listeners to one event. Subscribing and unsubscribing take constant time, and each calls `changed`. */
export class Listeners {
  size = 0;
  readonly all = new Set<Listener>();
  private listed: readonly Listener[] | undefined;

  constructor(private readonly changed?: () => void) {}

  /** Returns the function that unsubscribes. */
  subscribe(call: string, callback: Hook): () => void {
    checkFunction(call, callback);
    const listener: Listener = { callback, owner: this };
    this.all.add(listener);
    this.update();
    return (): void => {
      listener.callback = null;
      if (listener.owner.all.delete(listener)) listener.owner.update();
    };
  }

  update(): void {
    this.size = this.all.size;
    this.listed = undefined;
    this.changed?.();
  }

  /** It never changes, so a dispatch can walk it while hooks subscribe and unsubscribe. */
  list(): readonly Listener[] {
    this.listed ??= [...this.all];
    return this.listed;
  }
}

/** The listeners that belong to no component, and the changes whose hooks are running. */
export class Hooks {
  readonly onDestroy = new Listeners();
  readonly onReset = new Listeners();
  /** For the React hooks. Writes through Fields, columns and kernels do not call it. */
  afterWrite: WriteListener | undefined = undefined;
  /** The components with an `onRemove` hook, in the order that they got one. */
  readonly withOnRemove = new Set<OnRemoveHooks>();
  /** How many hooks are on the call stack. */
  depth = 0;
  // These two are only as long as hooks are nested. As a Set and a Map, they make the benchmark's rows for hooks take
  // two fifths longer.
  /** The entities whose destroy is running hooks, outermost first. */
  readonly dying: number[] = [];
  /** The removals whose `onRemove` has begun. */
  readonly removals: Removal[] = [];
  /** By `removalKey`: when a hook last removed that component, which cancels any `onAdd` owed from before. */
  readonly removedAt = new Map<string, number>();
  /** Counts those removals. */
  clock = 0;

  constructor(readonly core: Core) {}

  removalOf(id: number, layout: Layout): Removal | undefined {
    return this.removals.find((removal) => removal.id === id && removal.layout === layout);
  }

  /** Forgets the removal of one of an entity's components, or without a layout of all. */
  endRemovals(id: number, layout?: Layout): void {
    const { removals } = this;
    for (let i = removals.length - 1; i >= 0; i--) {
      if (removals[i].id !== id || (layout && removals[i].layout !== layout)) continue;
      removals[i] = removals[removals.length - 1];
      removals.pop();
    }
  }
}

export const removalKey = (id: number, layout: Layout): string => `${id} ${layout.index}`;

const DEEP_NESTING = 16;
const SPARE_FRAMES = 500;

/** Takes this many frames of the call stack, and so throws if there are not that many left. */
const descend = (frames: number): number => frames && 1 + descend(frames - 1);

/** The hook calls of one operation. Errors wait for `finish`, so that the operation can complete. */
export class HookDispatch {
  private readonly resets = this.hooks.core.resets;
  /** The first error. It is in a list because a hook may throw undefined. */
  private errors: [unknown] | undefined;

  constructor(private readonly hooks: Hooks) {}

  /** False once a hook has reset the world. */
  get live(): boolean {
    return this.hooks.core.resets === this.resets;
  }

  call({ callback }: Listener, id?: number): void {
    if (callback === null || !this.live) return;
    this.hooks.depth++;
    try {
      // Runaway hooks must overflow the stack here, and not halfway through a change in C.
      if (this.hooks.depth > DEEP_NESTING) descend(SPARE_FRAMES);
      if (id === undefined) (callback as () => void)();
      else callback(id);
    } catch (error) {
      this.fail(error);
    } finally {
      this.hooks.depth--;
    }
  }

  callAll(listeners: Listeners, id?: number): void {
    for (const listener of listeners.list()) this.call(listener, id);
  }

  fail(error: unknown): void {
    this.errors ??= [error];
  }

  finish(): void {
    if (this.hooks.depth === 0 && this.hooks.removedAt.size > 0) this.hooks.removedAt.clear();
    if (!this.errors) return;
    // The change stands, but the public call will not reach its end.
    this.hooks.afterWrite?.();
    throw this.errors[0];
  }
}
