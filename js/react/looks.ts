// When the hooks look at the worlds. A look updates every mounted source before it tells React of any, so that all of
// them show one moment. There is one in each frame, and one after a write that is heard.
//
// A look for each of many writes would cost the writes times the hooks. So only the first few of a burst get one. The
// burst ends when a hook renders, or with a look in a microtask. That is queued before React is told, so that it comes
// before the render.

import { checkArguments } from '../base/arguments.js';
import { everyFrame } from '../base/frames.js';
import type { Source } from './source.js';

/** How many writes of a burst get a look of their own. A game's frame pays for these. */
const LOOKS_IN_BURST = 4;
/** The same where React cannot wait. Past this, components are called for nothing, so it covers any ordinary handler. */
const LOOKS_IN_URGENT_BURST = 16;

/** The events at whose end React renders, and then puts each controlled input back to its props. */
const INPUT_EVENTS = new Set(['input', 'change', 'click']);

const mounted = new Set<Source<unknown>>();
let stopFrames: () => void;

let looksInBurst = 0;
let isEndQueued = false;
let isLooking = false;
let behind = false;

/** Whether every hook has been told to render, because the sources have missed some writes. */
export const isBehind = (): boolean => behind;

/** Whether React may render before a microtask can run: in an event of an input, or in a test that uses `act`. */
function isUrgent(): boolean {
  const { event, IS_REACT_ACT_ENVIRONMENT: isTest } = globalThis as {
    event?: { type: string };
    IS_REACT_ACT_ENVIRONMENT?: boolean;
  };
  return isTest === true || INPUT_EVENTS.has(event?.type ?? '');
}

function updateAll(): void {
  behind = false;
  for (const source of mounted) source.update();
}

/** React runs selectors when it is told. What one of them writes waits for the next frame, so that this ends. */
function tellReact(): void {
  isLooking = true;
  for (const source of mounted) if (behind || source.hasNews) source.tell();
  isLooking = false;
}

function look(): void {
  if (isLooking) return;
  updateAll();
  tellReact();
}

function endBurst(): void {
  looksInBurst = 0;
  look();
}

/** For a write that may have changed what some hook shows. It never throws. */
export function hearWrite(): void {
  if (isLooking || behind) return;
  if (!isEndQueued) {
    isEndQueued = true;
    queueMicrotask(() => {
      isEndQueued = false;
      endBurst();
    });
  }
  if (looksInBurst >= LOOKS_IN_BURST && !isUrgent()) return;
  if (looksInBurst < LOOKS_IN_URGENT_BURST) {
    looksInBurst++;
    look();
  } else {
    // React gives no other notice that it is about to render. It commits nothing for a result that is the same.
    behind = true;
    tellReact();
  }
}

/** Each hook calls this before it reads. */
export function beforeRender(): void {
  looksInBurst = 0;
  if (behind) updateAll();
}

export function startLooking(source: Source<unknown>): void {
  if (mounted.size === 0) stopFrames = everyFrame(endBurst);
  mounted.add(source);
  // Nothing was listening between its render and now.
  if (source.update()) hearWrite();
}

export function stopLooking(source: Source<unknown>): void {
  mounted.delete(source);
  if (mounted.size === 0) stopFrames();
}

/**
 * Makes every mounted hook look at its world now, and not in the next animation frame. Call it after a write that the
 * hooks do not hear of, such as a kernel's or one through `get`, and in each frame of a WebXR session.
 *
 * The hooks hear of `set`, `add`, `remove`, `spawn`, `destroy` and their bulk forms, `setResource`, `removeResource`,
 * `getOrAdd`, `setParent`, `enable`, `disable`, `Entity.create`, `Entity.remove` and resets. Of many such writes in a
 * row, the first four are checked at once and the rest in a microtask, so after more than four inside `flushSync`, call
 * this too. In an `input`, `change` or `click` event, or under `IS_REACT_ACT_ENVIRONMENT`, the first 16 are checked at
 * once. After more, React calls every component that has one of these hooks, and commits those that have changed.
 *
 * All the hooks share one `requestAnimationFrame` loop, or a timer of 16 ms where there is none, which stops when the
 * last is unmounted. A hook gives what it found at the last check, so the hooks of one commit show one moment. The
 * exception is a hook that starts on something that no mounted hook shows: it reads the world as it is, and the others
 * catch up at the next check.
 */
export function refresh(): void {
  checkArguments('refresh', arguments, 0, 'it covers every world, so call it as () => refresh()');
  endBurst();
}
