// A browser makes no click of a tap while another finger is down, as one is when the user steers the game.

const FOCUSABLE = 'button, input, select, summary, [tabindex]';
const TAPPABLE = 'button, input, select, summary, .row, .arrow';

/** Gives such a tap in the panel its focus and its click. Returns the function that stops listening to the page. */
export function clickOnEveryTap(root: ShadowRoot): () => void {
  const page = root.ownerDocument;
  let needsClick = false;
  const noteFingers = ({ touches }: TouchEvent): void => {
    needsClick = touches.length > 1;
  };
  page.addEventListener('touchstart', noteFingers, { capture: true, passive: true });
  // The browser has taken the fingers for a scroll or a pinch.
  root.addEventListener('pointercancel', () => {
    needsClick = false;
  });
  root.addEventListener('touchend', (event) => {
    if (!needsClick) return;
    for (const { target, clientX, clientY } of Array.from((event as TouchEvent).changedTouches)) {
      const control = (target as Element).closest<HTMLElement>(TAPPABLE);
      if (!control?.contains(root.elementFromPoint(clientX, clientY))) continue;
      // A browser that would click after all must not click twice.
      if (event.cancelable) event.preventDefault();
      control.closest<HTMLElement>(FOCUSABLE)?.focus({ preventScroll: true });
      control.click();
    }
  });
  return () => page.removeEventListener('touchstart', noteFingers, { capture: true });
}
