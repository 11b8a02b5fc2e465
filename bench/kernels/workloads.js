// The systems that a game gives to kernels. Times are per entity that the system runs on.
//
// `start()` gives the entities' fields, as a column each. A digest is some of the columns, end to end, so every
// entity is checked. The tolerance is 0 unless computing in f32 and in f64 gives different results.

import { DT, MOVERS, startVx, startVy, startX, startY } from '../race/workloads.js';
import { between, seeded } from '../random.js';
import { forest } from './forest.js';

const EXACT = 0;
const ROUNDING = 0.01;
const NODES = 50_000;
const TARGETS = 10_000;
const SMALL_WORLD = 100;

export const STEERING = { thrust: 400, limit: 100 };
/** How many different programs the `make` workload has, as a power of two. */
export const PROGRAM_BITS = 16;

const column = (length, at, Type = Float32Array) => new Type(length).map((_, n) => at(n));

export function joined(...columns) {
  const all = new Float64Array(columns.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const each of columns) {
    all.set(each, at);
    at += each.length;
  }
  return all;
}

const movers = (count) => ({
  x: column(count, startX),
  y: column(count, startY),
  vx: column(count, startVx),
  vy: column(count, startVy),
});

/** The sorted ordinals of `count` movers, picked at random. */
function someMovers(count) {
  const random = seeded(11);
  const picked = [];
  for (let n = 0; n < MOVERS; n++) if (random(MOVERS - n) < count - picked.length) picked.push(n);
  return Int32Array.from(picked);
}

/** Adds velocity times `dt` to the position of `count` of the movers. */
const movement = (count, dt) => ({
  units: count,
  tolerance: EXACT,
  start: () => movers(MOVERS),
  matching: () => someMovers(count),
  expected(steps) {
    const { x, y, vx, vy } = movers(MOVERS);
    for (const n of someMovers(count)) {
      x[n] += steps * dt * vx[n];
      y[n] += steps * dt * vy[n];
    }
    return joined(x, y);
  },
});

/** Where the steering entities head in a step. It circles far outside the crowd, so that they never stop turning. */
export const goalAt = (step) => ({ x: 5000 * Math.cos(step / 32), y: 5000 * Math.sin(step / 32) });

/** The entities have this many different starts, dealt at random, since `expected` has to replay every step. */
const STARTS = 512;

function dealt(columns) {
  const random = seeded(12);
  const starts = column(MOVERS, () => random(STARTS), Int32Array);
  return Object.fromEntries(
    Object.entries(columns).map(([name, values]) => [name, column(MOVERS, (n) => values[starts[n]])]),
  );
}

function steered(steps) {
  const { x, y, vx, vy } = movers(STARTS);
  for (let step = 1; step <= steps; step++) {
    const goal = goalAt(step);
    for (let n = 0; n < STARTS; n++) {
      const bearing = Math.atan2(goal.y - y[n], goal.x - x[n]);
      vx[n] += Math.cos(bearing) * STEERING.thrust * DT;
      vy[n] += Math.sin(bearing) * STEERING.thrust * DT;
      const share = Math.min(1, STEERING.limit / Math.hypot(vx[n], vy[n]));
      vx[n] *= share;
      vy[n] *= share;
      x[n] += vx[n] * DT;
      y[n] += vy[n] * DT;
    }
  }
  return dealt({ x, y, vx, vy });
}

function headings() {
  const random = between(13);
  const { x, y } = movers(MOVERS);
  const [angle, speed] = [column(MOVERS, () => random(-Math.PI, Math.PI)), column(MOVERS, () => random(50, 150))];
  return { x, y, angle, speed };
}

/** Takes 1 from every entity's field, which wraps as its array does. */
function countdown(Type) {
  const after = (steps) => column(MOVERS, (n) => 100 + (n % 101) - steps, Type);
  return { units: MOVERS, tolerance: EXACT, start: () => ({ left: after(0) }), expected: after };
}

/**
 * Work that only derives values would give the same result in every step. So each step first writes `markAt(step)`
 * to the x of a few entities, spread over the world.
 */
export const markAt = (step) => step % 1000;
export const marked = (count) => Array.from({ length: 8 }, (_, i) => Math.floor(((i + 0.5) * count) / 8));

function withMarks(columns, steps) {
  for (const n of marked(columns.x.length)) columns.x[n] = markAt(steps);
  return columns;
}

function nodes() {
  const random = between(14);
  const parents = forest(NODES);
  const offset = (n) => (parents[n] < 0 ? random(0, 1000) : random(-20, 20));
  const [x, y] = [column(NODES, offset), column(NODES, offset)];
  return { parents, x, y, angle: column(NODES, () => random(-1, 1)), scale: column(NODES, () => random(0.8, 1.2)) };
}

