// Where the visitor leads the predator.

/** From -1 to 1 across the canvas. Until it is first used, the predator roams. */
export const pointer = { x: 0, y: 0, used: false };

export function followPointer(canvas: HTMLCanvasElement): void {
  /** The pointers that are down. The one that came down first leads. */
  const down = new Set<number>();

  function point({ pointerId, offsetX, offsetY }: PointerEvent): void {
    const [leader = pointerId] = down;
    if (pointerId !== leader) return;
    pointer.x = (2 * offsetX) / canvas.clientWidth - 1;
    pointer.y = 1 - (2 * offsetY) / canvas.clientHeight;
    pointer.used = true;
  }

  canvas.addEventListener('pointerdown', (event) => {
    down.add(event.pointerId);
    point(event);
  });
  canvas.addEventListener('pointermove', point);
  // A finger leaves when it lifts or is cancelled, and a mouse may come up over the panel.
  for (const type of ['pointerup', 'pointerleave'] as const) {
    canvas.addEventListener(type, ({ pointerId }) => down.delete(pointerId));
  }
  // Chromium takes a quick drag for a fling, and would spend the next tap on the panel on stopping that.
  canvas.addEventListener('touchmove', (event) => event.preventDefault());
}
