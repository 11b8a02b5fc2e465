// N-body. Every body pulls every other, so the work is the same wherever they are. Times are in frames, and the
// gravitational constant is 1.
import { between } from '../../random.js';
import { meanLength } from '../census.js';
import { randomMover } from '../cloud.js';

/** Added to a squared distance, so that a close pass does not fling two bodies away. */
export const SOFTENING = 100;

/** A cloud with about the speed that keeps it from falling in. */
function start(count) {
  const random = between(23);
  return Array.from({ length: count }, () => ({ ...randomMover(random, -200, 200, 2.2), mass: random(0.5, 1.5) }));
}

/** A body's row is its position and velocity. */
function means(tables) {
  const rows = Object.values(tables.bodies);
  return { distance: meanLength(rows, 0, 3), speed: meanLength(rows, 3, 6) };
}

export const nBody = {
  start: () => start(2000),
  frames: { opening: 4, warmUp: 20, sample: 5 },
  means,
  steady: { counts: { bodies: 2000 }, means: { distance: 193, speed: 2.1 } },
};