function placed(steps) {
  const { parents, x, y, angle, scale } = withMarks(nodes(), steps);
  const known = [];
  function place(n) {
    if (n < 0) return [0, 0, 0, 1];
    if (known[n]) return known[n];
    const [px, py, turn, size] = place(parents[n]);
    const [cos, sin] = [size * Math.cos(turn), size * Math.sin(turn)];
    known[n] = [px + x[n] * cos - y[n] * sin, py + x[n] * sin + y[n] * cos, turn + angle[n], size * scale[n]];
    return known[n];
  }
  return joined(...[0, 1, 2, 3].map((field) => column(NODES, (n) => place(n)[field])));
}

function poses() {
  const random = between(15);
  const within = (low, high) => column(MOVERS, () => random(low, high));
  const [qx, qy, qz] = [within(-0.55, 0.55), within(-0.55, 0.55), within(-0.55, 0.55)];
  const qw = column(MOVERS, (n) => Math.sqrt(1 - qx[n] ** 2 - qy[n] ** 2 - qz[n] ** 2));
  const [x, y, z] = [within(0, 1000), within(0, 1000), within(0, 1000)];
  return { x, y, z, qx, qy, qz, qw, sx: within(1, 2), sy: within(1, 2), sz: within(1, 2) };
}

/** Column-major matrices. Each of the first three columns is an axis, turned by the quaternion and scaled. */
function matrices(steps) {
  const { x, y, z, qx, qy, qz, qw, sx, sy, sz } = withMarks(poses(), steps);
  const out = new Float32Array(16 * MOVERS);
  for (let n = 0; n < MOVERS; n++) {
    const [q, w, scale] = [[qx[n], qy[n], qz[n]], qw[n], [sx[n], sy[n], sz[n]]];
    for (let axis = 0; axis < 3; axis++) {
      const [next, last] = [(axis + 1) % 3, (axis + 2) % 3];
      const at = 16 * n + 4 * axis;
      out[at + axis] = scale[axis] * (2 * (q[axis] ** 2 + w ** 2) - 1);
      out[at + next] = scale[axis] * 2 * (q[axis] * q[next] + w * q[last]);
      out[at + last] = scale[axis] * 2 * (q[axis] * q[last] - w * q[next]);
    }
    out.set([x[n], y[n], z[n], 1], 16 * n + 12);
  }
  return out;
}

/** The targets' values are small whole numbers, so that a follower's total stays exact in f32. */
function followers() {
  const random = seeded(16);
  const [x, y] = [column(TARGETS, () => random(64)), column(TARGETS, () => random(64))];
  return { x, y, targets: column(MOVERS, () => random(TARGETS), Int32Array) };
}

export const workloads = {
  move: movement(MOVERS, DT),
  move_back: movement(MOVERS, -DT),
  move_most: movement(MOVERS - MOVERS / 1000, DT),
  move_half: movement(MOVERS / 2, DT),
  move_tenth: movement(MOVERS / 10, DT),

  /** Thrust towards the goal, limit the speed, and move. */
  steer: {
    units: MOVERS,
    tolerance: ROUNDING,
    start: () => steered(0),
    expected: (steps) => joined(...Object.values(steered(steps))),
  },

  /** Move at a speed along an angle. Every second step goes back, so that rounding does not add up. */
  move_by_angle: {
    units: MOVERS,
    tolerance: ROUNDING,
    start: headings,
    expected(steps) {
      const { x, y, angle, speed } = headings();
      const along = (part) => (value, n) => value + (steps % 2) * DT * speed[n] * part(angle[n]);
      return joined(x.map(along(Math.cos)), y.map(along(Math.sin)));
    },
  },

  countdown_i32: countdown(Int32Array),
  countdown_u8: countdown(Uint8Array),

  /** Work out each node's position, angle and scale in the world, from its own and its parent's. */
  transforms: { units: NODES, tolerance: ROUNDING, start: nodes, expected: placed },

  /** Fill a Float32Array with a 4 × 4 matrix for each entity, from its position, quaternion and scale. */
  matrices: { units: MOVERS, tolerance: ROUNDING, start: poses, expected: matrices },

  /** Each follower adds the x and y of its target to its total. */
  follow: {
    units: MOVERS,
    tolerance: EXACT,
    start: followers,
    expected(steps) {
      const { x, y, targets } = followers();
      return column(MOVERS, (n) => steps * (x[targets[n]] + y[targets[n]]));
    },
  },

  /** Make a kernel that no step has made before, and call it once. It steers, and stamps the number of its step. */
  make: {
    units: 1,
    tolerance: EXACT,
    start: () => movers(SMALL_WORLD),
    expected: (steps) => column(SMALL_WORLD, () => steps % 2 ** PROGRAM_BITS),
  },
};
