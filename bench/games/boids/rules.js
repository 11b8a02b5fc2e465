// Boids. Each steers away from its neighbours, towards their centre and towards their mean velocity, and then gets a
// 4 × 4 matrix that faces the way it flies. They wrap around a cube, but do not see through its walls.
//
// Separation outweighs cohesion at this density, so the flock stays spread through the cube, and a boid has a mean of
// 19 to 21 neighbours. Times are in frames.
import { between } from '../../random.js';
import { meanLength, meanNeighbours } from '../census.js';
import { randomMover } from '../cloud.js';

export const FLOCK = {
  side: 120,
  reach: 10,
  softening: 0.01,
  separation: 0.1,
  cohesion: 0.004,
  alignment: 0.05,
  slowest: 0.3,
  fastest: 0.6,
};
export const MATRIX_FLOATS = 16;

function start(count) {
  const random = between(22);
  return Array.from({ length: count }, () => randomMover(random, 0, FLOCK.side, 0.4));
}

/** A boid's row is its position and velocity. */
function means(tables) {
  const rows = Object.values(tables.boids);
  return { neighbours: meanNeighbours(rows, 3, FLOCK.reach), speed: meanLength(rows, 3, 6) };
}

export const boids = {
  start: () => start(10_000),
  frames: { opening: 3, warmUp: 60, sample: 6 },
  means,
  steady: { counts: { boids: 10_000 }, means: { neighbours: 20 } },
};
