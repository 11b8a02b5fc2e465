/** A browser makes no click of a tap while another finger is down, as one is when the player steers. This does. */
export function clickOnEveryTap(): void {
  let needsClick = false;
  function noteFingers({ touches }: TouchEvent): void {
    needsClick = touches.length > 1;
  }
  addEventListener('touchstart', noteFingers, { capture: true });
  // The browser has taken the fingers for a scroll or a pinch.
  addEventListener('pointercancel', () => {
    needsClick = false;
  });
  addEventListener('touchend', (event) => {
    if (!needsClick) return;
    for (const { target, clientX, clientY } of event.changedTouches) {
      const control = (target as Element).closest<HTMLElement>('button, label');
      if (!control?.contains(document.elementFromPoint(clientX, clientY))) continue;
      // A browser that would click after all must not click twice.
      if (event.cancelable) event.preventDefault();
      control.click();
    }
  });
}
