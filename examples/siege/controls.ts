// Turns the mouse, fingers and keys into moves of the camera and into actions.
import type { Camera } from './camera.js';
import type { Point } from './map.js';

/** Their points are on the map. */
export interface Actions {
  select(corner: Point, opposite: Point): void;
  send(point: Point): void;
}

/** A press that moves less far than this, in pixels, is a tap. */
const SLOP = 8;
const KEY_STEP = 48;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: 1, y: 0 },
  ArrowRight: { x: -1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};
const ZOOMS: Record<string, number> = { '+': 1.25, '=': 1.25, '-': 0.8 };

const pointOf = ({ clientX, clientY }: MouseEvent): Point => ({ x: clientX, y: clientY });
const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
const middle = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** A drag selects, and a tap sends. Two fingers, or a drag with another button, move the map. */
export function watchPointers(canvas: HTMLElement, box: HTMLElement, camera: Camera, actions: Actions): void {
  const pointers = new Map<number, Point>();
  let gesture: 'tap' | 'box' | 'pan' = 'tap';
  let start = { x: 0, y: 0 };

  function showBox(to: Point): void {
    const [left, top] = [Math.min(start.x, to.x), Math.min(start.y, to.y)];
    const [width, height] = [Math.abs(start.x - to.x), Math.abs(start.y - to.y)];
    box.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  }

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    start = pointOf(event);
    pointers.set(event.pointerId, start);
    gesture = pointers.size > 1 ? 'pan' : 'tap';
    box.hidden = true;
  });

  canvas.addEventListener('pointermove', (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from) return;
    const other = [...pointers.values()].find((point) => point !== from);
    pointers.set(event.pointerId, to);
    if (gesture === 'tap' && distance(start, to) > SLOP) gesture = event.buttons === 1 ? 'box' : 'pan';
    box.hidden = gesture !== 'box';
    if (gesture === 'box') showBox(to);
    else if (other)
      camera.move(middle(from, other), middle(to, other), (distance(to, other) + 1) / (distance(from, other) + 1));
    else if (gesture === 'pan') camera.move(from, to);
  });

  function release(event: PointerEvent): void {
    box.hidden = true;
    if (!pointers.delete(event.pointerId) || event.type === 'pointercancel') return;
    if (gesture === 'tap') actions.send(camera.toMap(start));
    if (gesture === 'box') actions.select(camera.toMap(start), camera.toMap(pointOf(event)));
  }
  canvas.addEventListener('pointerup', release);
  canvas.addEventListener('pointercancel', release);

  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    camera.move(pointOf(event), pointOf(event), Math.exp(-event.deltaY / 500));
  });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  // Chromium takes a quick drag for a fling, and would spend the next tap on stopping that.
  canvas.addEventListener('touchmove', (event) => event.preventDefault());
}

/** Arrows move the map, and Enter sends to its middle. A button is pressed by the key in its `aria-keyshortcuts`. */
export function watchKeys(canvas: HTMLElement, camera: Camera, actions: Actions): void {
  addEventListener('keydown', (event) => {
    const { key, target, repeat } = event;
    const isOnButton = target instanceof HTMLButtonElement;
    // Any other target is the inspector.
    const isOurs = isOnButton || target === canvas || target === document.body;
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    const centre = { x: innerWidth / 2, y: innerHeight / 2 };
    const button = [...document.querySelectorAll('button')].find((each) => each.ariaKeyShortcuts === key.toUpperCase());

    if (key in ARROWS)
      camera.move(centre, { x: centre.x + KEY_STEP * ARROWS[key].x, y: centre.y + KEY_STEP * ARROWS[key].y });
    else if (key in ZOOMS) camera.move(centre, centre, ZOOMS[key]);
    else if (key === 'Enter' && !isOnButton && !repeat) actions.send(camera.toMap(centre));
    else if (button && !button.hidden && !repeat) button.click();
    else return;
    event.preventDefault();
    canvas.focus();
    document.body.classList.add('by-keys');
  });
  addEventListener('pointerdown', () => document.body.classList.remove('by-keys'));
}
