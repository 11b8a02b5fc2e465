// The page: its controls, the pointer, and the frame loop.
import { boids, input, predators, setCount, step } from './flock.js';
import { View } from './view.js';

/** A longer gap, such as a hidden tab, counts as this much. */
const LONGEST_STEP_SECONDS = 1 / 15;

const element = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;
const canvas = element<HTMLCanvasElement>('view');
const slider = element<HTMLInputElement>('boids');

/** From -1 to 1 across the canvas. Until it is first used, the predator roams. */
const pointer = { x: 0, y: 0, used: false };
const timing = { milliseconds: 0, frames: 0 };

function point({ offsetX, offsetY }: PointerEvent): void {
  pointer.x = (2 * offsetX) / canvas.clientWidth - 1;
  pointer.y = 1 - (2 * offsetY) / canvas.clientHeight;
  pointer.used = true;
}

function simulate(dt: number): void {
  // Read in each frame, because a browser that restores the slider after Back sends no event.
  if (slider.valueAsNumber !== boids.count) {
    setCount(slider.valueAsNumber);
    element('count').textContent = boids.count.toLocaleString();
  }
  input.targetX = input.halfWidth * (pointer.used ? pointer.x : 0.65 * Math.sin(input.time * 0.4));
  input.targetY = input.halfHeight * (pointer.used ? pointer.y : 0.5 * Math.sin(input.time * 0.67));
  const start = performance.now();
  step(dt);
  timing.milliseconds += performance.now() - start;
  timing.frames++;
}

function showTiming(): void {
  if (timing.frames === 0) return;
  element('timing').textContent = `Simulating a frame takes ${(timing.milliseconds / timing.frames).toFixed(1)} ms`;
  timing.milliseconds = timing.frames = 0;
}

function run(view: View): void {
  const resize = () => view.resize(Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1));
  resize();
  addEventListener('resize', resize);
  canvas.addEventListener('pointerdown', point);
  canvas.addEventListener('pointermove', point);
  setInterval(showTiming, 500);

  let before = Infinity;
  requestAnimationFrame(function frame(now) {
    simulate(Math.min(Math.max(now - before, 0) / 1000, LONGEST_STEP_SECONDS));
    before = now;
    view.draw();
    requestAnimationFrame(frame);
  });
}

const context = canvas.getContext('webgl2');
if (context) run(new View(context, Number(slider.max)));
else element('panel').textContent = 'This example needs WebGL 2, which this browser lacks or has turned off.';

// For the browser's console, and for the test.
Object.assign(globalThis, { swarm: { boids, predators, input, setCount, step } });
