// Turns the arrow keys, or a finger or mouse button that is held down, into a direction.

/** A pointer this many pixels from the player, who is at the centre, asks for full speed. */
const FULL_SPEED_PIXELS = 60;

/** Returns a function that gives the direction now, each axis from -1 to 1. */
export function listen(canvas: HTMLCanvasElement): () => [x: number, y: number] {
  /** The arrows that are down, by physical key: Shift can change what a key of the number pad is called meanwhile. */
  const held = new Map<string, string>();
  let pointer: PointerEvent | null = null;

  function release(): void {
    held.clear();
    pointer = null;
  }

  // After any of these, the page may never hear that a key or a button has come up.
  for (const type of ['blur', 'contextmenu', 'pagehide']) addEventListener(type, release);
  addEventListener('keyup', ({ code }) => held.delete(code));
  addEventListener('keydown', (event) => {
    // macOS reports no keyup while Command is down.
    if (event.metaKey) release();
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isShortcut || !event.key.startsWith('Arrow')) return;
    event.preventDefault();
    held.set(event.code, event.key);
  });

  canvas.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointer = event;
  });
  canvas.addEventListener('pointermove', (event) => {
    if (event.pointerId === pointer?.pointerId) pointer = event;
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(type, ({ pointerId }) => {
      if (pointerId === pointer?.pointerId) pointer = null;
    });
  }

  return () => {
    const arrows = [...held.values()];
    const axis = (less: string, more: string): number => +arrows.includes(more) - +arrows.includes(less);
    if (!pointer) return [axis('ArrowLeft', 'ArrowRight'), axis('ArrowUp', 'ArrowDown')];
    const [x, y] = [pointer.clientX - canvas.clientWidth / 2, pointer.clientY - canvas.clientHeight / 2];
    const length = Math.max(Math.hypot(x, y), FULL_SPEED_PIXELS);
    return [x / length, y / length];
  };
}
