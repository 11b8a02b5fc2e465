// Turns the arrow keys, or a finger or mouse button that is held down, into a direction.

/** A pointer this many pixels from the player, who is at the centre, asks for full speed. */
const FULL_SPEED_PIXELS = 60;

/** Returns a function that gives the direction now, each axis from -1 to 1. */
export function listen(canvas: HTMLCanvasElement): () => [x: number, y: number] {
  /** The arrows that are down, by physical key: Shift can change what a key of the number pad is called meanwhile. */
  const held = new Map<string, string>();
  /** The latest event of each pointer that is down. The one that came down first steers. */
  const pointers = new Map<number, PointerEvent>();

  function release(): void {
    held.clear();
    pointers.clear();
  }

  // After any of these, the page may never hear that a key or a button has come up.
  for (const type of ['blur', 'pagehide']) addEventListener(type, release);
  addEventListener('contextmenu', (event) => {
    // A finger that rests is steering, and is not asking for a menu.
    if (pointers.size > 0) event.preventDefault();
    else release();
  });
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
    pointers.set(event.pointerId, event);
  });
  canvas.addEventListener('pointermove', (event) => {
    if (pointers.has(event.pointerId)) pointers.set(event.pointerId, event);
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(type, ({ pointerId }) => pointers.delete(pointerId));
  }

  return () => {
    const arrows = [...held.values()];
    const axis = (less: string, more: string): number => +arrows.includes(more) - +arrows.includes(less);
    const [pointer] = pointers.values();
    if (!pointer) return [axis('ArrowLeft', 'ArrowRight'), axis('ArrowUp', 'ArrowDown')];
    const [x, y] = [pointer.clientX - canvas.clientWidth / 2, pointer.clientY - canvas.clientHeight / 2];
    const length = Math.max(Math.hypot(x, y), FULL_SPEED_PIXELS);
    return [x / length, y / length];
  };
}
