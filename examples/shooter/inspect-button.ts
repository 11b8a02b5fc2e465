import { type Inspector, inspect } from 'entity-wasm/inspector';
import { world } from './components.js';

/** The panel has no close button of its own, so style.css keeps the game clear of it while this one is pressed. */
export function toggleInspectorWith(button: HTMLElement): void {
  let inspector: Inspector | null = null;
  button.addEventListener('click', () => {
    inspector?.close();
    inspector = inspector ? null : inspect(world);
    button.setAttribute('aria-pressed', String(inspector !== null));
  });
}
