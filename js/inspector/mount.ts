// Puts the panel in a page, apart from the page's own styles and listeners.

import { everyFrame } from '../base/frames.js';
import type { InspectedWorld } from './inspected-world.js';
import { makePanel } from './panel.js';
import { Schedule } from './schedule.js';
import { STYLES } from './styles.js';
import { clickOnEveryTap } from './taps.js';

/** The game does not see these when they happen in the panel. It does see keys and buttons come up, so none sticks. */
const SWALLOWED_EVENTS = [
  'keydown',
  'keypress',
  'pointerdown',
  'mousedown',
  'touchstart',
  'click',
  'dblclick',
  'contextmenu',
  'wheel',
];

/** Shows the panel, and returns the function that takes it away. */
export function mount(inspected: InspectedWorld, parent: Element | ShadowRoot): () => void {
  const page = parent.ownerDocument;
  const host = page.createElement('entity-wasm-inspector');
  const root = host.attachShadow({ mode: 'open' });
  const schedule = new Schedule();
  // A Content-Security-Policy may block a style element, but not a style sheet that is made like this.
  const styles = new (page.defaultView ?? window).CSSStyleSheet();
  styles.replaceSync(STYLES);
  root.adoptedStyleSheets = [styles];
  root.append(makePanel(inspected, schedule));
  for (const type of SWALLOWED_EVENTS)
    host.addEventListener(type, (event) => event.stopPropagation(), { passive: true });

  let focusedBefore: EventTarget | null = null;
  host.addEventListener('focusin', ({ relatedTarget }) => {
    focusedBefore = relatedTarget ?? focusedBefore;
  });
  parent.append(host);
  schedule.runFrame();
  const stopTaps = clickOnEveryTap(root);
  const stopFrames = everyFrame(() => schedule.runFrame());
  return (): void => {
    const hadFocus = root.activeElement !== null;
    stopFrames();
    stopTaps();
    host.remove();
    if (hadFocus) (focusedBefore as HTMLElement | null)?.focus();
  };
}
