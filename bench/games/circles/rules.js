// Circles scattered at one density, in no spatial order, for timing a grid alone. These workloads are measure.js's.
//
// Positions and radii are multiples of 1/8, so f32 and f64 find exactly the same pairs. Each step first puts circle 0,
// the probe, on top of another, so that no two steps in a row have the same result.
import { seeded } from '../../random.js';

const AREA_EACH = 160;
const LEAST_RADIUS = 2;
export const MOST_RADIUS = 6;
/** With the radii, this gives `near` about 5 neighbours. In `pairs`, a circle touches about 1.3 others. */
export const NEAR_REACH = 8;

export const PROBE = 0;
const [OUTLIER, GIANT] = [1, 2];
/** The circles from here on never move, and are never large. */
const FIRST_PLAIN = 3;

function scattered(count, side, uneven) {
  const random = seeded(24);
  const column = (low, high) => Float32Array.from({ length: count }, () => low + random(8 * (high - low) + 1) / 8);
  const [x, y, radius] = [column(0, side), column(0, side), column(LEAST_RADIUS, MOST_RADIUS)];
  if (uneven) {
    x[OUTLIER] = y[OUTLIER] = 1e9;
    x[GIANT] = y[GIANT] = side / 2;
    radius[GIANT] = 250;
  }
  return { x, y, radius };
}

/** The circle that the probe is on in a step. */
export const hostAt = (step, count) => FIRST_PLAIN + (step % (count - FIRST_PLAIN));

export function moveProbe({ x, y }, step) {
  x[PROBE] = x[hostAt(step, x.length)];
  y[PROBE] = y[hostAt(step, x.length)];
}

const areWithin = ({ x, y, radius }, reach, a, b) =>
  (x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2 <= (reach + radius[a] + radius[b]) ** 2;

/** The pairs of plain circles within reach, as a, b, a, b, … Each bucket is a chain, which ends at 0. */
function plainPairs(circles, reach, side) {
  const { x, y } = circles;
  const size = reach + 2 * MOST_RADIUS;
  const stride = Math.floor(side / size) + 3;
  const around = [-stride, 0, stride].flatMap((row) => [row - 1, row, row + 1]);
  const [heads, next] = [new Int32Array(stride * stride), new Int32Array(x.length)];
  const pairs = [];
  for (let b = FIRST_PLAIN; b < x.length; b++) {
    const bucket = Math.floor(y[b] / size + 1) * stride + Math.floor(x[b] / size + 1);
    for (const offset of around) {
      for (let a = heads[bucket + offset]; a !== 0; a = next[a]) if (areWithin(circles, reach, a, b)) pairs.push(a, b);
    }
    next[b] = heads[bucket];
    heads[bucket] = b;
  }
  return pairs;
}

/** Returns a function that gives the circles after some steps, and every pair of them within reach. */
function reference({ start, side }, reach) {
  let plain;
  return (steps) => {
    const all = start();
    moveProbe(all, steps);
    plain ??= plainPairs(all, reach, side);
    const others = [];
    for (let a = 0; a < FIRST_PLAIN; a++) {
      for (let b = a + 1; b < all.x.length; b++) if (areWithin(all, reach, a, b)) others.push(a, b);
    }
    return { all, found: plain.concat(others) };
  };
}

/**
 * The digest of a list of pairs, which ignores their order. Ours come sorted by id, which takes time; the peers need
 * only give the same set, in a typed array, in any order. `first` is the id of circle 0.
 */
export function pairSet(pairs, first = 0) {
  const numberOf = (a, b) => (Math.min(a, b) - first) * 1e7 + Math.max(a, b) - first;
  return Float64Array.from({ length: pairs.length / 2 }, (_, n) => numberOf(pairs[2 * n], pairs[2 * n + 1])).sort();
}

function circles(count, { uneven = false, units = count }) {
  const side = Math.round(Math.sqrt(count * AREA_EACH));
  return { units, tolerance: 0, side, start: () => scattered(count, side, uneven) };
}

/** Index the circles anew, and list the pairs that touch. */
export function pairs(count, options = {}) {
  const workload = circles(count, options);
  const after = reference(workload, 0);
  return { ...workload, expected: (steps) => pairSet(after(steps).found) };
}

/** Index the circles anew. Each then counts those near it and sums its offsets from them: x, y and count, in turn. */
export function near(count, options = {}) {
  const workload = circles(count, options);
  const after = reference(workload, NEAR_REACH);
  function expected(steps) {
    const { all, found } = after(steps);
    const sums = new Float32Array(3 * count);
    for (let n = 0; n < found.length; n++) {
      const own = found[n];
      const other = found[n ^ 1];
      sums[3 * own] += all.x[own] - all.x[other];
      sums[3 * own + 1] += all.y[own] - all.y[other];
      sums[3 * own + 2]++;
    }
    return sums;
  }
  return { ...workload, expected };
}
