// The panel, in React. Each hook has a small component of its own, so a change renders only the line that shows it.
import { useComponent, useQuery, useResource } from 'entity-wasm/react';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { boids, predatorId, setCount, Timing, Velocity, world } from './flock.js';

export const MOST_BOIDS = 20_000;

function BoidSlider() {
  const count = useQuery(boids).length;
  return (
    <div className="row">
      <label htmlFor="boids">Boids</label>
      <b id="count">{count.toLocaleString()}</b>
      <input
        id="boids"
        type="range"
        min={500}
        max={MOST_BOIDS}
        step={500}
        autoComplete="off"
        defaultValue={count}
        onChange={(event) => setCount(event.target.valueAsNumber)}
      />
    </div>
  );
}

function PredatorSpeed() {
  // The velocity changes in every frame, but this renders only when the rounded speed does.
  const speed = useComponent(world, predatorId, Velocity, ({ x, y, z }) => Math.round(Math.hypot(x, y, z)));
  return (
    <p className="row">
      Predator's speed <b>{speed} m/s</b>
    </p>
  );
}

function StepTime() {
  const time = useResource(world, Timing, ({ milliseconds }) => milliseconds.toFixed(1));
  return (
    <p className="row">
      Simulating a frame <b>{time} ms</b>
    </p>
  );
}

export function showHud(panel: HTMLElement): void {
  createRoot(panel).render(
    <StrictMode>
      <BoidSlider />
      <PredatorSpeed />
      <StepTime />
      <p className="hint">Point or drag to lead the predator</p>
    </StrictMode>,
  );
}
