// The keyboard and the pointer. Keys are heard on the window, so it does not matter what has the focus.

/** A drag of this many pixels asks for full speed. */
const FULL_SPEED_PIXELS = 40;

const isShortcut = (event: KeyboardEvent): boolean => event.ctrlKey || event.metaKey || event.altKey;

/** The letter on the key, wherever the layout puts it. In another alphabet, it is the letter that QWERTY has there. */
function letterOf({ key, code }: KeyboardEvent): string {
  return /^\P{ASCII}$/u.test(key) ? code.replace('Key', '') : key.toUpperCase();
}

/** Runs an action when its button is pressed, or the letter that is the button's `aria-keyshortcuts`. */
export function onPress(button: HTMLElement, action: () => void): void {
  button.addEventListener('click', action);
  addEventListener('keydown', (event) => {
    if (!isShortcut(event) && !event.repeat && letterOf(event) === button.getAttribute('aria-keyshortcuts')) action();
  });
}

/** Returns a function that gives the direction that the arrow keys or a drag ask for. A length of 1 is full speed. */
export function listenForSteering(canvas: HTMLCanvasElement): () => [right: number, away: number] {
  /** The arrows that are down, by physical key: Shift can change what a key of the number pad is called meanwhile. */
  const held = new Map<string, string>();
  let drag: { from: PointerEvent; to: PointerEvent } | null = null;

  function release(): void {
    held.clear();
    drag = null;
  }

  // After any of these, the page may never hear that a key or a button has come up.
  for (const type of ['blur', 'contextmenu', 'pagehide']) addEventListener(type, release);
  addEventListener('keyup', ({ code }) => held.delete(code));
  addEventListener('keydown', (event) => {
    // macOS reports no keyup while Command is down.
    if (event.metaKey) release();
    if (isShortcut(event) || !event.key.startsWith('Arrow')) return;
    event.preventDefault();
    held.set(event.code, event.key);
  });

  canvas.addEventListener('pointerdown', (event) => {
    if (event.button !== 0 || drag) return;
    canvas.setPointerCapture(event.pointerId);
    drag = { from: event, to: event };
  });
  canvas.addEventListener('pointermove', (event) => {
    if (event.pointerId === drag?.from.pointerId) drag.to = event;
  });
  // Chromium takes a quick drag for a fling, and would spend the next tap on a button on stopping that.
  canvas.addEventListener('touchmove', (event) => event.preventDefault());
  for (const type of ['pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(type, ({ pointerId }) => {
      if (pointerId === drag?.from.pointerId) drag = null;
    });
  }

  return () => {
    const arrows = [...held.values()];
    const axis = (less: string, more: string): number => +arrows.includes(more) - +arrows.includes(less);
    if (!drag || arrows.length > 0) return [axis('ArrowLeft', 'ArrowRight'), axis('ArrowDown', 'ArrowUp')];
    const { from, to } = drag;
    return [(to.clientX - from.clientX) / FULL_SPEED_PIXELS, (from.clientY - to.clientY) / FULL_SPEED_PIXELS];
  };
}
