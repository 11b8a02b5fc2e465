// How the 3D games start their movers.

/** A mover in the cube from `low` to `high`, with up to `speed` along each axis. `random` is from `between`. */
export function randomMover(random, low, high, speed) {
  const [place, pace] = [() => random(low, high), () => random(-speed, speed)];
  return { x: place(), y: place(), z: place(), vx: pace(), vy: pace(), vz: pace() };
}
