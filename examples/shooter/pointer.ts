// Fingers and the mouse: a drag on the field steers, and some buttons act for as long as they are held.
import { element } from './dom.js';
import type { Action, Input } from './input.js';

const FULL_SPEED_PIXELS = 40;

/** The ship follows the drag's direction and not the finger itself, which would hide it. */
function steerByDragging(field: HTMLElement, input: Input): void {
  let start: PointerEvent | null = null;
  field.addEventListener('pointerdown', (event) => {
    if (start || event.button !== 0) return;
    start = event;
    field.setPointerCapture(event.pointerId);
  });
  field.addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
    if (pointerId !== start?.pointerId) return;
    input.drag = { x: (clientX - start.clientX) / FULL_SPEED_PIXELS, y: (clientY - start.clientY) / FULL_SPEED_PIXELS };
  });
  // Chromium takes a quick drag for a fling, and would spend the next tap on a button on stopping that.
  field.addEventListener('touchmove', (event) => event.preventDefault());
  field.addEventListener('lostpointercapture', ({ pointerId }) => {
    if (pointerId !== start?.pointerId) return;
    start = null;
    input.drag = { x: 0, y: 0 };
  });
}

function actWhileHeld(button: HTMLElement, input: Input): void {
  button.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    button.setPointerCapture(event.pointerId);
    input.press(event.pointerId, button.dataset.action as Action);
  });
  button.addEventListener('lostpointercapture', ({ pointerId }) => input.release(pointerId));
  // A long press would open a menu.
  button.addEventListener('contextmenu', (event) => event.preventDefault());
}

export function listenToPointers(input: Input): void {
  const page = element('game');
  steerByDragging(element('view'), input);
  for (const button of page.querySelectorAll<HTMLElement>('[data-action]')) actWhileHeld(button, input);
  // A control that was clicked gives the arrows and Space back to the ship. One that was reached by Tab keeps them.
  const dropFocus = (): void => page.querySelector<HTMLElement>(':focus')?.blur();
  page.addEventListener('pointerup', () => setTimeout(dropFocus));
  page.addEventListener('click', ({ detail: clicks }) => clicks > 0 && setTimeout(dropFocus));
}
