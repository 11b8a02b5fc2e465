// The page: it starts the example, and runs the frame loop.
import { boids, input, predators, setCount, step, Timing, world } from './flock.js';
import { showHud } from './hud.js';
import { followPointer, pointer } from './pointer.js';
import { clickOnEveryTap } from './taps.js';
import { View } from './view.js';

/** A longer gap, such as a hidden tab, counts as this much. */
const LONGEST_STEP_SECONDS = 1 / 15;
const FIRST_BOIDS = 8000;

const canvas = document.getElementById('view') as HTMLCanvasElement;
const panel = document.getElementById('panel') as HTMLElement;
const trouble = document.getElementById('trouble') as HTMLElement;

function simulate(dt: number): void {
  input.targetX = input.halfWidth * (pointer.used ? pointer.x : 0.65 * Math.sin(input.time * 0.4));
  input.targetY = input.halfHeight * (pointer.used ? pointer.y : 0.5 * Math.sin(input.time * 0.67));
  const start = performance.now();
  step(dt);
  const took = performance.now() - start;
  // This is a moving average over about a second, so that the figure can be read.
  const timing = world.getResource(Timing);
  if (timing) timing.milliseconds += (took - timing.milliseconds) * dt;
}

function report(message: string): void {
  trouble.textContent = message;
}

function run(view: View): void {
  const resize = () => view.resize(Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1));
  resize();
  addEventListener('resize', resize);
  followPointer(canvas);
  clickOnEveryTap();
  canvas.addEventListener('webglcontextlost', () =>
    report('The picture was lost. Waiting for the browser to bring it back…'),
  );
  canvas.addEventListener('webglcontextrestored', () => report(''));
  setCount(FIRST_BOIDS);
  showHud(panel);

  let before = Infinity;
  requestAnimationFrame(function frame(now) {
    simulate(Math.min(Math.max(now - before, 0) / 1000, LONGEST_STEP_SECONDS));
    before = now;
    view.draw();
    requestAnimationFrame(frame);
  });
}

const context = canvas.getContext('webgl2');
if (context) run(new View(context));
else report('This example needs WebGL 2, which this browser lacks or has turned off.');

// For the browser's console, and for the test.
Object.assign(globalThis, { swarm: { world, boids, predators, input, setCount, step } });
