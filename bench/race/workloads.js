// What every library in the race must do, and the result that it must reach. All fields are f32.
//
// A digest is the count of some entities and the wrapping sum of the bits of their fields, which does not
// depend on order. `expected` gets it from plain arrays.
import { seeded } from '../random.js';

export const MOVERS = 100_000;
export const SMALL = 1000;
export const KINDS = 26;
export const EACH_KIND = 100;
/** Inner loops spell this out, because V8 reloads an imported constant at every use. */
export const DT = 1 / 64;

// Start values are multiples of 1/8 and DT is a power of two, so a product with DT is exact. A sum is then
// rounded once, whether a library computes in f32 or in f64.
const cells = new Float32Array(1);
const bits = new Int32Array(cells.buffer);

/** Call `add` with the fields of each entity. */
export class Digest {
  count = 0;
  sum = 0;

  add(...values) {
    this.count++;
    for (const [i, value] of values.entries()) {
      cells[0] = value;
      this.sum = (this.sum + Math.imul(bits[0], 2 * i + 1)) | 0;
    }
    return this;
  }

  toString() {
    return `${this.count}:${this.sum}`;
  }
}

export function digestOf(entities, fieldsOf) {
  const digest = new Digest();
  for (const entity of entities) digest.add(...fieldsOf(entity));
  return digest;
}

const range = (length) => Array.from({ length }, (_, n) => n);

/** The start values of the nth mover or bullet. A bullet lives for 50 to 150 frames. */
export const startX = (n) => n & 511;
export const startY = (n) => (n >> 3) & 255;
export const startVx = (n) => ((n & 31) - 16) / 8;
export const startVy = (n) => ((n & 63) - 32) / 8;
export const startLife = (n) => (50 + (n % 101)) * DT;

const moved = (n, steps) => [startX(n) + steps * DT * startVx(n), startY(n) + steps * DT * startVy(n)];

const movement = (waves) => ({
  units: MOVERS,
  /** Makes the movers, then in each wave destroys a random tenth and spawns as many. */
  populate(spawn, destroy) {
    const random = seeded(3);
    const order = range(MOVERS);
    const entities = order.map((n) => spawn(n));
    for (let wave = 0; wave < waves; wave++) {
      for (let i = 0; i < MOVERS / 10; i++) {
        const other = i + random(MOVERS - i);
        [order[i], order[other]] = [order[other], order[i]];
        destroy(entities[order[i]]);
      }
      for (let i = 0; i < MOVERS / 10; i++) entities[order[i]] = spawn(order[i]);
    }
  },
  expected: (steps) => digestOf(range(MOVERS), (n) => moved(n, steps)),
});

function bulletsAfter(steps) {
  const born = new Int32Array(MOVERS);
  const serials = range(MOVERS);
  const due = new Map();
  const schedule = (place, frame) => {
    const last = frame + startLife(serials[place]) / DT;
    born[place] = frame;
    if (!due.has(last)) due.set(last, []);
    due.get(last).push(place);
  };
  for (const place of range(MOVERS)) schedule(place, 0);
  for (let frame = 1, serial = MOVERS; frame <= steps; due.delete(frame++)) {
    for (const place of due.get(frame) ?? []) {
      serials[place] = serial++;
      schedule(place, frame);
    }
  }
  return digestOf(range(MOVERS), (place) => {
    const [n, age] = [serials[place], steps - born[place]];
    return [...moved(n, age), startLife(n) - age * DT];
  });
}

const alike = (count, ...values) => digestOf(range(count), () => values);

export const workloads = {
  move: movement(0),
  move_churned: movement(20),

  /** Move all bullets, age them, destroy the expired, and spawn as many with their own values. */
  frame: { units: MOVERS, expected: bulletsAfter },

  /** Add a tag to 1,000 entities and remove it. The digest counts the tagged, halfway and at the end. */
  toggle: { units: SMALL, expected: () => [SMALL, 0] },

  /** Destroy 1,000 entities and spawn 1,000 with Position (1, 2) and Velocity (3, 4). */
  respawn: { units: SMALL, expected: () => alike(SMALL, 1, 2, 3, 4) },

  // The five cases of noctjs/ecs-benchmark, in time per step. Values start at 1, or at 1 to 5 for A to E.
  packed_5: { units: 1, expected: (steps) => alike(SMALL, ...Array(5).fill(2 ** steps)) },
  simple_iter: {
    units: 1,
    expected(steps) {
      const swap = (a, b) => (steps % 2 ? [b, a] : [a, b]);
      return [alike(4 * SMALL, ...swap(1, 2)), alike(SMALL, ...swap(3, 4)), alike(SMALL, ...swap(3, 5))];
    },
  },
  frag_iter: { units: 1, expected: (steps) => [alike(KINDS * EACH_KIND, 2 ** steps), alike(EACH_KIND, 2 ** steps)] },
  /** Each B takes its A's value, which is the A's ordinal. The digest is of the Bs, halfway and at the end. */
  entity_cycle: { units: 1, expected: () => [digestOf(range(SMALL), (n) => [n]), new Digest()] },
  /** B is added with the value 2. The digest is as for entity_cycle. */
  add_remove: { units: 1, expected: () => [alike(SMALL, 2), new Digest()] },
};

/** For a step in two halves: the digest looks after each. It leaves the world as a whole step does. */
export function halves(first, second, look) {
  const step = () => {
    first();
    second();
  };
  const digest = () =>
    [first, second].map((half) => {
      half();
      return look();
    });
  return { step, digest };
}
