// What every library in the race must do, and the result that it must reach. All fields are f32.
//
// A digest is the count of some entities and the wrapping sum of the bits of their fields, which does not
// depend on order. `expected` gets it from plain arrays.
import { seeded, shuffled } from '../random.js';

export const MOVERS = 100_000;
export const SMALL = 1000;
/** The entities that get, set and each reach. */
export const REACHED = 10_000;
export const KINDS = 26;
export const EACH_KIND = 100;
/** Inner loops spell this out, because V8 reloads an imported constant at every use. */
export const DT = 1 / 64;
/** Not a whole number, so that a library which keeps plain numbers holds floats like the rest. */
export const COUNTER_START = 0.5;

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
    for (let i = 0; i < values.length; i++) {
      cells[0] = values[i];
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

/** Reads x and y of `count` entities, picked at random. The digest is the sum of all that has been read. */
function reads(count) {
  const picks = () => {
    const random = seeded(5);
    return Int32Array.from({ length: count }, () => random(REACHED));
  };
  const expected = (steps) => steps * picks().reduce((sum, n) => sum + startX(n) + startY(n), 0);
  return { units: count, picks, expected };
}

/**
 * Work whose second half undoes its first. Each half is a step, so that the check sees what each has done, and
 * `units` is for the two together. Its entries are made by `halves`.
 */
const inHalves = (units, afterFirst, afterSecond) => ({
  units: units / 2,
  cycle: 2,
  expected: (steps) => (steps % 2 ? afterFirst : afterSecond),
});

export function halves(first, second, digest) {
  let halfway = false;
  const step = () => {
    if (halfway) second();
    else first();
    halfway = !halfway;
  };
  return { step, digest };
}

const NONE = new Digest();
const moverOf = (n) => [startX(n), startY(n), startVx(n), startVy(n)];
const counted = (count, fields, steps) => alike(count, ...Array(fields).fill(COUNTER_START + steps));

export const workloads = {
  move: movement(0),
  move_churned: movement(20),

  /**
   * Move all bullets, age them, destroy the expired, and spawn as many with their own values. None expires in the
   * first frames, so timing waits for the last of the first bullets to go.
   */
  frame: { units: MOVERS, warmUpSteps: 150, expected: bulletsAfter },

  /** Add (0.5, 0.25) to every Position, by a callback. */
  each: {
    units: REACHED,
    expected: (steps) => digestOf(range(REACHED), (n) => [startX(n) + steps / 2, startY(n) + steps / 4]),
  },

  /** Too long a sequence for the processor's branch predictor to learn. */
  get: reads(100_000),

  /** Each pick is the target of one entity's ref. */
  follow: reads(REACHED),

  /** Write every Position once, in a random order, with values that tell the step and the place in that order. */
  set: {
    units: REACHED,
    order: () => shuffled(REACHED, 6),
    expected: (steps) => digestOf(range(REACHED), (i) => [steps + 0.5, steps + 0.5 + i]),
  },

  /** Add a tag to 1,000 entities, then remove it. The digest counts the tagged. */
  toggle: inHalves(SMALL, SMALL, 0),

  /** Destroy 1,000 entities, then spawn 1,000 with Position (1, 2) and Velocity (3, 4). */
  respawn: inHalves(SMALL, NONE, alike(SMALL, 1, 2, 3, 4)),

  /** As respawn, but each entity has values of its own. */
  respawn_with_values: inHalves(SMALL, NONE, digestOf(range(SMALL), moverOf)),

  // The five cases of noctjs/ecs-benchmark, in time per step. Where it doubles a value we add 1, because doubling
  // reaches Infinity in 128 steps, and no check could then tell a step from none.
  packed_5: { units: 1, expected: (steps) => counted(SMALL, 5, steps) },
  /** A to E start at 1 to 5. */
  simple_iter: {
    units: 1,
    expected(steps) {
      const swap = (a, b) => (steps % 2 ? [b, a] : [a, b]);
      return [alike(4 * SMALL, ...swap(1, 2)), alike(SMALL, ...swap(3, 4)), alike(SMALL, ...swap(3, 5))];
    },
  },
  frag_iter: { units: 1, expected: (steps) => [counted(KINDS * EACH_KIND, 1, steps), counted(EACH_KIND, 1, steps)] },
  /** Spawn a B for each A, with the A's value, which is its ordinal; then destroy the Bs. The digest is of the Bs. */
  entity_cycle: inHalves(
    1,
    digestOf(range(SMALL), (n) => [n]),
    NONE,
  ),
  /** Add B with the value 2, then remove it. The digest is of the Bs. */
  add_remove: inHalves(1, alike(SMALL, 2), NONE),
};
